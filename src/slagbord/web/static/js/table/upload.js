// Importing sheets: the chosen files are sent for a preview, and again when that is confirmed.

import { confirmDone, warn } from "./notices.js";
import { act } from "./requests.js";

const dialog = document.getElementById("dialog");
const byId = (id) => document.getElementById(id);
let files = [];
let choice = 0;
let busy = false;

async function send({ replace = false, keep = false, encoding = "", confirm = false } = {}) {
  if (busy) return;
  const body = new FormData();
  for (const file of files) body.append("files", file);
  body.set("encoding", encoding);
  if (replace) body.set("replace", "on");
  if (replace && keep) body.set("keep_state", "on");
  if (confirm) body.set("confirm", "on");
  busy = true;
  // The address tells one choice of files from the next, so that only a true retry repeats a request id.
  const reply = await act(`/table/sheets?choice=${choice}`, body);
  busy = false;
  if (reply?.dialog) {
    const focused = dialog.open && document.activeElement.id;
    dialog.firstElementChild.innerHTML = reply.dialog;
    if (!dialog.open) dialog.showModal();
    (byId(focused) ?? byId("dialog-title")).focus({ preventScroll: true });
    dialog.scrollTop = 0;
  } else if (reply) {
    dialog.close();
    confirmDone(reply.done);
  }
}

const settings = () => ({ replace: byId("import-replace").checked, keep: byId("import-keep").checked, encoding: byId("import-encoding").value });

// The bytes are copied, so that what is imported is what was previewed.
async function choose(input) {
  const chosen = [...input.files];
  const size = chosen.reduce((sum, file) => sum + file.size, 0);
  const fits = size <= Number(input.dataset.mostBytes);
  if (fits) files = await Promise.all(chosen.map(async (file) => new File([await file.arrayBuffer()], file.name)));
  input.value = "";
  choice += 1;
  if (!fits) warn(input.dataset.tooLarge);
  else if (files.length) send();
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "sheet-files") choose(target);
  else if (target.closest("#import-preview")) send(settings());
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "choose-sheets") byId("sheet-files").click();
  else if (target.id === "import-confirm") send({ ...settings(), confirm: true });
});

// Importing sheets: the chosen files are sent for a preview, and again when that is confirmed.

import { confirmDone, warn } from "../notices.js";
import { act } from "../requests.js";

const dialog = document.getElementById("dialog");
const byId = (id) => document.getElementById(id);
let files = [];
let settings;
// Counts the changes of files and settings. Only a true retry then repeats a request id.
let version = 0;
let busy = false;

function form(confirm) {
  const body = new FormData();
  for (const file of files) body.append("files", file);
  body.set("encoding", settings.encoding);
  body.set("choices", JSON.stringify({ rows: settings.rows, columns: settings.columns }));
  if (settings.replace) body.set("replace", "on");
  if (settings.replace && settings.keep) body.set("keep_state", "on");
  if (confirm) body.set("confirm", "on");
  return body;
}

// What was unfolded stays so, and the control in use stays where it was on the screen.
function show(html) {
  const focused = dialog.open && document.activeElement.id;
  const top = byId(focused)?.getBoundingClientRect().top;
  const unfolded = dialog.open ? [...dialog.querySelectorAll("details[id][open]")].map(({ id }) => id) : [];
  dialog.firstElementChild.innerHTML = html;
  for (const id of unfolded) byId(id)?.setAttribute("open", "");
  if (!dialog.open) dialog.showModal();
  const control = byId(focused);
  (control ?? byId("dialog-title")).focus({ preventScroll: true });
  dialog.scrollTop = control ? dialog.scrollTop + control.getBoundingClientRect().top - top : 0;
}

async function send(confirm = false) {
  if (busy) return;
  busy = true;
  const sent = version;
  byId("import-confirm")?.setAttribute("disabled", "");
  const reply = await act(`/table/sheets?choice=${sent}`, form(confirm));
  busy = false;
  if (reply?.done) {
    dialog.close();
    confirmDone(reply.done);
  } else if (sent !== version) send();
  else if (reply) show(reply.dialog);
  else if (confirm) byId("import-confirm").removeAttribute("disabled");
}

// The bytes are copied, so that what is imported is what was previewed.
async function choose(input) {
  const chosen = [...input.files];
  const size = chosen.reduce((sum, file) => sum + file.size, 0);
  const fits = size <= Number(input.dataset.mostBytes);
  if (fits) files = await Promise.all(chosen.map(async (file) => new File([await file.arrayBuffer()], file.name)));
  input.value = "";
  settings = { replace: false, keep: true, encoding: "", rows: {}, columns: {} };
  version += 1;
  if (!fits) warn(input.dataset.tooLarge);
  else if (files.length) send();
}

function change({ id, dataset, checked, value }) {
  if (dataset.row) settings.rows[dataset.row] = checked;
  else if (dataset.column) settings.columns[dataset.column] = value;
  else if (id === "import-encoding") settings.encoding = value;
  else settings[id === "import-keep" ? "keep" : "replace"] = checked;
  version += 1;
  send();
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "sheet-files") choose(target);
  else if (target.closest("#import-preview")) change(target);
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "choose-sheets") byId("sheet-files").click();
  else if (target.id === "import-confirm") send(true);
});

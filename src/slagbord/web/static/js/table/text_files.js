// A chosen file is read into the text area that its input names, to be looked over before it is sent.

import { clearProblems, showProblem } from "../notices.js";
import { ask } from "../requests.js";

const MOST_BYTES = 250_000;

document.addEventListener("change", async ({ target }) => {
  const [file] = target.dataset.readInto ? target.files : [];
  if (!file) return;
  const area = document.getElementById(target.dataset.readInto);
  const body = new FormData();
  body.append("files", file);
  const reply = file.size <= MOST_BYTES && (await ask("/table/text", { method: "POST", body }));
  if (!reply) return showProblem(target.form, { problem: target.dataset.unreadable, field: area.name });
  area.value = reply.text;
  area.dispatchEvent(new Event("input", { bubbles: true }));
  clearProblems(target.form);
});

// A chosen file is read into the text area that its input names, to be looked over before it is sent.

import { clearProblems, showProblem } from "./notices.js";

const MOST_BYTES = 1_000_000;

document.addEventListener("change", async ({ target }) => {
  const [file] = target.dataset.readInto ? target.files : [];
  if (!file) return;
  const area = document.getElementById(target.dataset.readInto);
  try {
    if (file.size > MOST_BYTES) throw new RangeError();
    area.value = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    area.dispatchEvent(new Event("input", { bubbles: true }));
    clearProblems(target.form);
  } catch {
    showProblem(target.form, { problem: target.dataset.unreadable, field: area.name });
  }
});

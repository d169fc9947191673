// Sends a chosen adventure file, as the whole body, and goes to the page that says what it brought.

import { clearProblems, showProblem } from "./notices.js";
import { act } from "./requests.js";

// Each of its pictures is saved anew.
const PATIENCE_MS = 600_000;

async function send(input, file) {
  const { form, dataset } = input;
  if (file.size > Number(dataset.mostBytes)) return showProblem(form, { problem: dataset.tooLarge });
  const query = new URLSearchParams({ name: file.name, changed: file.lastModified });
  for (const box of form.querySelectorAll("[type=checkbox]")) query.set(box.name, box.checked);
  const button = form.querySelector("[data-choose-adventure]");
  const label = button.textContent;
  clearProblems(form);
  Object.assign(button, { disabled: true, textContent: button.dataset.busy });
  const reply = await act(`${dataset.adventure}?${query}`, file, { signal: AbortSignal.timeout(PATIENCE_MS) });
  Object.assign(button, { disabled: false, textContent: label });
  if (reply?.problem) showProblem(form, { problem: reply.problem });
  else if (reply) location.assign(reply.go);
}

document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.adventure || !target.files.length) return;
  await send(target, target.files[0]);
  target.value = "";
});

document.addEventListener("click", ({ target }) => {
  target.closest("[data-choose-adventure]")?.form.querySelector("[data-adventure]").click();
});

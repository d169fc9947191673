// An edit is a patch of the changed fields, each with the value that its editor last saw.

import { isEdited, redraw } from "./live.js";
import { clearProblems, confirmDone, showProblem } from "./notices.js";
import { act } from "./requests.js";

const PAUSE_MS = 1500;
const timers = new WeakMap();
// Once told that someone else came first, the editor may save over it.
const warned = new WeakSet();
let saving = Promise.resolve();

export const patch = (body) =>
  act("/table/edit", JSON.stringify(body), { headers: { "Content-Type": "application/json" } });

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  return control.value === "" && control.dataset.blank ? null : control.value;
}

function firstValue(control) {
  if (control.type === "checkbox") return control.defaultChecked;
  return control.defaultValue ?? control.querySelector("[selected]")?.value ?? "";
}

function markSaved(control, value) {
  warned.delete(control);
  if ("expected" in control.dataset) control.dataset.expected = value ?? "";
  if (control.type === "checkbox") control.defaultChecked = value;
  else if (control.options) for (const option of control.options) option.defaultSelected = option.value === (value ?? "");
  else control.defaultValue = value ?? "";
}

const editedIn = (form) => [...form.querySelectorAll(":is(input, textarea, select)[name]")].filter(isEdited);

async function send(form) {
  const edited = editedIn(form);
  const autosave = "autosave" in form.dataset;
  if (!edited.length) return autosave || confirmDone(document.getElementById("done").dataset.unchanged);
  const changes = Object.fromEntries(edited.map((control) => [control.name, valueOf(control)]));
  const held = edited.filter((control) => !warned.has(control));
  const expected = Object.fromEntries(held.map((control) => [control.name, control.dataset.expected ?? firstValue(control)]));
  const reply = await patch({ ...JSON.parse(form.dataset.edit), changes, expected, ...(autosave && { autosave }) });
  if (!reply) return;
  if (reply.problem) {
    if (reply.stale) warned.add(edited.find(({ name }) => name === reply.field));
    return showProblem(form, reply, { focus: !autosave, fallback: edited.length === 1 ? edited[0] : undefined });
  }
  clearProblems(form);
  for (const control of edited) markSaved(control, changes[control.name]);
  const status = form.querySelector(".saved");
  if (status && !editedIn(form).length) status.textContent = status.dataset.saved;
  if (!autosave) confirmDone(reply.done);
  redraw();
}

export function save(form) {
  clearTimeout(timers.get(form));
  return (saving = saving.then(() => send(form), () => send(form)));
}

const saveAll = () => document.querySelectorAll("form[data-autosave]").forEach(save);

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-autosave]");
  if (!form) return;
  form.querySelector(".saved")?.replaceChildren();
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(save, PAUSE_MS, form));
});
document.addEventListener("change", ({ target }) => target.closest("form[data-autosave]") && save(target.form));
document.addEventListener("visibilitychange", saveAll);
// What was typed while the server was away is saved when it is back.
new MutationObserver(([{ target }]) => target.hidden && saveAll()).observe(document.getElementById("lost"), { attributes: true });
addEventListener("beforeunload", (event) => {
  if ([...document.querySelectorAll("form[data-edit]")].some((form) => editedIn(form).length)) event.preventDefault();
});

// Saves the changed fields of a form as a patch, each with the value that its editor last saw.

import { keepDraft, restoreDrafts } from "./drafts.js";
import { isEdited } from "../morph.js";
import { redraw } from "./live.js";
import { clearProblems, confirmDone, showProblem } from "../notices.js";
import { act, newId } from "../requests.js";

const PAUSE_MS = 1500;
const RETRY_MS = 10_000;
const timers = new WeakMap();
// An autosave that got no reply may have arrived, so it is sent again as it was before anything newer.
const unanswered = new WeakMap();
let saving = Promise.resolve();

export const patch = (body, headers = {}) =>
  act("/table/edit", JSON.stringify(body), { headers: { "Content-Type": "application/json", ...headers } });

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  return control.value === "" && control.dataset.blank ? null : control.value;
}

const editedIn = (form) => [...form.querySelectorAll(":is(input, textarea, select)[name]")].filter(isEdited);

function patchOf(form, controls) {
  const held = controls.filter(({ dataset }) => "expected" in dataset);
  return {
    ...JSON.parse(form.dataset.edit),
    changes: Object.fromEntries(controls.map((control) => [control.name, valueOf(control)])),
    expected: Object.fromEntries(held.map(({ name, dataset }) => [name, dataset.expected])),
  };
}

function markSaved(control, sent, expected) {
  if ("adds" in control.dataset) {
    if (control.value.startsWith(sent)) control.value = control.value.slice(sent.length);
  } else if (control.type === "checkbox") control.defaultChecked = sent;
  else if (control.options) for (const option of control.options) option.toggleAttribute("selected", option.value === (sent ?? ""));
  else control.defaultValue = sent ?? "";
  expect(control, expected);
}

function expect(control, value) {
  if ("expected" in control.dataset) control.dataset.expected = value;
  keepDraft(control);
}

async function autosave(form) {
  if (!unanswered.has(form)) {
    const edited = editedIn(form);
    if (!edited.length) return;
    unanswered.set(form, { edited, body: { ...patchOf(form, edited), autosave: true }, id: newId() });
  }
  const { edited, body, id } = unanswered.get(form);
  const reply = await patch(body, { "Idempotency-Key": id });
  if (!reply) return saveLater(form, RETRY_MS);
  unanswered.delete(form);
  if (reply.problem) return showProblem(form, reply, { focus: false, fallback: edited[0] });
  clearProblems(form);
  // What is typed next is merged from the text that was sent, until the page shows the merged one.
  for (const control of edited) markSaved(control, body.changes[control.name], body.changes[control.name]);
  const status = form.querySelector(".saved");
  if (editedIn(form).length) saveLater(form, PAUSE_MS);
  else if (status) status.textContent = status.dataset.saved;
  redraw();
}

async function send(form, only) {
  const edited = editedIn(form).filter((control) => !only || control === only);
  if (!edited.length) return only || confirmDone(document.getElementById("done").dataset.unchanged);
  const body = patchOf(form, edited);
  const reply = await patch(body);
  if (!reply) return;
  if (reply.problem) {
    // Once told that someone else came first, the editor may save over that value.
    for (const control of edited) if (control.name in (reply.seen ?? {})) expect(control, reply.seen[control.name]);
    showProblem(form, reply, { fallback: edited.length === 1 ? edited[0] : undefined });
  } else {
    clearProblems(form);
    for (const control of edited) markSaved(control, body.changes[control.name], reply.seen[control.name]);
    confirmDone(reply.done);
  }
  redraw();
}

export function save(form, only) {
  clearTimeout(timers.get(form));
  const next = () => ("autosave" in form.dataset ? autosave(form) : send(form, only));
  return (saving = saving.then(next, next));
}

function saveLater(form, milliseconds) {
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(save, milliseconds, form));
}

const saveAll = () => document.querySelectorAll("form[data-autosave]").forEach((form) => save(form));

// The word goes into the list as it is typed, so that the button and the typing cannot undo each other.
function toggle(word, list) {
  const words = list.value.split(",").map((each) => each.trim()).filter(Boolean);
  const others = words.filter((each) => each.toLowerCase() !== word.toLowerCase());
  list.value = (others.length < words.length ? others : [...words, word]).join(", ");
  keepDraft(list);
  save(list.form, list);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-toggles]");
  if (button) toggle(button.value, document.getElementById(button.dataset.toggles));
});
document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-autosave]");
  if (!form) return;
  form.querySelector(".saved")?.replaceChildren();
  saveLater(form, PAUSE_MS);
});
document.addEventListener("change", ({ target }) => target.closest("form[data-autosave]") && save(target.form));
document.addEventListener("reset", ({ target }) => {
  clearProblems(target);
  if (target.dataset.edit) redraw();
});
document.addEventListener("visibilitychange", saveAll);
// What was typed while the server was away is saved when it is back.
new MutationObserver(([{ target }]) => target.hidden && saveAll()).observe(document.getElementById("lost"), { attributes: true });
addEventListener("beforeunload", (event) => {
  if ([...document.querySelectorAll("form[data-edit]")].some((form) => editedIn(form).length)) event.preventDefault();
});
restoreDrafts(document);

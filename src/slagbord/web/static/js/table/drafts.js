// Keeps what is typed and not yet sent in the browser, and puts it back after Escape or a reload.

import { isEdited } from "../morph.js";
import { confirmDone } from "../notices.js";

// A number in a dialog belongs to its moment: an old one that came back would change the next roll.
// A form with `data-draft` keeps its own.
const KEPT = `form[data-edit] :is(input, textarea, select)[name],
  form[data-send]:not([data-draft]) :is(textarea, input[type=text]:not([inputmode], .stepper *))[name]`;
const { seat, restored } = document.getElementById("dialog").dataset;
const met = new WeakSet();
let submitted;

// Text that saves itself outlasts the tab too, and so does a whole page. Anything else would be a surprise on another day.
const shelfOf = (form) => (form.matches("[data-autosave], [data-lasting]") ? localStorage : sessionStorage);
const keptIn = (root) => [...root.querySelectorAll(KEPT)];

function keyOf({ form, name }) {
  const about = [...form.querySelectorAll("[type=hidden]")].map(({ value }) => value);
  return JSON.stringify(["draft", seat, form.dataset.edit ?? form.dataset.send, form.getAttribute("id"), about, name]);
}

const forget = (control) => shelfOf(control.form).removeItem(keyOf(control));
const propertyOf = (control) => (control.type === "checkbox" ? "checked" : "value");

export function keepDraft(control) {
  if (!isEdited(control)) return forget(control);
  const draft = { typed: control[propertyOf(control)], expected: control.dataset.expected };
  shelfOf(control.form).setItem(keyOf(control), JSON.stringify(draft));
}

function restore(control) {
  const draft = JSON.parse(shelfOf(control.form).getItem(keyOf(control)));
  if (!draft || isEdited(control)) return false;
  const drawn = control[propertyOf(control)];
  control[propertyOf(control)] = draft.typed;
  if (control.selectedIndex === -1) control.value = drawn;
  if (!isEdited(control)) {
    forget(control);
    return false;
  }
  // It is held against what its writer saw, so that what others have written since is not overwritten.
  if (draft.expected !== undefined) control.dataset.expected = draft.expected;
  for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

export function restoreDrafts(root) {
  const arrived = keptIn(root).filter((control) => !met.has(control));
  for (const control of arrived) met.add(control);
  if (arrived.filter(restore).some(({ form }) => !("autosave" in form.dataset))) confirmDone(restored);
}

document.addEventListener("input", ({ target }) => target.matches(KEPT) && keepDraft(target));
document.addEventListener("reset", ({ target }) => keptIn(target).forEach(forget));
// A question about a missing field sends the form before it again.
document.addEventListener("submit", ({ target }) => target.dataset.missing || (submitted = target), true);
document.addEventListener("table:accepted", ({ detail: url }) => {
  if (submitted?.dataset.send === url) keptIn(submitted).forEach(forget);
  submitted = null;
});
document.addEventListener("table:drawn", ({ detail }) => restoreDrafts(detail));

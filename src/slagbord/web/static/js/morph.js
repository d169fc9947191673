// Brings a part of the page up to date, without touching what the reader is in the middle of.

export function isEdited(control) {
  if (control.matches("[type=checkbox], [type=radio]")) return control.checked !== control.defaultChecked;
  if (!control.matches("select")) return control.value !== control.defaultValue;
  return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
}

const THE_READERS_OWN = {
  beforeNodeMorphed: (node) =>
    !node.matches?.("[data-odds], [data-lab-slot], [data-own], .saved") && !(node.matches?.("input, textarea, select") && isEdited(node)),
  beforeNodeRemoved: (node) => !node.matches?.(".field-error:not(:empty)"),
  beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details")),
};

export function morph(target, html) {
  const writing = document.activeElement;
  const { value, selectionStart } = writing;
  Idiomorph.morph(target, html, { morphStyle: "innerHTML", callbacks: THE_READERS_OWN });
  if (selectionStart == null || writing.value === value) return;
  // Someone else has changed the text. The caret stays with the words before it, or else with those after.
  const before = value.slice(0, selectionStart);
  const moved = writing.value.lastIndexOf(before.slice(-30), selectionStart + Math.abs(writing.value.length - value.length));
  const caret = writing.value.startsWith(before) ? selectionStart
    : moved >= 0 ? moved + before.slice(-30).length
    : Math.max(0, writing.value.length - (value.length - selectionStart));
  writing.setSelectionRange(caret, caret);
}

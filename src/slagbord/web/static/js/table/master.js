// The game master's keys, the search box, and the tracker's choice of several characters.

import { ask } from "../requests.js";

const chosen = () => [...document.querySelectorAll(".choose :checked")];
const box = () => document.getElementById("find");
const found = () => document.getElementById("found");
let searching;

async function search() {
  const words = box().value;
  const reply = words.trim() ? await ask(`/table/find?${new URLSearchParams({ words })}`) : { found: "" };
  if (reply && words === box().value) found().innerHTML = reply.found;
}

function endSearch() {
  box().value = "";
  box().blur();
  found().replaceChildren();
}

async function steerSearch(event) {
  const stops = [box(), ...found().querySelectorAll(".option")];
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (by) {
    event.preventDefault();
    stops.at((stops.indexOf(event.target) + by) % stops.length).focus();
  } else if (event.key === "Escape") {
    endSearch();
  } else if (event.key === "Enter" && event.target === box()) {
    await searching;
    found().querySelector(".option")?.click();
  }
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.closest(".finder")) return steerSearch(event);
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  if (key === "Escape") {
    for (const each of chosen()) each.checked = false;
    if (target.matches(".by-hand input")) target.blur();
  }
  if (target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) return;
  const control = document.querySelector(`[data-hotkey="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

document.addEventListener("input", ({ target }) => {
  if (target === box()) searching = search();
});

// Before the gesture is read, a button of the chosen is told who they are.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-for-chosen]");
  if (!button) return;
  const actor = chosen().map(({ value }) => value);
  button.dataset.values = JSON.stringify({ ...JSON.parse(button.dataset.values ?? "{}"), actor });
}, true);

document.addEventListener("click", ({ target }) => {
  if (box()?.value && target !== box()) setTimeout(endSearch);
});

// What is typed in a chosen row goes for all the chosen.
document.addEventListener("formdata", ({ target, formData }) => {
  const ids = chosen().map(({ value }) => value);
  if (!target.matches(".by-hand") || (formData.has("actor") && !ids.includes(formData.get("actor")))) return;
  formData.delete("actor");
  for (const id of ids) formData.append("actor", id);
});

document.addEventListener("table:accepted", ({ detail: url }) => {
  if (url.startsWith("/table/tracker/")) for (const each of chosen()) each.checked = false;
});

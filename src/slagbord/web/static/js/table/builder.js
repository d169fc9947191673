// Shows the builder a step at a time, and keeps what is chosen in the browser until the server has taken it.

import "./gestures.js";
import { isEdited } from "../morph.js";
import { sendPicture } from "./pictures.js";

const form = document.getElementById("builder");
const pages = [...form.querySelectorAll("[data-page]")];
const controls = [...form.querySelectorAll("input[name]:not([type=hidden])")];
const likeness = document.getElementById("likeness");
const finish = document.getElementById("finish");
const draftKey = `builder/${form.dataset.draft}`;
let shown = 0;

const isPicked = ({ type }) => type !== "text";
const keyOf = (control) => (isPicked(control) ? `${control.name}=${control.value}` : control.name);
const changed = () => form.elements.name.dispatchEvent(new Event("input", { bubbles: true }));
const forget = () => localStorage.removeItem(draftKey);

// Only what was edited is kept, so the rest follows the sheet.
function keep() {
  const edited = controls.filter(isEdited).map((each) => [keyOf(each), isPicked(each) ? each.checked : each.value]);
  localStorage.setItem(draftKey, JSON.stringify({ shown, edited: Object.fromEntries(edited) }));
}

function restore() {
  const { shown: place = 0, edited = {} } = JSON.parse(localStorage.getItem(draftKey)) ?? {};
  for (const each of controls) if (keyOf(each) in edited) each[isPicked(each) ? "checked" : "value"] = edited[keyOf(each)];
  turnTo(location.hash === "#last" ? pages.length - 1 : place);
  showPortrait();
  changed();
}

function turnTo(place) {
  shown = Math.min(place, pages.length - 1);
  const last = shown === pages.length - 1;
  const starting = pages[shown].querySelector("[data-ready-made]") !== null;
  pages.forEach((page, each) => (page.hidden = each !== shown));
  form.querySelectorAll("[data-turn-to]").forEach((tab, each) => tab.setAttribute("aria-current", each === shown ? "step" : "false"));
  document.getElementById("next").hidden = last || starting;
  document.getElementById("rolls")?.toggleAttribute("hidden", starting);
  finish.hidden = !last && !("changing" in form.dataset);
  scrollTo(0, 0);
  keep();
}

function startFrom({ scores, wares }) {
  for (const each of controls.filter((control) => !pages.at(-1).contains(control))) {
    if (!isPicked(each)) each.value = scores[each.name] ?? each.defaultValue;
    else each.checked = wares[each.name.replace("gain.", "")]?.includes(each.value) ?? each.defaultChecked;
  }
  changed();
  turnTo(shown + 1);
}

function showPortrait() {
  const { value } = form.elements.portrait;
  if (value) likeness.src = `${likeness.dataset.from}/${value}`;
  likeness.hidden = document.getElementById("no-portrait").hidden = !value;
}

function setPortrait(receipt) {
  form.elements.portrait.value = receipt;
  showPortrait();
  keep();
}

async function choosePortrait({ target }) {
  if (!target.files.length) return;
  finish.disabled = true;
  const receipt = await sendPicture(target, target.files[0], likeness.dataset.from);
  finish.disabled = false;
  target.value = "";
  if (receipt) setPortrait(receipt);
}

form.addEventListener("click", ({ target }) => {
  const { turnTo: place, readyMade } = target.closest("button")?.dataset ?? {};
  if (place) turnTo(Number(place));
  else if (readyMade) startFrom(JSON.parse(readyMade));
  else if (target.closest("#next")) turnTo(shown + 1);
  else if (target.closest("#no-portrait")) setPortrait("");
  else if (target.closest("#leave")) forget();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input") || pages.at(-1).contains(event.target)) return;
  event.preventDefault();
  event.target.blur();
});
form.addEventListener("input", keep);
document.getElementById("portrait-file").addEventListener("change", choosePortrait);
document.addEventListener("table:accepted", forget);
// A refusal stands beside its field, which may be on another step.
new MutationObserver(() => {
  const place = pages.findIndex((page) => page.querySelector("[aria-invalid]"));
  if (place < 0 || place === shown) return;
  turnTo(place);
  pages[place].querySelector("[aria-invalid]").focus();
}).observe(form, { subtree: true, attributeFilter: ["aria-invalid"] });
restore();

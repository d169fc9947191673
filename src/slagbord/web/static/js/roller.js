// The roller: odds that follow the form, and a roll that goes on in a dialog.

import { ask, fieldsOf } from "./requests.js";
import { morph } from "./morph.js";

const setup = document.getElementById("setup");
const step = document.getElementById("step");
const sheet = step.closest("dialog");
const address = setup.dataset.roll;
const odds = document.getElementById("odds");
const picked = new Set(new URLSearchParams(location.search).keys());
let typing, weighed, rolling;

function markErrors() {
  for (const control of document.querySelectorAll("[aria-describedby^='error-']")) {
    const wrong = document.getElementById(control.getAttribute("aria-describedby")).textContent !== "";
    control.setAttribute("aria-invalid", wrong);
    if (wrong) control.closest("details")?.setAttribute("open", "");
  }
}

// Each part of the reply takes the place of the one with its id.
function showParts(html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html }).content.children;
  for (const part of parts) {
    const place = document.getElementById(part.id);
    if (place) morph(place, part.innerHTML);
  }
  markErrors();
}

async function weigh() {
  const body = (weighed = fieldsOf([setup]));
  keepInAddress(body);
  const reply = await ask(`${address}/odds`, { method: "POST", body });
  if (!reply || body !== weighed) return;
  showParts(reply.parts);
  odds.removeAttribute("aria-busy");
}

// Rulings go into the address only when picked here, so that a reload follows the campaign's.
function keepInAddress(body) {
  const kept = [...body].filter(([name]) => !name.startsWith("ruling.") || picked.has(name));
  history.replaceState(null, "", `?${new URLSearchParams([["set", ""], ...kept])}`);
}

async function roll(event) {
  event.preventDefault();
  if (rolling) return;
  rolling = true;
  const body = fieldsOf(event.target === step ? [setup, step] : [setup], event.submitter);
  const reply = await ask(address, { method: "POST", body });
  rolling = false;
  if (reply?.parts) {
    showParts(reply.parts);
    document.querySelector("[aria-invalid='true']")?.focus();
  } else if (reply) {
    step.innerHTML = reply.dialog;
    markErrors();
    if (!sheet.open) sheet.showModal();
    step.querySelector("[autofocus]")?.focus({ preventScroll: true });
    sheet.scrollTop = 0;
  }
}

function changed({ target }) {
  picked.add(target.name);
  weighed = null;
  odds.setAttribute("aria-busy", "true");
  clearTimeout(typing);
  typing = setTimeout(weigh, 60);
}

function isEdited(control) {
  if (control.options) return control.selectedIndex !== Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
  return control.value !== control.defaultValue && !control.matches("[type=checkbox], [type=radio]") || control.checked !== control.defaultChecked;
}

setup.addEventListener("input", changed);
// On a slow line, the form can be filled in before this script has come.
for (const target of [...setup.querySelectorAll("input, select:not([multiple])")].filter(isEdited)) changed({ target });
document.addEventListener("submit", roll);
document.querySelector("[data-other-rolls]")?.addEventListener("click", ({ target }) => {
  target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") !== "true");
});
markErrors();

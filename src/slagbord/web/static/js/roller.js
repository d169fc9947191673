// The roller: odds that follow the form, and a roll that goes on in a dialog.

import { ask, fieldsOf } from "./requests.js";
import { morph } from "./morph.js";

const setup = document.getElementById("setup");
const step = document.getElementById("step");
const sheet = step.closest("dialog");
const address = setup.dataset.roll;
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
  const reply = await ask(`${address}/odds`, { method: "POST", body });
  if (reply && body === weighed) showParts(reply.parts);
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

setup.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(weigh, 60);
});
document.addEventListener("submit", roll);
document.querySelector("[data-other-rolls]")?.addEventListener("click", ({ target }) => {
  target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") !== "true");
});
markErrors();

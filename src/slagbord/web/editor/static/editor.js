// Has the server draw a row's form again at every change, with its mistakes and its odds.

import { warn } from "/static/js/notices.js";
import { act, ask, fieldsOf } from "/static/js/requests.js";

const TYPING_MS = 250;
const form = document.getElementById("row-form");
const held = () => String(fieldsOf([form]));
let queue = Promise.resolve();
let typing, changed, saved;

function draw(html) {
  Idiomorph.morph(form, html, {
    morphStyle: "innerHTML",
    // What is being typed stays as it is: "1," is on its way to "1,5".
    ignoreActiveValue: document.activeElement.matches("input[type=text], textarea"),
    callbacks: { beforeAttributeUpdated: (name, node, how) => !(name === "open" && how === "remove") },
  });
  for (const select of form.querySelectorAll(".picks select")) select.value = "";
}

async function send(button) {
  if (saved) return;
  const [sent, body] = [held(), fieldsOf([form], button)];
  const saving = button?.name === "form.save";
  const reply = await (saving ? act(form.dataset.send, body) : ask(form.dataset.send, { method: "POST", body }));
  if (!reply) return;
  if (reply.problem) return warn(reply.problem);
  if (reply.go) {
    saved = true;
    return location.assign(reply.go);
  }
  // An answer to what the form no longer holds would undo the newer change.
  if (held() !== sent) return button && send(button);
  draw(reply.form);
  if (button?.name === "form.add") [...document.getElementById(`field-${button.value}`).querySelectorAll(":scope > .listed")].pop().querySelector("select, input[type=text]")?.focus();
  if (saving) showFirstFault();
}

function showFirstFault() {
  const faults = [...form.querySelectorAll(".field-error:not(:empty)")];
  for (const fault of faults) {
    for (let fold = fault.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
  form.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
  faults[0]?.scrollIntoView({ block: "center" });
}

function sendInTurn(button) {
  clearTimeout(typing);
  queue = queue.then(() => send(button)).catch(reportError);
}

form.addEventListener("input", ({ target }) => {
  changed = true;
  clearTimeout(typing);
  typing = setTimeout(sendInTurn, target.matches("select, [type=checkbox]") ? 0 : TYPING_MS);
});

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button[name]");
  if (button) sendInTurn({ name: button.name, value: button.value });
  if (target.closest("a")) changed = false;
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation();
  sendInTurn({ name: "form.save", value: "on" });
});

addEventListener("beforeunload", (event) => changed && !saved && event.preventDefault());

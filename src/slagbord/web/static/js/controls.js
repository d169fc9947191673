// Steppers, keypads and other buttons that type for the user. Each is found by its data attribute.

function type(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(input, by) {
  const { lowest = -Infinity, highest = Infinity, start = "0" } = input.dataset;
  const now = Number((input.value || start).replace("−", "-").replace(",", ".")) || 0;
  type(input, Number(Math.min(highest, Math.max(lowest, now + by)).toFixed(6)));
}

// The keypad has faces only, so a sum needs the phone's own keyboard.
function startSum(input) {
  input.inputMode = "numeric";
  input.value = "=";
  input.focus();
}

const byId = (id) => document.getElementById(id);
const keypadInput = (key) => byId(key.closest("[data-keypad]").dataset.keypad);

function addFace(button, face) {
  const input = keypadInput(button);
  type(input, `${input.value.trim()} ${face}`.trim());
  if (input.value.split(/\s+/).length === Number(button.parentElement.dataset.count)) input.form.requestSubmit();
}

const BUTTONS = {
  step: (button, by) => step(button.parentElement.querySelector("input"), Number(by)),
  face: addFace,
  key: (button, key) => type(keypadInput(button), keypadInput(button).value + key),
  erase: (_, id) => type(byId(id), byId(id).value.replace(/[\s,]*[^\s,]*[\s,]*$/, "")),
  fill: (button, id) => type(byId(id), button.value),
  sum: (_, id) => startSum(byId(id)),
  close: (button) => button.closest("dialog").close(),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  for (const [name, value] of Object.entries(button?.dataset ?? {})) BUTTONS[name]?.(button, value);
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by || !event.target.matches(".stepper input")) return;
  event.preventDefault();
  step(event.target, by);
});

// What the page says by itself: a refusal beside its field, trouble, and word that something was done.

const trouble = document.getElementById("trouble");
const done = document.getElementById("done");
const timers = new Map();

// Only what is inside an open dialog can lie above it, so that is where a toast goes.
const place = (toast) => (document.querySelector("dialog[open]") ?? document.body).append(toast);

function flash(toast, text, milliseconds) {
  place(toast);
  toast.hidden = false;
  toast.textContent = text;
  clearTimeout(timers.get(toast));
  timers.set(toast, setTimeout(() => (toast.hidden = true), milliseconds));
}

document.addEventListener("close", () => [...timers.keys()].forEach(place), true);

export const warn = (text = trouble.dataset.offline) => flash(trouble, text, 8000);

export function endOfflineWarning() {
  if (trouble.textContent === trouble.dataset.offline) trouble.hidden = true;
}

export function confirmDone(text) {
  trouble.hidden = true;
  flash(done, text, 4000);
}

export function clearProblems(form) {
  for (const slot of form.querySelectorAll(".field-error")) slot.textContent = "";
  for (const control of form.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
}

// A path that has no control of its own, such as weapons.2.name, is shown at the nearest above it.
function controlFor(form, path) {
  const controls = [...form.querySelectorAll("[name]:not([type=hidden], button)")];
  for (let steps = path?.split(".") ?? []; steps.length; steps.pop()) {
    const found = controls.find(({ name }) => [steps.join("."), `roll.${steps[0]}`].includes(name));
    if (found) return found;
  }
}

function slotIn(holder) {
  let slot = holder.querySelector(":scope > .field-error");
  if (!slot) {
    slot = Object.assign(document.createElement("p"), { className: "field-error", role: "alert" });
    holder.append(slot);
  }
  return slot;
}

export function showProblem(form, { problem, field }, { focus = true, fallback } = {}) {
  if (!form?.isConnected) return warn(problem);
  clearProblems(form);
  const control = controlFor(form, field) ?? fallback;
  const slot = slotIn(control?.closest(".field") ?? form.querySelector("[data-problems]") ?? form);
  slot.textContent = problem;
  control?.setAttribute("aria-invalid", "true");
  for (let fold = slot.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (!focus) return;
  control?.focus();
  slot.scrollIntoView({ block: "nearest" });
}

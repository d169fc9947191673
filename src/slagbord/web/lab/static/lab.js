// Starts a lab job from a form, and follows it in the slot that the form names.

const POLL_MS = 350;
const polls = new WeakMap();
const turns = new WeakMap();
const question = document.querySelector("form[data-place]");
let listing;

function complain(slot, text) {
  const note = Object.assign(document.createElement("p"), { className: "field-error", textContent: text });
  note.setAttribute("role", "alert");
  slot.querySelector(".field-error")?.remove();
  slot.prepend(note);
}

// The list follows its jobs, also one that is no longer in the slot.
async function listJobs() {
  if (!question) return;
  const turn = (listing = {});
  const response = await fetch(`/lab/jobs?${question.dataset.place}`).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!html || turn !== listing) return;
  const [old, list] = [document, new DOMParser().parseFromString(html, "text/html")].map((page) => page.getElementById("kept"));
  if (!old.isEqualNode(list)) old.replaceWith(list);
  if (list.matches("[data-running]")) setTimeout(() => turn === listing && listJobs(), 3 * POLL_MS);
}

function askForValues() {
  const asked = document.getElementById("lab.vary")?.selectedOptions[0].dataset.asks.split(" ");
  for (const part of question.querySelectorAll("[data-asked]")) part.hidden = part.disabled = !asked.includes(part.dataset.asked);
}

// What was changed in the form outlives a reload, and a look at an earlier job.
function keepQuestion() {
  const key = `lab ${question.dataset.place}`;
  const kept = JSON.parse(sessionStorage.getItem(key)) ?? {};
  for (const [id, value] of Object.entries(kept)) {
    const control = document.getElementById(id);
    if (!control || (control.options && ![...control.options].some((option) => option.value === value))) continue;
    control[control.type === "checkbox" ? "checked" : "value"] = value;
    // A ruling or tactic that was changed must not be in force unseen.
    for (const fold of question.querySelectorAll("details")) fold.open ||= fold.contains(control);
  }
  question.addEventListener("input", ({ target }) => {
    if (!target.name) return;
    kept[target.id] = target.type === "checkbox" ? target.checked : target.value;
    sessionStorage.setItem(key, JSON.stringify(kept));
    askForValues();
  });
  askForValues();
}

function show(slot, html) {
  const job = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  const shown = slot.querySelector("[data-job]");
  // Replacing a running job's card would take the Cancel button from under the finger.
  if (shown?.dataset.job === job.dataset.job && job.dataset.state === "running") {
    shown.querySelector("progress").replaceWith(job.querySelector("progress"));
  } else {
    slot.replaceChildren(job);
    listJobs();
  }
  if (slot.dataset.labSlot !== "brief") {
    const address = new URL(location);
    address.searchParams.set("job", job.dataset.id);
    history.replaceState(null, "", address);
  }
}

function follow(slot) {
  const running = slot.querySelector("[data-job][data-state='running']");
  clearTimeout(polls.get(slot));
  if (running) polls.set(slot, setTimeout(() => ask(slot, running.dataset.job), POLL_MS));
}

async function ask(slot, address, options = {}) {
  const turn = {};
  turns.set(slot, turn);
  clearTimeout(polls.get(slot));
  try {
    const query = slot.dataset.labSlot === "brief" ? "?brief" : "";
    const response = await fetch(address + query, { ...options, headers: { "X-Requested-With": "fetch" } });
    const text = await response.text();
    if (turns.get(slot) !== turn) return;
    if (response.ok) show(slot, text);
    else complain(slot, text);
    if (response.ok || options.method) follow(slot);
  } catch {
    complain(slot, document.getElementById("trouble").dataset.offline);
    follow(slot);
  }
}

// In the capturing phase, ahead of the table's own handling of forms.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.lab) return;
  event.preventDefault();
  event.stopPropagation();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const slot = document.getElementById(form.dataset.lab);
  await ask(slot, "/lab/jobs", { method: "POST", body: new URLSearchParams(new FormData(form)) });
  form.ariaBusy = null;
  slot.scrollIntoView({ block: "nearest" });
}, true);

document.addEventListener("click", ({ target }) => {
  const job = target.closest("[data-lab-cancel]")?.closest("[data-job]");
  if (job) ask(job.closest("[data-lab-slot]"), `${job.dataset.job}/cancel`, { method: "POST" });
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-lab-go]")) location.assign(target.value);
});

document.querySelectorAll("[data-lab-slot]").forEach(follow);
if (question) keepQuestion();
if (document.querySelector("#kept[data-running]")) listJobs();

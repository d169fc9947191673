// Starts a lab job from a form, and follows it in the slot that the form names.

const POLL_MS = 350;
const polls = new WeakMap();
const turns = new WeakMap();

function complain(slot, text) {
  const note = Object.assign(document.createElement("p"), { className: "field-error", textContent: text });
  note.setAttribute("role", "alert");
  slot.querySelector(".field-error")?.remove();
  slot.prepend(note);
}

function show(slot, html) {
  const job = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  const shown = slot.querySelector("[data-job]");
  // Replacing a running job's card would take the Cancel button from under the finger.
  if (shown?.dataset.job === job.dataset.job && job.dataset.state === "running") {
    shown.querySelector("progress").replaceWith(job.querySelector("progress"));
  } else {
    slot.replaceChildren(job);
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

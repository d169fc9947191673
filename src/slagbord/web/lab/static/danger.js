// Fills in the danger of the encounters that are in view, one at a time.

import { warn } from "/static/js/notices.js";

const POLL_MS = 400;
const inView = new Set();
let asking = false;

function post(address, encounter) {
  const body = new URLSearchParams({ "lab.encounter": encounter });
  return fetch(address, { method: "POST", body, headers: { "X-Requested-With": "fetch" } }).catch(() => null);
}

function hint(text) {
  return Object.assign(document.createElement("p"), { className: "hint", textContent: text });
}

function next() {
  const waiting = [...document.querySelectorAll("[data-danger]:not([data-answered])")];
  return document.hidden ? null : waiting.find((slot) => inView.has(slot));
}

async function fillIn() {
  if (asking) return;
  asking = true;
  for (let slot = next(); slot; slot = next()) {
    const response = await post("/lab/danger", slot.dataset.danger);
    const text = await response?.text().catch(() => null);
    if (!text || response.status === 202 || response.status === 429) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      continue;
    }
    const answer = response.ok ? new DOMParser().parseFromString(text, "text/html").body.firstElementChild : hint(text);
    slot.querySelector("[data-answer]").replaceChildren(answer);
    slot.dataset.answered = "";
  }
  asking = false;
}

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) inView[isIntersecting ? "add" : "delete"](target);
  fillIn();
});

function watch() {
  watcher.disconnect();
  inView.clear();
  for (const slot of document.querySelectorAll("[data-danger]")) watcher.observe(slot);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-danger-details]");
  if (!button || button.ariaBusy) return;
  button.ariaBusy = "true";
  const response = await post("/lab/jobs", button.dataset.dangerDetails);
  const text = response ? await response.text() : document.getElementById("trouble").dataset.offline;
  button.ariaBusy = null;
  if (!response?.ok) return warn(text);
  const { id } = new DOMParser().parseFromString(text, "text/html").body.firstElementChild.dataset;
  location.assign(`/lab?kind=fight&job=${id}`);
});
document.addEventListener("table:drawn", watch);
document.addEventListener("visibilitychange", fillIn);
watch();

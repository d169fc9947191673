// Shows "Last time" until its reader puts it away, and sends the log's search.

import { goTo } from "./live.js";

const shelf = `put away ${document.getElementById("dialog").dataset.seat}`;
let fetched = {};

async function showLastTime() {
  const slot = document.getElementById("last-time");
  if (!slot) return;
  const { opening, written } = slot.dataset;
  const card = slot.firstElementChild;
  if (localStorage.getItem(shelf) === opening) return card.replaceChildren();
  const key = opening + written;
  if (fetched.key !== key) fetched = { key, html: fetchCard() };
  const mine = fetched;
  const html = await mine.html;
  if (html === null) mine.key = null;
  else if (mine === fetched && card.dataset.shows !== key && localStorage.getItem(shelf) !== opening) {
    card.dataset.shows = key;
    card.innerHTML = html;
  }
}

const fetchCard = () => fetch("/table/recap/card").then((reply) => (reply.ok && !reply.redirected ? reply.text() : null)).catch(() => null);

function search(form) {
  // What was asked for is no longer the reader's unsent change, so the server may draw over it.
  for (const control of form.elements) {
    if (control.type === "checkbox") control.defaultChecked = control.checked;
    else if (control.options) for (const option of control.options) option.defaultSelected = option.selected;
    else if (control.name) control.defaultValue = control.value;
  }
  const address = new URL(location.pathname, location);
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  document.getElementById("log-entries").setAttribute("aria-busy", "true");
  goTo(address.href);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-put-away]")) return;
  localStorage.setItem(shelf, document.getElementById("last-time").dataset.opening);
  showLastTime();
});
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-query]")) return;
  event.preventDefault();
  event.stopPropagation();
  search(event.target);
}, true);
document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-query]") || target.type === "text") return;
  if (target.name === "session" && target.value) target.form.elements.brief.checked = true;
  search(target.form);
});
document.addEventListener("table:drawn", showLastTime);
showLastTime();

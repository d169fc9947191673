// Marks the pages that this phone has not read, and calls its player when one arrives.

import { callPlayer } from "./alerts.js";

const shelf = `read ${document.getElementById("dialog").dataset.seat}`;
const keys = (name) => new Set(JSON.parse(localStorage.getItem(`${shelf} ${name}`)));
const remember = (name, key) => localStorage.setItem(`${shelf} ${name}`, JSON.stringify([...keys(name).add(key)]));
let newest;

function drawn() {
  const reading = document.querySelector("[data-reading]");
  if (reading) remember("opened", reading.dataset.reading);
  const [opened, dismissed] = [keys("opened"), keys("dismissed")];
  for (const mark of document.querySelectorAll("[data-unread]")) {
    const key = mark.dataset.unread;
    mark.hidden = opened.has(key) || (mark.matches(".tidings") && dismissed.has(key));
  }
  const earlier = newest;
  newest = document.querySelector(".bar [data-unread]")?.dataset.unread ?? "";
  if (earlier !== undefined && newest && newest !== earlier && !opened.has(newest)) callPlayer();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-dismiss]");
  if (!button) return;
  remember("dismissed", button.dataset.dismiss);
  drawn();
});
document.addEventListener("table:drawn", drawn);
drawn();

// The card of a result that the log does not have in sight. It needs no dismissing: any tap outside it ends it.

const holder = document.querySelector("#own-result > ul");
const toast = document.getElementById("done");
const letters = ({ textContent }) => textContent.replace(/\s/g, "");

function isInSight(element) {
  const { top, height } = element.getBoundingClientRect();
  return height > 0 && top >= 0 && top + height < innerHeight - 60;
}

function dropIfInTheLog() {
  const key = holder.firstElementChild?.dataset.entry;
  if (key && [...document.querySelectorAll(`.log [data-entry="${key}"]`)].some(isInSight)) holder.replaceChildren();
}

export function showResult(html) {
  holder.innerHTML = html;
  for (const each of holder.querySelectorAll("[id]")) each.removeAttribute("id");
  dropIfInTheLog();
  // On a slow line, one's own action comes back as news after its toast has told of it.
  if (letters(holder).includes(letters(toast))) toast.hidden = true;
}

// A toast goes below the card, where both can be read.
new ResizeObserver(() => document.body.style.setProperty("--result-height", `${holder.offsetHeight}px`)).observe(holder);

document.addEventListener("table:drawn", dropIfInTheLog);
document.addEventListener("pointerdown", ({ target }) => holder.contains(target) || holder.replaceChildren());
document.addEventListener("keydown", ({ key }) => key === "Escape" && holder.replaceChildren());

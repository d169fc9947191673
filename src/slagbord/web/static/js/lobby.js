// The lobby: the chosen game's weightiest open questions, fetched when their fold is opened.

import { ask } from "./requests.js";

const fold = document.getElementById("questions");
const slot = fold.querySelector("div");
const form = fold.closest("form");
const waiting = slot.innerHTML;
let shown;

async function offer() {
  const game = new FormData(form).get("game");
  if (game === shown) return;
  slot.innerHTML = waiting;
  shown = fold.open ? game : null;
  if (!fold.open) return;
  const reply = await ask(`/lobby/questions?${new URLSearchParams({ game })}`);
  if (game !== shown) return;
  if (reply) slot.innerHTML = reply.parts;
  else shown = null;
}

fold.addEventListener("toggle", offer);
form.addEventListener("change", offer);

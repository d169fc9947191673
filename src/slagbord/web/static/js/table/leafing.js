// Nobody can scroll a television, so a page that is too long for the shared screen turns by itself.

const LETTERS_A_SECOND = 14;
const SHORTEST_SECONDS = 8;
// The last lines are shown again, so that none is only seen cut in half.
const ADVANCE = 0.85;
let leaf, shown, since;

function turn() {
  const present = document.querySelector(".wall > .leaf");
  if (present?.id !== leaf?.id) [shown, since] = [0, Date.now()];
  leaf = present;
  if (!leaf) return;
  const hidden = leaf.scrollHeight - leaf.clientHeight;
  const turns = hidden > 1 ? Math.ceil(hidden / (leaf.clientHeight * ADVANCE)) : 0;
  const seconds = Math.max(SHORTEST_SECONDS, leaf.textContent.length / (turns + 1) / LETTERS_A_SECOND);
  const due = Date.now() - since >= seconds * 1000;
  if (due || shown > turns) {
    [shown, since] = [shown < turns ? shown + 1 : 0, Date.now()];
    leaf.scrollTop = shown * leaf.clientHeight * ADVANCE;
  }
  document.getElementById("leaf-count").textContent = turns ? `${shown + 1} / ${turns + 1}` : "";
}

document.addEventListener("table:drawn", turn);
setInterval(turn, 1000);
turn();

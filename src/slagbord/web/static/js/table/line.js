// Lays out the line of positions, and moves its tokens by drag, tap and arrow keys.

const DRAG_PX = 6;
// The id of the token or the name of the place in hand, where it is headed, and the token that was asked about.
let held, goal, asked;
let heldAs, drag;

const byId = (id) => document.getElementById(id);
const all = (selector) => [...byId("line").querySelectorAll(selector)];
const keyOf = (piece) => piece.dataset.who ?? `place ${piece.dataset.name}`;
const pieceFor = (key) => all(".line-token, .line-place").find((piece) => keyOf(piece) === key);
const isFree = () => "free" in byId("line").dataset;
const isMine = (piece) => isFree() || "reach" in piece.dataset;
const pointOf = (piece) => (keyOf(piece) === held ? goal : undefined) ?? Number(piece.dataset.at);
const reachOf = (piece) => JSON.parse(piece?.dataset.reach ?? "null");
const stateOf = (key) => `${pieceFor(key)?.dataset.at} ${pieceFor(key)?.dataset.reach}`;
const between = (one, other) => Math.round(Math.abs(one - other) * 100) / 100;
const worded = (length) => `${length.toLocaleString(document.documentElement.lang)} ${byId("line").dataset.unit}`;

function scale() {
  const [start, end, , step] = JSON.parse(byId("line").dataset.scale);
  const { left, width } = byId("line-ground").getBoundingClientRect();
  const snap = (at) => Math.max(start, Math.min(end, Math.round(at / step) * step));
  return {
    width, step, snap,
    x: (at) => Math.max(0, Math.min(width, ((at - start) / (end - start)) * width)),
    under: (clientX) => snap(start + ((clientX - left) / width) * (end - start)),
  };
}

// Gives each box's middle: as near to its point as can be, with no two overlapping. Boxes come from left to right.
function sideBySide(boxes, width) {
  const runs = [];
  for (const box of boxes) {
    let run = { boxes: [box], size: box.size };
    for (;;) {
      const middle = run.boxes.reduce((sum, { x }) => sum + x, 0) / run.boxes.length;
      run.left = Math.max(0, Math.min(width - run.size, middle - run.size / 2));
      const before = runs.at(-1);
      if (!before || before.left + before.size <= run.left) break;
      run = { boxes: [...runs.pop().boxes, ...run.boxes], size: before.size + run.size };
    }
    runs.push(run);
  }
  return runs.flatMap(({ boxes: inRun, left }) => inRun.map(({ size }) => (left += size) - size / 2));
}

// Spreads pieces over as few rows as hold them, and gives where each ended up.
function arrange(pieces, holder, edge) {
  const { x, width } = scale();
  const boxes = pieces.map((piece) => ({ piece, x: x(pointOf(piece)), size: piece.offsetWidth })).sort((a, b) => a.x - b.x);
  const rows = Math.min(boxes.length, Math.ceil(boxes.reduce((sum, { size }) => sum + size, 0) / width));
  for (let row = 0; row < rows; row++) {
    const inRow = boxes.filter((_, place) => place % rows === row);
    sideBySide(inRow, width).forEach((middle, place) => {
      const { piece, size } = Object.assign(inRow[place], { middle });
      Object.assign(piece.style, { left: `${middle - size / 2}px`, [edge]: `${row * piece.offsetHeight}px` });
    });
  }
  holder.style.setProperty("--rows", rows);
  return boxes;
}

function shape(kind, left, width, text = "") {
  const part = Object.assign(document.createElement("i"), { className: kind, textContent: text });
  Object.assign(part.style, { left: `${left}px`, width: `${width}px` });
  return part;
}

// A thread from a token that had to make room, down to the point where it stands.
function thread({ piece, x, middle }) {
  const drop = parseFloat(getComputedStyle(byId("line-ground")).marginTop);
  const part = shape("line-thread", x, Math.hypot(middle - x, drop));
  part.style.transform = `rotate(${Math.atan2(-drop, middle - x)}rad)`;
  const foot = shape("line-foot", x, 0);
  for (const each of [part, foot]) each.classList.add([...piece.classList].find((name) => name.startsWith("hue-")));
  return [part, foot];
}

// Reach and range are drawn from where the token is headed, and its move from where it stands.
function bands(token) {
  const reach = reachOf(token);
  if (!reach) return [];
  const { x } = scale();
  const [here, from] = [pointOf(token), Number(token.dataset.at)];
  const span = (kind, one, other, text) => shape(kind, Math.min(x(one), x(other)), Math.abs(x(one) - x(other)), text);
  const ranges = reach.ranges.flatMap((far, place) => [-1, 1].map((side) => {
    const near = Math.min(far, Math.max(reach.melee, reach.ranges[place - 1] ?? 0));
    return span(`line-range band-${place}`, here + side * near, here + side * far, reach.rangeNames[place]);
  }));
  const paces = reach.paces.map((far) => span("line-pace", from - far, from + far));
  const melee = span("line-melee", here - reach.melee, here + reach.melee, byId("line-says").dataset.near);
  return [...ranges, melee, ...paces];
}

function talk(piece) {
  byId("line-talk").hidden = !piece && !asked;
  const says = byId("line-says");
  const reach = reachOf(piece);
  const length = goal === undefined ? 0 : between(goal, piece.dataset.at);
  const pace = reach?.paceNames[reach.paces.findIndex((far) => length <= far)];
  const other = asked && pieceFor(asked);
  const words = [];
  if (other) {
    const gap = piece && between(other.dataset.at, piece.dataset.at);
    const range = reach?.ranges.length && (reach.rangeNames[reach.ranges.findIndex((far) => gap <= far)] ?? says.dataset.beyond);
    words.push(other.dataset.name, piece && worded(gap), other.dataset.who && (other.classList.contains("near") ? says.dataset.near : range));
  } else if (piece) {
    words.push(`${piece.dataset.name}${length ? ` → ${goal}` : `, ${worded(pointOf(piece))}`}`);
    const near = all(".line-token.near").map(({ dataset }) => dataset.name);
    if (near.length) words.push(`${says.dataset.near}: ${near.join(", ")}`);
  }
  if (length && reach?.paces.length) {
    words.push(...(pace === undefined ? [`${says.dataset.far} (${worded(reach.paces.at(-1))})`] : [worded(length), pace]));
  }
  const text = words.filter(Boolean).join(" · ");
  if (says.textContent !== text) says.textContent = text;
  byId("line-help").hidden = !piece || length > 0 || Boolean(other);
  for (const each of all("[data-for]")) {
    each.hidden = each.dataset.for !== held || !length || Boolean(each.dataset.way && pace === undefined);
    if (each.dataset.way) each.dataset.values = JSON.stringify({ ...JSON.parse(each.dataset.way), actor: held, at: goal });
  }
  if (!isFree()) return;
  byId("line-put").hidden = !length || !piece.dataset.who;
  byId("line-put").dataset.values = JSON.stringify({ actor: held, at: goal });
  byId("line-put-place").dataset.values = JSON.stringify({ name: piece?.dataset.name, at: goal });
}

function draw() {
  if (!byId("line") || !pieceFor(held)) held = goal = undefined;
  if (!byId("line")) return;
  const inHand = pieceFor(held);
  if (inHand && goal === Number(inHand.dataset.at) && !drag) goal = undefined;
  const lead = inHand ?? pieceFor(byId("line").dataset.leads);
  const near = goal === undefined || asked ? (lead?.dataset.near ?? "").split(" ") : [];
  for (const piece of all(".line-token, .line-place")) {
    piece.classList.toggle("near", near.includes(piece.dataset.who));
    piece.classList.toggle("mine", piece.matches("button") && isMine(piece));
    if (piece.matches(".mine")) piece.setAttribute("aria-pressed", piece === inHand);
  }
  const { x } = scale();
  const tokens = arrange(all(".line-token"), all(".line-tokens")[0], "bottom");
  const places = arrange(all(".line-place"), all(".line-marks")[0], "top");
  for (const tick of all(".line-tick")) {
    const at = x(Number(tick.dataset.at));
    tick.style.left = `${at}px`;
    tick.hidden = false;
    tick.hidden = places.some(({ middle, size }) => Math.abs(middle - at) < size / 2 + tick.offsetWidth * 0.75);
  }
  const origin = goal === undefined ? [] : [shape("line-origin", x(Number(inHand.dataset.at)), 0)];
  const posts = places.map((place) => shape("line-post", place.x, 0));
  byId("line-ground").replaceChildren(...bands(lead), ...posts, ...tokens.flatMap(thread), ...origin);
  for (const part of all(".line-range, .line-melee")) if (part.scrollWidth > part.clientWidth) part.textContent = "";
  if (byId("line-talk")) talk(inHand);
}

function hold(key, to, about) {
  [held, goal, asked, heldAs] = [key, to, about, key && stateOf(key)];
  draw();
}

// A move that costs waits for its button. The game master's other moves are made at once.
function settle() {
  const piece = pieceFor(held);
  if (goal === undefined || !isFree() || reachOf(piece)?.paces.length) return;
  byId(piece.dataset.who ? "line-put" : "line-put-place").click();
}

document.addEventListener("pointerdown", ({ target, clientX, button }) => {
  const piece = target.closest("#line .mine");
  drag = piece && !button ? { key: keyOf(piece), from: clientX, moved: false } : undefined;
});

document.addEventListener("pointermove", ({ clientX, buttons }) => {
  if (!drag || !buttons || !byId("line") || !(drag.moved ||= Math.abs(clientX - drag.from) > DRAG_PX)) return;
  hold(drag.key, scale().under(clientX));
});

document.addEventListener("pointerup", () => {
  if (!drag?.moved) return void (drag = undefined);
  // The click that ends a drag is no tap.
  setTimeout(() => {
    drag = undefined;
    draw();
    if (held) settle();
  });
});

document.addEventListener("pointercancel", () => {
  if (drag?.moved) hold();
  drag = undefined;
});

document.addEventListener("click", ({ target, clientX }) => {
  if (drag || !byId("line-talk") || !target.closest(".line-field")) return;
  const piece = target.closest(".line-token, .line-place");
  const mover = isFree() ? held : all(".mine").map(keyOf)[0];
  const isGoal = piece && !piece.dataset.who && pieceFor(mover)?.dataset.who;
  if (piece?.matches(".mine") && !isGoal) return hold(keyOf(piece) === held ? undefined : keyOf(piece));
  if (!mover) return hold(undefined, undefined, piece && keyOf(piece));
  hold(mover, piece ? Number(piece.dataset.at) : scale().under(clientX), piece && !isFree() ? keyOf(piece) : undefined);
  settle();
});

document.addEventListener("keydown", (event) => {
  const { target, key, shiftKey } = event;
  if (key === "Escape" && (held || asked)) return hold();
  if (!target.matches("#line .mine") || event.altKey || event.metaKey || event.ctrlKey) return;
  const side = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (side) {
    const { step, snap } = scale();
    hold(keyOf(target), snap(pointOf(target) + side * step * (shiftKey ? 5 : 1)));
  } else if (key === "Enter" && keyOf(target) === held && goal !== undefined) {
    if (target.dataset.who) all(".line-talk button").find(({ hidden }) => !hidden)?.click();
    else settle();
  } else return;
  event.preventDefault();
});

// A token stays at its goal until the page has caught up. It is let go when it has moved, or its turn has passed.
document.addEventListener("table:drawn", () => {
  if (byId("line") && held && !drag && heldAs !== stateOf(held)) hold();
  else draw();
});
addEventListener("resize", draw);
document.fonts.ready.then(draw);
draw();

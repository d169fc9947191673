// Keeps the page as the server has it, without touching what the reader is in the middle of.

import { warn } from "./notices.js";

const live = document.getElementById("live");
const lost = document.getElementById("lost");
const RETRY_MS = 1500;
let stream, retry, fetching, outdated, shown;

export function isEdited(control) {
  if (control.matches("[type=checkbox], [type=radio]")) return control.checked !== control.defaultChecked;
  if (!control.matches("select")) return control.value !== control.defaultValue;
  return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
}

const THE_READERS_OWN = {
  beforeNodeMorphed: (node) =>
    !node.matches?.("[data-odds], [data-lab-slot], .saved") && !(node.matches?.("input, textarea, select") && isEdited(node)),
  beforeNodeRemoved: (node) => !node.matches?.(".field-error:not(:empty)"),
  beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details")),
};

export function morph(target, html) {
  const writing = document.activeElement;
  const { value, selectionStart } = writing;
  Idiomorph.morph(target, html, { morphStyle: "innerHTML", callbacks: THE_READERS_OWN });
  if (selectionStart == null || writing.value === value) return;
  // Someone else has changed the text. The caret stays with the words before it, or else with those after.
  const before = value.slice(0, selectionStart);
  const moved = writing.value.lastIndexOf(before.slice(-30), selectionStart + Math.abs(writing.value.length - value.length));
  const caret = writing.value.startsWith(before) ? selectionStart
    : moved >= 0 ? moved + before.slice(-30).length
    : Math.max(0, writing.value.length - (value.length - selectionStart));
  writing.setSelectionRange(caret, caret);
}

// A field goes with the thing that it belongs to. What was typed in it is told, as it can no longer be saved.
function morphPage(html) {
  const edited = [...live.querySelectorAll("[data-edit] [data-expected]")].filter(isEdited);
  const told = edited.map((control) => [
    control.closest("[data-thing]")?.dataset.thing,
    control.labels[0]?.textContent.trim(),
    control.selectedOptions?.[0].text ?? (control.type === "checkbox" ? "" : control.value),
  ].filter(Boolean).join(", "));
  morph(live, html);
  const gone = told.filter((_, place) => !edited[place].isConnected);
  if (gone.length) warn(`${lost.dataset.gone} ${gone.join("; ")}`);
}

export async function refresh() {
  if (!live) return;
  outdated = true;
  if (fetching) return;
  fetching = true;
  try {
    while (outdated) {
      outdated = false;
      await draw();
    }
  } catch {
    reconnectSoon();
  } finally {
    fetching = false;
  }
}

async function draw() {
  const address = new URL(location);
  address.searchParams.set("fragment", "1");
  const response = await fetch(address, { signal: AbortSignal.timeout(15000) });
  // The seat was revoked, the campaign closed, or the character removed.
  if (response.redirected || [401, 403, 404, 409].includes(response.status)) return location.assign("/");
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  if (stream?.readyState === EventSource.OPEN) lost.hidden = true;
  // What was asked for before an edit was saved would put the old text back.
  if (html === shown || (outdated && document.activeElement.closest("[data-edit]"))) return;
  morphPage((shown = html));
  document.dispatchEvent(new CustomEvent("table:drawn", { detail: live }));
}

export function redraw() {
  shown = null;
  return refresh();
}

function reconnectSoon() {
  lost.hidden = false;
  stream?.close();
  clearTimeout(retry);
  retry = setTimeout(connect, RETRY_MS);
}

// A browser has only six connections to a server, so a tab that is out of sight gives its own up.
function connect() {
  clearTimeout(retry);
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource("/live");
  stream.addEventListener("changed", refresh);
  stream.addEventListener("error", () => {
    const refused = stream.readyState === EventSource.CLOSED;
    reconnectSoon();
    if (refused) refresh();
  });
}

if (live) {
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", reconnectSoon);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", () => stream?.close());
  connect();
}

// Keeps the page as the server has it, and says so when contact is lost.

import { isEdited, morph } from "../morph.js";
import { warn } from "../notices.js";

const live = document.getElementById("live");
const lost = document.getElementById("lost");
const RETRY_MS = 1500;
// The server speaks every 20 seconds, so this is two words missed.
const SILENCE_MS = 45_000;
const otherTabs = new BroadcastChannel("live");
let drawnAddress = location.href;
let stream, retry, silence, fetching, outdated, shown;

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

// Nothing typed for one character may carry over to another, and another screen is drawn afresh.
function leave() {
  if (new URL(drawnAddress).pathname !== location.pathname) {
    live.replaceChildren();
    scrollTo(0, 0);
  } else if (new URL(drawnAddress).search !== location.search) {
    for (const form of live.querySelectorAll("[data-edit]")) form.remove();
    document.getElementById("stage")?.scrollIntoView({ block: "nearest" });
    document.getElementById("stage")?.scrollTo(0, 0);
  }
  drawnAddress = location.href;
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
  const asked = location.href;
  const address = new URL(asked);
  address.searchParams.set("fragment", "1");
  const response = await fetch(address, { signal: AbortSignal.timeout(15000) });
  // The seat was revoked, the campaign closed, or the character removed.
  if (response.redirected || [401, 403, 404, 409].includes(response.status)) return location.assign("/");
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  if (stream?.readyState === EventSource.OPEN) lost.hidden = true;
  // What was asked for before an edit was saved would put the old text back.
  if (html === shown || (outdated && document.activeElement.closest("[data-edit]"))) return;
  if (asked !== location.href) return;
  if (asked !== drawnAddress) leave();
  morphPage((shown = html));
  document.dispatchEvent(new CustomEvent("table:drawn", { detail: live }));
}

export function goTo(address) {
  if (address !== location.href) history.pushState(null, "", address);
  redraw();
}

export function redraw() {
  shown = null;
  return refresh();
}

function reconnectSoon() {
  lost.hidden = false;
  disconnect();
  retry = setTimeout(connect, RETRY_MS);
}

function heard() {
  clearTimeout(silence);
  silence = setTimeout(reconnectSoon, SILENCE_MS);
}

function disconnect() {
  clearTimeout(retry);
  clearTimeout(silence);
  stream?.close();
}

function connect() {
  disconnect();
  otherTabs.postMessage("connecting");
  stream = new EventSource("/live");
  heard();
  stream.addEventListener("alive", heard);
  stream.addEventListener("changed", heard);
  stream.addEventListener("changed", refresh);
  stream.addEventListener("error", () => {
    const refused = stream.readyState === EventSource.CLOSED;
    reconnectSoon();
    if (refused) refresh();
  });
}

if (live) {
  // A tab out of sight stays in touch, to call its reader. It gives way to another, as a browser has only six connections.
  otherTabs.addEventListener("message", () => document.hidden && disconnect());
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("popstate", redraw);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-in-place]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    link.closest("dialog")?.close();
    goTo(link.href);
  });
  addEventListener("online", connect);
  addEventListener("offline", reconnectSoon);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", disconnect);
  connect();
}

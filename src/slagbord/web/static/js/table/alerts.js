// Calls a player who looks away: by sound, vibration and the tab's title. Also tells the news in passing.

import { showResult } from "./result.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;
let audio, calls, news;

const isMuted = () => localStorage.getItem("alerts") === "off";

// A browser lets a page sound only after its reader has touched it.
function allowSound() {
  audio ??= window.AudioContext && new AudioContext();
  if (audio?.state !== "running") audio?.resume();
}

function chime() {
  if (audio?.state !== "running") return;
  NOTES_HZ.forEach((frequency, place) => {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  });
}

// What the player has just caused with a tap needs no announcing.
const isOwnDoing = () => document.body.matches(".settling");

export function callPlayer() {
  if (isMuted() || isOwnDoing()) return;
  chime();
  if (audio) navigator.vibrate?.([150, 80, 150]);
}

function call() {
  const strip = document.getElementById("own-strip").dataset;
  const [earlier, now] = [calls, strip.calls.split(" ").filter(Boolean)];
  calls = now;
  document.title = strip.title;
  if (earlier && !now.every((each) => earlier.includes(each))) callPlayer();
}

function tellNews() {
  const entry = document.querySelector("#news > li");
  const earlier = news;
  // A search, or an older page of the log, does not lead with the newest entry.
  if (!entry && location.search) return;
  news = document.querySelector("#news > li, .log > li")?.id ?? "";
  if (!entry || earlier === undefined || earlier === news || isOwnDoing() || document.querySelector("dialog[open]")) return;
  showResult(entry.outerHTML);
}

function drawn() {
  for (const box of document.querySelectorAll("[data-alerts]")) box.checked = !isMuted();
  call();
  tellNews();
}

document.addEventListener("click", allowSound);
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-alerts]")) return;
  localStorage.setItem("alerts", target.checked ? "on" : "off");
  if (target.checked) chime();
});
document.addEventListener("table:drawn", drawn);
drawn();

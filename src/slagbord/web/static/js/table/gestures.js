// Taps and forms, the dialog that they open, and the questions that open it by themselves.

import { patch, save } from "./edits.js";
import { morph } from "../morph.js";
import { refresh } from "./live.js";
import { clearProblems, confirmDone, showProblem } from "../notices.js";
import { act, ask, fieldsOf } from "../requests.js";
import { showResult } from "./result.js";
import "./text_files.js";

const DOUBLE_TAP_MS = 400;
const dialog = document.getElementById("dialog");
const content = dialog.firstElementChild;
// A question that was put aside stays aside from page to page, until a reload.
const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
const questionsShown = new Set(reloaded ? [] : JSON.parse(sessionStorage.getItem("questions")));
const weighed = new WeakMap();
let busy = false;
// The dialog that a question about one of its fields has replaced, with all that was typed in it.
let behind = null;

const rollsOwnDice = () => localStorage.getItem("dice") === "physical";

function valuesOf(button) {
  const values = Object.entries(JSON.parse(button.dataset.values ?? "{}"));
  return new URLSearchParams(values.flatMap(([name, value]) => [value ?? []].flat().map((each) => [name, each])));
}

// The second tap of a double tap must not land on the same button, nor on what has taken its place.
async function once(gesture) {
  if (busy) return;
  busy = true;
  document.body.classList.add("settling");
  const calm = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  try {
    await gesture();
  } finally {
    busy = false;
    await calm;
    if (!busy) document.body.classList.remove("settling");
    dropAnswered();
    followQuestions();
  }
}

function show(html, source) {
  const earlier = content.contains(source) && (content.querySelector("[data-missing]") ? behind : [...content.children]);
  content.innerHTML = html;
  behind = (content.querySelector("[data-missing]") && earlier) || null;
  if (!behind) content.querySelector("[data-back]")?.remove();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  questionsShown.add(content.querySelector("[data-asks]")?.dataset.asks);
  document.dispatchEvent(new CustomEvent("table:drawn", { detail: content }));
  (content.querySelector("[autofocus]") ?? content.querySelector("h2")).focus({ preventScroll: true });
}

function goBack() {
  content.replaceChildren(...behind);
  behind = null;
  content.querySelector("h2").focus({ preventScroll: true });
}

function follow(reply, source) {
  if (!reply) return;
  const form = source?.closest("form");
  // A refusal of another field than the one that was asked for can only be mended in the dialog behind.
  if (reply.problem && behind && form?.dataset.missing && reply.field !== form.dataset.missing) {
    goBack();
    return showProblem(content.querySelector(`form[data-send="${form.dataset.send}"]`), reply);
  }
  if (reply.problem) return showProblem(source === form ? form : null, reply);
  if (reply.go) return location.assign(reply.go);
  if (source === form && form) {
    clearProblems(form);
    if (!dialog.contains(form) && !("keep" in form.dataset)) form.reset();
  }
  if (reply.dialog) return show(reply.dialog, source);
  if (dialog.contains(source)) dialog.close();
  if (reply.result) showResult(reply.result);
  if (reply.done) confirmDone(reply.done);
}

async function post(url, fields, source) {
  if (rollsOwnDice()) fields.set("roll.physical", "on");
  const reply = await act(url, fields);
  follow(reply, source);
  if (!reply?.go) refresh();
}

const open = async (url, source) => follow(await ask(url), source);

async function weigh(slot) {
  const body = fieldsOf([slot.closest("form")]);
  if (weighed.get(slot) === String(body)) return;
  weighed.set(slot, String(body));
  const reply = await ask(slot.dataset.odds, { method: "POST", body });
  if (!reply || weighed.get(slot) !== String(body)) return;
  morph(slot, reply.odds);
  slot.closest("form").querySelector(".glance")?.replaceChildren(slot.querySelector("template")?.content.cloneNode(true) ?? "");
}

function followQuestions() {
  if (busy) return;
  const waiting = [...document.querySelectorAll("[data-question]")];
  if (dialog.open || document.activeElement.matches("textarea, input[type=text]")) return;
  const next = waiting.find(({ dataset }) => "arrives" in dataset && !questionsShown.has(dataset.question));
  if (!next) return;
  questionsShown.add(next.dataset.question);
  once(() => open(`/table/questions/${next.dataset.question}`));
}

// A question that someone else has answered or cancelled leaves the screen.
function dropAnswered() {
  const asked = dialog.open && content.querySelector("[data-asks]");
  if (!asked || busy) return;
  if (document.querySelector(`[data-question="${asked.dataset.asks}"]`)) asked.dataset.listed = "";
  else if (!("listed" in asked.dataset)) return;
  else if (asked.dataset.then) once(() => open(asked.dataset.then, asked));
  else dialog.close();
}

function drawn(root) {
  for (const box of document.querySelectorAll("[data-physical]")) box.checked = rollsOwnDice();
  for (const time of root.querySelectorAll("time[datetime]")) {
    const { lang } = document.documentElement;
    time.textContent = new Date(time.dateTime).toLocaleTimeString(lang === "en" ? [] : lang, { timeStyle: "short" });
  }
  for (const slot of document.querySelectorAll("[data-odds]")) {
    if (root !== content) weighed.delete(slot);
    if (slot.closest("dialog")?.open !== false) weigh(slot);
  }
  dropAnswered();
  followQuestions();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { post: url, open: page, patch: body } = button.dataset;
  if (url) once(() => post(url, valuesOf(button), button));
  else if (page) once(() => open(`${page}?${valuesOf(button)}`, button));
  else if (body) once(async () => follow(await patch(JSON.parse(body)), button) ?? refresh());
  else if ("back" in button.dataset) goBack();
  else if ("print" in button.dataset) print();
  else if (button.dataset.checkAll) {
    for (const box of button.form.querySelectorAll(`[name="${button.dataset.checkAll}"]`)) box.checked = true;
    button.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.dataset.edit) once(() => save(form));
  else once(() => post(form.dataset.send, fieldsOf([form], event.submitter), form));
});

let typing;
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-physical]")) {
    localStorage.setItem("dice", target.checked ? "physical" : "digital");
    for (const box of document.querySelectorAll("[data-physical]")) box.checked = target.checked;
  } else if (target.matches("[data-filter]")) {
    for (const each of document.querySelectorAll(target.dataset.filter)) {
      each.hidden = !each.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
    }
  } else if (target.form?.querySelector("[data-odds]")) {
    clearTimeout(typing);
    typing = setTimeout(weigh, 80, target.form.querySelector("[data-odds]"));
  }
});

addEventListener("pagehide", () => sessionStorage.setItem("questions", JSON.stringify([...questionsShown].slice(-20))));
dialog.addEventListener("close", followQuestions);
document.addEventListener("table:drawn", ({ detail }) => drawn(detail));
drawn(document);

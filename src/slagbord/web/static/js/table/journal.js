// The editor of a journal's page: its pictures, its links, and the text that it began from.

import { warn } from "../notices.js";
import { sendPicture } from "./pictures.js";

const byId = (id) => document.getElementById(id);
const pictures = () => byId("page-pictures").value.split(" ").filter(Boolean);
const PLACED = /!\[([^[\]\n]*)\]\((\d+)\)/g;

function write(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

function insert(words) {
  const text = byId("page-text");
  text.setRangeText(words, text.selectionStart, text.selectionEnd, "end");
  text.dispatchEvent(new Event("input", { bubbles: true }));
  text.focus();
}

function drawThumbnails() {
  const list = byId("thumbnails");
  if (!list || list.dataset.drawn === String(pictures())) return;
  list.dataset.drawn = pictures();
  list.replaceChildren(...pictures().map((id) => {
    const item = byId("thumbnail").content.firstElementChild.cloneNode(true);
    item.querySelector("img").src = `/pictures/${id}`;
    return item;
  }));
}

// The text places a picture by its number, so those after a removed one get new numbers.
function drop(number) {
  const renumbered = (whole, words, placed) => (placed < number ? whole : placed > number ? `![${words}](${placed - 1})` : "");
  write(byId("page-text"), byId("page-text").value.replace(PLACED, renumbered));
  write(byId("page-pictures"), pictures().filter((_, place) => place + 1 !== number).join(" "));
}

function setBusy(busy) {
  const label = byId("add-picture").querySelector("span");
  label.dataset.idle ??= label.textContent;
  label.textContent = busy ? label.dataset.busy : label.dataset.idle;
  byId("add-picture").disabled = byId("save-page").disabled = busy;
}

async function add(files) {
  const { most, tooMany } = byId("page-pictures").dataset;
  if (pictures().length + files.length > Number(most)) return warn(tooMany);
  setBusy(true);
  for (const file of files) {
    const id = await sendPicture(byId("page-files"), file);
    if (id) write(byId("page-pictures"), [...new Set([...pictures(), id])].join(" "));
  }
  setBusy(false);
}

function drawn() {
  drawThumbnails();
  // A list that is drawn anew shows all its pages again.
  if (byId("page-filter")?.value) write(byId("page-filter"), byId("page-filter").value);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#page-editor button");
  const number = button && [...byId("thumbnails").children].indexOf(button.parentElement) + 1;
  if (button?.id === "add-picture") byId("page-files").click();
  else if (number && "drop" in button.dataset) drop(number);
  else if (number) insert(`\n![](${number})\n`);
  else if (button?.dataset.then) setTimeout(() => location.assign(button.dataset.then));
});
document.addEventListener("change", ({ target }) => {
  if (target.id === "page-files") add([...target.files]);
  else if (target.id === "page-link" && target.value) insert(`[[${target.value}]]`);
  else return;
  target.value = "";
});
document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  if (!byId("page-editor") || !files.length || types.includes("text/plain")) return;
  event.preventDefault();
  add([...files]);
});
document.addEventListener("input", ({ target }) => target.id === "page-pictures" && drawThumbnails());
byId("page-editor")?.addEventListener("formdata", ({ formData }) => formData.set("expected", byId("page-text").dataset.expected));
document.addEventListener("table:drawn", drawn);
drawn();

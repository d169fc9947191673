// What happens round an update from the server: folds stay open, errors are shown, sheets slide in.

const trouble = document.getElementById("trouble");
let openFolds = [];

function report(text) {
  trouble.textContent = text;
  trouble.showPopover();
}

function markErrors() {
  for (const control of document.querySelectorAll("[aria-describedby^='error-']")) {
    const wrong = document.getElementById(control.getAttribute("aria-describedby")).textContent !== "";
    control.setAttribute("aria-invalid", wrong);
    if (wrong) control.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("htmx:beforeSwap", () => {
  openFolds = [...document.querySelectorAll("details[id][open]")].map((fold) => fold.id);
});

// Before htmx gives the focus back, which may lie inside a fold.
document.addEventListener("htmx:oobAfterSwap", () => {
  for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  trouble.hidePopover();
  markErrors();
  if (detail.requestConfig.triggeringEvent?.type !== "submit") return;
  const sheet = detail.target.closest("dialog");
  if (detail.xhr.getResponseHeader("HX-Reswap") === "none") {
    document.querySelector("[aria-invalid='true']")?.focus();
  } else if (sheet) {
    if (!sheet.open) sheet.showModal();
    sheet.scrollTop = 0;
  }
});

document.addEventListener("htmx:sendError", () => report(trouble.dataset.offline));
document.addEventListener("htmx:responseError", ({ detail }) => report(detail.xhr.responseText));
markErrors();

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// The search follows the typing. If the server cannot be reached, the form's own button tells of that.
const words = document.getElementById("q");
let typing;

async function search() {
  const q = words.value;
  history.replaceState(null, "", q ? `?${new URLSearchParams({ q })}` : location.pathname);
  const response = await fetch(`${words.form.action}?${new URLSearchParams({ q })}`).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (q !== words.value) return;
  document.getElementById("found").replaceWith(page.getElementById("found"));
  scrollTo(0, 0);
}

words?.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, 200);
});
// On a slow line, words can be typed before this script has come.
if (words && words.value !== words.defaultValue) search();

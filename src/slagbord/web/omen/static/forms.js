// Buttons that fill in their form, and those that reorder the fighters.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-preset], [data-earlier]");
  if (!button) return;
  const { elements } = button.form;
  if (button.dataset.preset) {
    for (const [name, value] of Object.entries(JSON.parse(button.dataset.preset))) elements.namedItem(name).value = value;
  } else {
    const row = button.closest("li");
    if (row.previousElementSibling) row.after(row.previousElementSibling);
    elements.namedItem("shuffle").checked = false;
  }
  button.dispatchEvent(new Event("input", { bubbles: true }));
});

// Holds back a tap on a button until the page's scripts have come, so that a slow network does not lose it.
{
  let held;
  const hold = (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    held ??= button;
  };

  addEventListener("click", hold, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    held?.click();
  });
}

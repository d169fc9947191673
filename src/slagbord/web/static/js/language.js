// The choice is kept in a cookie, so that it goes with every request that this browser makes.
const YEAR = 365 * 24 * 60 * 60;

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-language]")) return;
  document.cookie = `slagbord-language=${target.value}; path=/; max-age=${YEAR}; samesite=lax`;
  location.reload();
});

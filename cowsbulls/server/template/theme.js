// The theme, before the first paint: the saved one, else the address's, else the system's.
{
  const themes = [new URLSearchParams(location.search).get("theme")];
  try {
    themes.unshift(JSON.parse(localStorage.getItem(document.currentScript.dataset.key)).theme);
  } catch {
    // Nothing is saved, or nothing readable.
  }
  const theme = themes.find((each) => each === "dark" || each === "light");
  if (theme) document.documentElement.dataset.cbTheme = theme;
}

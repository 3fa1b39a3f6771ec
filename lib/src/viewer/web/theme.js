// The light and the dark theme. Their colours are CSS variables that come from display/style.hpp.

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} name */
export function colourOf(name) {
  const colour = colours.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  colours.set(name, colour);
  return colour;
}

export const isDark = () => document.documentElement.dataset.theme === "dark";

/** @param {boolean} dark */
export function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  colours.clear();
}

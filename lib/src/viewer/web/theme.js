// The light and the dark theme. Their colours are CSS variables that come from display/style.hpp.

/** @type {Map<string, string>} */
const colours = new Map();

/**
 * A value of a colour column, as "#rrggbb". It is empty if the agent has no colour of its own.
 * @param {number} stored
 */
export const colourText = (stored) => (stored ? `#${stored.toString(16).slice(-6)}` : "");

/** @param {string} name One of the theme's, or "#rrggbb". */
export function colourOf(name) {
  if (name.startsWith("#")) return name;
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

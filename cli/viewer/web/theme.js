// Light or dark, and the colours that go with each. They come from footage/look.hpp.

/** @type {Map<string, string>} */
const inks = new Map();

/** @param {string} name */
export function ink(name) {
  const colour = inks.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  inks.set(name, colour);
  return colour;
}

export const isDark = () => document.documentElement.dataset.theme === "dark";

/** @param {boolean} dark */
export function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  inks.clear();
}

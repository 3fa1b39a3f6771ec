// The list under a live map. Each order has a line, which is rewritten as more becomes known of it.
import { element, make } from "viewer/dom.js";

const MOST_LINES = 30;

export class ReplyLine {
  #text = make("span");
  #extra = make("span");
  #item = make("li", this.#text, " ", this.#extra);

  /**
   * Rewrites the line and moves it to the top.
   * @param {string} text
   * @param {boolean} isBad
   */
  say(text, isBad = false) {
    const list = element("reply");
    this.amend(text);
    this.#item.classList.toggle("bad", isBad);
    list.querySelector(".hint")?.remove();
    list.prepend(this.#item);
    list.children[MOST_LINES]?.remove();
    list.scrollTop = 0;
  }

  /** @param {string} text Rewrites the line where it is. */
  amend(text) {
    this.#text.textContent = text;
  }

  /** @param {string} text Advice, which goes when the next line comes. */
  hint(text) {
    this.say(text);
    this.#item.className = "hint";
  }

  /** @param {...(Node | string)} parts They stay after the text when that is rewritten. */
  offer(...parts) {
    this.#extra.replaceChildren(...parts);
  }
}

import { make } from "../../replay/assets/dom.js";

/** @import { Entry } from "./types.js" */

/** Offers names for the word at the caret. One list serves every box. */
export class Completion {
  #list = make("ul", { id: "completions", role: "listbox", ariaLabel: "Names", hidden: true });
  /** @type {{box: HTMLTextAreaElement, start: number, end: number, entries: Entry[], chosen: number} | undefined} */
  #open;

  constructor() {
    document.body.append(this.#list);
    // A click must not take the focus from the box.
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * @param {HTMLTextAreaElement} box
   * @param {Entry[]} names
   * @param {boolean} isAsked if set, it opens even where no word has been begun
   */
  offer(box, names, isAsked) {
    const caret = box.selectionEnd;
    const typed = (/[A-Za-z_]\w*$/.exec(box.value.slice(0, caret))?.[0] ?? "").toLowerCase();
    const rank = (/** @type {Entry} */ entry) => Number(entry.name !== typed) + Number(!entry.name.startsWith(typed));
    const entries = names.filter((entry) => entry.name.includes(typed)).sort((a, b) => rank(a) - rank(b));
    this.close();
    if (entries.length === 0 || (!isAsked && (typed === "" || (entries.length === 1 && entries[0].name === typed)))) return;
    const rest = /^\w*/.exec(box.value.slice(caret))?.[0] ?? "";
    this.#open = { box, start: caret - typed.length, end: caret + (typed ? rest.length : 0), entries, chosen: 0 };
    this.#list.replaceChildren(
      ...entries.map(({ name, about }, index) =>
        make("li", { id: `completion-${index}`, role: "option", title: about, onclick: () => this.#accept(index) },
          make("code", {}, name), make("span", { className: "muted" }, about))),
    );
    this.#list.hidden = false;
    const { left, top, bottom } = box.getBoundingClientRect();
    const height = this.#list.offsetHeight;
    this.#list.style.left = `${Math.max(0, Math.min(left - 8, innerWidth - this.#list.offsetWidth))}px`;
    this.#list.style.top = `${bottom + 8 + height > innerHeight ? top - 8 - height : bottom + 8}px`;
    box.setAttribute("aria-controls", this.#list.id);
    this.#choose(0);
  }

  close() {
    this.#open?.box.removeAttribute("aria-activedescendant");
    this.#open = undefined;
    this.#list.hidden = true;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was the list's
   */
  takes(event) {
    if (!this.#open || event.altKey || event.ctrlKey || event.metaKey) return false;
    const { chosen, entries } = this.#open;
    if (event.key === "ArrowDown") this.#choose((chosen + 1) % entries.length);
    else if (event.key === "ArrowUp") this.#choose((chosen + entries.length - 1) % entries.length);
    else if (event.key === "Enter") this.#accept(chosen);
    else if (event.key === "Escape") this.close();
    else return false;
    return true;
  }

  /** @param {number} index */
  #choose(index) {
    if (!this.#open) return;
    this.#open.chosen = index;
    [...this.#list.children].forEach((item, i) => (item.ariaSelected = String(i === index)));
    this.#list.children[index].scrollIntoView({ block: "nearest" });
    this.#open.box.setAttribute("aria-activedescendant", `completion-${index}`);
  }

  /** @param {number} index */
  #accept(index) {
    if (!this.#open) return;
    const { box, start, end, entries } = this.#open;
    box.setRangeText(entries[index].name, start, end, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
    this.close();
  }
}

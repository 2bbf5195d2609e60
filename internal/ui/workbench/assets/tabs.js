import { byId } from "../../replay/assets/dom.js";

/**
 * Makes the tabs work by mouse and by arrow keys.
 * @param {(id: string) => void} onOpen
 * @returns {(id: string) => void} opens the tab of a panel
 */
export function setUpTabs(onOpen) {
  const tabs = [...document.querySelectorAll("button")].filter((button) => button.role === "tab" && button.closest("#editors"));
  const panelOf = (/** @type {HTMLElement} */ tab) => tab.getAttribute("aria-controls") ?? "";
  const open = (/** @type {string} */ id) => {
    for (const tab of tabs) {
      const isOpen = panelOf(tab) === id;
      Object.assign(tab, { ariaSelected: String(isOpen), tabIndex: isOpen ? 0 : -1 });
      byId(panelOf(tab)).hidden = !isOpen;
    }
    onOpen(id);
  };
  tabs.forEach((tab) => {
    tab.addEventListener("click", () => open(panelOf(tab)));
    tab.addEventListener("keydown", (event) => {
      const shown = tabs.filter(({ hidden }) => !hidden);
      const step = { ArrowRight: 1, ArrowLeft: shown.length - 1 }[event.key];
      if (!step) return;
      const next = shown[(shown.indexOf(tab) + step) % shown.length];
      open(panelOf(next));
      next.focus();
    });
  });
  return open;
}

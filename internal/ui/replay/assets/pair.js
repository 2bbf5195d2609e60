// Starts the two replays on the page that genie compare writes.
import { byId, make } from "./dom.js";
import { mountReplay } from "./viewer.js";

const bytes = Uint8Array.from(atob(byId("data").textContent ?? ""), (letter) => letter.charCodeAt(0));
/** @type {{views: import("./trace.js").View[], tick: number, npc: number | null}} */
const { views, tick, npc } = JSON.parse(new TextDecoder().decode(bytes));

const back = make("button", { type: "button" }, `Go to the first difference, at tick ${tick}`);
const sides = ["Before", "After"].map((name) => {
  const box = make("div", { className: "rp-box" });
  return { root: make("div", { className: "rp-side", role: "group", ariaLabel: name }, make("h3", {}, name), box), replay: mountReplay(box) };
});
byId("stage").replaceChildren(back, make("div", { className: "rp-pair" }, ...sides.map((side) => side.root)));

function open() {
  sides.forEach(({ replay }, side) => replay.load(views[side], { tick, npc: npc ?? undefined, play: false }));
  // The end of a long path is what differs, so it is scrolled into its panel.
  for (const panel of document.querySelectorAll(".rp-explanation")) {
    const action = panel.querySelector(".rp-action");
    if (action) panel.scrollTop += action.getBoundingClientRect().bottom + 8 - panel.getBoundingClientRect().bottom;
  }
}

back.onclick = open;
open();
sides[0].replay.link(sides[1].replay);

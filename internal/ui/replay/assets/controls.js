import { make } from "./dom.js";

const speeds = [0.25, 0.5, 1, 2, 4, 8];

/** @param {string} kind @param {string} name @param {string} key @param {string} text */
const button = (kind, name, key, text = "") => make("button", { type: "button", class: "rp-" + kind, "aria-label": name, title: `${name} (${key})` }, text);

/** Builds the viewer's elements, with no behaviour. */
export function buildControls() {
  const parts = {
    heading: make("div", { class: "rp-heading" }),
    legend: make("div", { class: "rp-legend" }),
    map: make("canvas", { class: "rp-map", tabindex: "0", role: "application", "aria-label": "The level. Space plays, the left and right arrows step, and up and down pick an NPC." }),
    zoomOut: button("zoom", "Zoom out", "-", "−"),
    zoomIn: button("zoom", "Zoom in", "+", "+"),
    swap: make("button", { type: "button", class: "rp-swap", title: "Swap the map and the web of ties (W)" }),
    stage: make("div", { class: "rp-stage" }),
    daytime: make("div", { class: "rp-daytime" }),
    roster: make("div", { class: "rp-roster" }),
    explanation: make("div", { class: "rp-explanation", tabindex: "0", role: "region", "aria-label": "Explanation" }),
    close: button("close", "Close the explanation", "Esc", "×"),
    play: button("play primary", "Play", "Space"),
    back: button("back", "Step back", "←"),
    forward: button("forward", "Step forward", "→"),
    timeline: make("canvas", { "aria-hidden": "true" }),
    scrubber: make("input", { type: "range", min: "0", max: "0", "aria-label": "Tick" }),
    clock: make("span", { class: "rp-clock" }),
    speed: make("select", { "aria-label": "Speed" }, ...speeds.map((speed) => new Option(speed + "×", String(speed), false, speed === 1))),
    picker: make("select", { class: "rp-picker", "aria-label": "NPC" }),
  };
  parts.stage.append(parts.map, parts.daytime, make("div", { class: "rp-zooms" }, parts.zoomOut, parts.zoomIn));
  const root = make("div", { class: "genie-replay", tabindex: "-1" }, make("div", { class: "rp-layout" },
    make("div", { class: "rp-top" }, parts.heading, parts.swap),
    parts.stage,
    make("div", { class: "rp-details" }, parts.roster, parts.explanation, parts.close),
    parts.legend,
    make("div", { class: "rp-controls" }, parts.play, parts.back, parts.forward,
      make("div", { class: "rp-timeline" }, parts.timeline, parts.scrubber), parts.clock, parts.speed, parts.picker)));
  return { root, ...parts };
}

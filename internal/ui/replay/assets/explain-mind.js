// An NPC's needs, emotions, genes and relationships, worded as explain_mind.go does.
import { make } from "./dom.js";
import { formatNumber, pair, section, span, withBar } from "./explain-rows.js";
import { mutualTies, relationshipsOf } from "./ties.js";
import { NEUTRAL_OPINION, at, dominantAt, nameOf } from "./trace.js";

/** @import { NPC, View } from "./trace.js" */

/** @param {View} view @param {NPC} npc @param {number} decided the tick of its last decision */
export const needs = (view, npc, decided) =>
  section("needs", "Needs", (view.needs ?? []).map((name) => {
    const level = at(npc.senses[view.senses.indexOf(name)], decided) / 1000;
    return withBar(pair(name, formatNumber(level)), "var(--muted)", level);
  }));

/** @param {View} view @param {NPC} npc @param {number} tick */
export function feelings(view, npc, tick) {
  const dominant = dominantAt(view, npc, tick), dyad = view.states[at(npc.dyad, tick)];
  const levels = (npc.feelings ?? []).map((track) => at(track, tick) / 100);
  const isSigned = view.chronicle || levels.some((level) => level < 0); // a social mind's run from -1, so 0 is in the middle
  const share = (/** @type {number} */ level) => (isSigned ? (level + 1) / 2 : level);
  const rows = levels.map((level, i) => {
    const name = view.feelings?.[i] ?? "";
    return withBar(pair(name, formatNumber(level), name === dominant ? "rp-read" : ""), view.colours[name], share(level), share(0));
  });
  return section("feelings", `Emotions now: ${dominant || "calm"}`, dyad && rows.length > 0 ? [...rows, pair("dyad", dyad, "rp-read rp-dyad")] : rows);
}

/** @param {View} view @param {NPC} npc @param {boolean} areFeelingsShown */
export function genes(view, npc, areFeelingsShown) {
  const words = npc.personality?.length ? [make("li", { className: "rp-words" }, `  ${npc.personality.join(", ")}\n`)] : [];
  const title = words.length > 0 || view.signed?.length ? "Personality" : areFeelingsShown ? "Genes" : "Emotions";
  return section("emotions", title, [...words, ...view.emotions.map((name, i) => {
    const gene = npc.genome[i];
    if (!view.signed?.includes(name)) return withBar(pair(name, formatNumber(gene)), view.colours[name], gene);
    const trait = 2 * gene - 1, rounded = (Math.sign(trait) * Math.round(Math.abs(trait) * 100)) / 100; // halves go away from 0, as in Go
    return withBar(pair(name, (rounded > 0 ? "+" : "") + formatNumber(rounded)), view.colours[name], gene, 0.5);
  })]);
}

/** @param {number | null} opinion */
const opinionCell = (opinion) =>
  opinion === null ? span("value", "none") : withBar(span("value", formatNumber(opinion)), opinion < NEUTRAL_OPINION ? "var(--rp-danger)" : "var(--rp-aid)", opinion, NEUTRAL_OPINION);

/** @param {{strength: number} | null} tie */
const strengthCell = (tie) =>
  tie ? withBar(span("value", formatNumber(tie.strength)), tie.strength < 0 ? "var(--rp-cold)" : "var(--rp-warm)", (tie.strength + 1) / 2, 0.5) : span("value", "none");

/** @param {View} view @param {number} slot @param {number} tick */
const ties = (view, slot, tick) =>
  section("ties rp-named", "Ties: its own, theirs", mutualTies(view, slot, tick).map(({ other, own, theirs }) =>
    make("li", {}, "  ", span("name", nameOf(view, other) + (own ? ` (${own.roles.join(", ")})` : "")), " ", strengthCell(own), " ", strengthCell(theirs), "\n")));

/** @param {View} view @param {number} slot @param {number} tick */
export const relationships = (view, slot, tick) => (view.chronicle ? ties : opinions)(view, slot, tick);

/** @param {View} view @param {number} slot @param {number} tick */
const opinions = (view, slot, tick) =>
  section(view.npcs[slot].name ? "ties rp-named" : "ties", "Opinions: its own, theirs", relationshipsOf(view, slot, tick).map(({ other, opinion, theirs }) =>
    make("li", {}, "  ", span("name", nameOf(view, other)), " ", opinionCell(opinion), " ", opinionCell(theirs), "\n")));

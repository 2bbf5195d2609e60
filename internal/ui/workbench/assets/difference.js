import { make } from "../../replay/assets/dom.js";

/** @typedef {{sign: " " | "-" | "+", text: string}} Line */

const contextLines = 2;

/**
 * A line diff, by the longest common subsequence.
 * @param {string} before
 * @param {string} after
 * @returns {Line[]}
 */
function differingLines(before, after) {
  const [old, next] = [before, after].map((text) => text.replace(/\n$/, "").split("\n"));
  // common[i][j] is the length of the longest one of old from i on and next from j on.
  const common = Array.from({ length: old.length + 1 }, () => new Uint16Array(next.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = next.length - 1; j >= 0; j--) common[i][j] = old[i] === next[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  }
  /** @type {Line[]} */
  const lines = [];
  for (let [i, j] = [0, 0]; i < old.length || j < next.length; ) {
    const isGone = j === next.length || (i < old.length && common[i + 1][j] >= common[i][j + 1]);
    const sign = old[i] === next[j] ? " " : isGone ? "-" : "+";
    lines.push({ sign, text: sign === "+" ? next[j] : old[i] });
    if (sign !== "+") i++;
    if (sign !== "-") j++;
  }
  return lines;
}

/**
 * Draws the lines that differ, with a few around them.
 * @param {[label: string, text: string]} before
 * @param {[label: string, text: string]} after
 */
export function drawDifference([oldLabel, oldText], [newLabel, newText]) {
  const lines = differingLines(oldText, newText);
  const isShown = lines.map((_, i) => lines.slice(Math.max(0, i - contextLines), i + contextLines + 1).some(({ sign }) => sign !== " "));
  const rows = lines.flatMap(({ sign, text }, i) => {
    if (isShown[i]) return [make(sign === " " ? "span" : sign === "-" ? "del" : "ins", {}, `${sign} ${text}`)];
    return i === 0 || isShown[i - 1] ? [make("span", { className: "muted" }, "  …")] : [];
  });
  const key = make("div", { className: "key" }, make("del", {}, `- ${oldLabel}`), make("ins", {}, `+ ${newLabel}`));
  return make("div", { className: "difference" }, key, make("pre", { tabIndex: 0 }, ...(isShown.includes(true) ? rows : ["They are the same."])));
}

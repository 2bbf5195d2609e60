// The shapes of what the server sends and takes.

/**
 * @typedef {{above?: string[], beside?: string}} Notes
 * @typedef {{text: string, then?: TreeNode, else?: TreeNode, listed?: boolean, line?: number, key?: Notes, own?: Notes}} TreeNode
 * @typedef {{name: string, line?: number, root: TreeNode}} Subtree
 * @typedef {{root: TreeNode, subtrees: Subtree[]}} Outline
 * @typedef {{under: string, up_to: string, points: string}} Band
 * @typedef {{base: string, events: Record<string, string>, per_second: string, bands: Band[], bar: string[], source?: string}} Scoring
 * @typedef {{base: string, outline?: Outline, text?: string}} TreeDraft
 * @typedef {{trees: Record<string, TreeDraft>, scoring?: Scoring}} Draft
 * @typedef {{name: string, about: string}} Entry
 * @typedef {{name: string, emotions: Entry[], senses: Entry[], actions: Entry[], events: Entry[], styles: Entry[] | null}} Spec
 * @typedef {{file: string, line: number, text: string, is_warning: boolean}} Problem
 * @typedef {{name: string, colour: string}} Emotion
 * @typedef {{title: string, across: string, end: number, lines: {name: string, points: [number, number][]}[]}} Trend
 */

/**
 * @typedef {object} View
 * @property {string} name
 * @property {Spec} spec
 * @property {{name: string, tree: string}[]} classes
 * @property {Record<string, {version: string, text: string, mind?: string, outline?: Outline}>} trees
 * @property {Scoring} scoring
 * @property {string[]} unsaved
 * @property {Problem[]} problems
 * @property {string[]} casts
 * @property {Emotion[]} emotions
 * @property {{population: number, generations: number, replicates: number}} [plan]
 * @property {string} version of all that the experiment was loaded from
 * @property {number} skill
 */

/**
 * @typedef {object} Job
 * @property {string} kind
 * @property {"" | "running" | "finished" | "cancelled" | "failed"} status
 * @property {string} folder
 * @property {number} done
 * @property {number} total
 * @property {string[] | null} sentences
 * @property {Trend[] | null} trends
 */

export {};

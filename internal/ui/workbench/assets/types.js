// The shapes of what the server sends and takes.

/**
 * @typedef {{above?: string[], beside?: string}} Notes
 * @typedef {{text: string, then?: TreeNode, else?: TreeNode, listed?: boolean, line?: number, key?: Notes, own?: Notes}} TreeNode
 * @typedef {{name: string, line?: number, root: TreeNode}} Subtree
 * @typedef {{header?: string[], has_format?: boolean, format?: Notes, root: TreeNode, section?: Notes, subtrees: Subtree[], footer?: string[]}} Outline
 * @typedef {{under: string, up_to: string, points: string}} Band
 * @typedef {{base: string, events: Record<string, string>, per_second: string, bands: Band[], bar: string[], source?: string, is_delegated?: boolean}} Scoring
 * @typedef {{version: string, text: string, mind?: string, outline?: Outline, form?: Value}} TreeView
 * @typedef {{part: string, text: string, is_stale: boolean}} Conflict
 * @typedef {{path: string, from: string, to: string}} SavedFile
 * @typedef {{key?: string, text?: string, items?: Value[], pairs?: Value[]}} Value
 * @typedef {(string | number)[]} Path
 * @typedef {{base: string, form: Value}} Story
 * @typedef {{story: Story, village?: string, villagers?: Value, story_schema: Schema, mind_schema: Schema}} SocietyView
 * @typedef {{name: string, about: string}} Entry
 * @typedef {{name: string, emotions: Entry[], senses: Entry[] | null, actions: Entry[], events: Entry[] | null, styles: Entry[] | null, player_senses?: Entry[], player_actions?: Entry[]}} Spec
 * @typedef {{file: string, line: number, text: string, path?: string[], is_warning: boolean}} Problem
 * @typedef {{can_play: boolean, is_starting: boolean, can_restart: boolean, note: string}} Game
 * @typedef {{episodes: number, planned?: number, metrics: Record<string, number>, intervals: Record<string, number[]>}} Figures planned is set until the last episode
 * @typedef {{name: string, colour: string}} Emotion
 * @typedef {{title: string, across: string, end: number, lines: {name: string, points: [number, number][]}[]}} Trend
 */

/**
 * @typedef {{
 *   description?: string, type?: string | string[], default?: string | number, enum?: string[], enumDescriptions?: string[],
 *   minimum?: number, maximum?: number, items?: Schema, minItems?: number, minProperties?: number, required?: string[],
 *   properties?: Record<string, Schema>, additionalProperties?: Schema | false, propertyNames?: Schema,
 *   "x-order"?: string[], "x-names"?: string[], "x-defines"?: string, "x-form"?: string,
 * }} Schema
 */

/**
 * @typedef {object} View
 * @property {string} name
 * @property {Spec} spec
 * @property {{name: string, tree: string}[]} classes a tree is "" if an outside game decides for the class
 * @property {Record<string, TreeView>} trees
 * @property {Record<string, {text: string, on_disk: string, has_bom: boolean, has_crlf: boolean}>} files
 * @property {string} [player_tree] its path
 * @property {{for: string, metric: string, list: Suggestion[]}} [suggestions]
 * @property {Game} [game] an outside one
 * @property {SocietyView} [society]
 * @property {Scoring} scoring
 * @property {string[]} unsaved
 * @property {string[]} edited the parts of the draft that differ from the disk
 * @property {Conflict[]} conflicts
 * @property {Problem[]} problems
 * @property {string[]} reports
 * @property {string[]} casts
 * @property {Emotion[]} emotions
 * @property {{population: number, generations: number, replicates: number, endings?: string[]}} [plan]
 * @property {string} version of all that the experiment was loaded from
 * @property {number} skill
 * @property {boolean} has_controls
 */

/**
 * @typedef {{
 *   edits: string[], before: number, after: number, change: number, change_interval: number[], variety_before: number, variety_after: number,
 *   player_win_rate_before?: number, player_win_rate_after?: number, texts: Record<string, string>, is_outdated: boolean, is_applied: boolean, refusal: string,
 * }} Suggestion texts holds the trees that it would change, by path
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

// The shapes that only the page uses.

/**
 * @typedef {{text?: string, outline?: Outline, form?: Value} & Partial<Scoring>} Content what a part of the draft holds
 * @typedef {{className: string, tab: string, entry: string[], node: number, control: number}} Place where an edit was made
 * @typedef {{className: string, steps: {holds: boolean}[]}} Explained the decision that the replay explains
 */

/**
 * @typedef {object} Version what a part held at one time
 * @property {string} part
 * @property {string} json its Content, as text so that nothing can change it
 * @property {"edited" | "on disk"} origin
 * @property {number} time
 * @property {TreeView} [read] what the server made of a mind
 */

export {};

// Written by genie export. Export again instead of editing.
//
// NPCs that genie evolved. The module imports nothing, and needs ES2020.
//
//   const mind = new Mind(npcClass, spawn(difficulty, npcClass, seed), seed);
//   const action = mind.decide(senses, time);

/** The kinds of NPC. */
export const CLASSES = [
  "soldier", // soldier: starts with a random weapon, and always carries a knife.
] as const;

/** The exported casts. */
export const DIFFICULTIES = [
  "tuned", // tuned: the experiment's player wins 44%.
] as const;

/** Groups of a class that act alike. {@link archetypes} lists those of a cast. */
export const ARCHETYPES = [
  "soldier_holds_back", // soldier_holds_back: in tuned, holds back, keeps its distance.
  "soldier_presses_the_attack", // soldier_presses_the_attack: in tuned, presses the attack, fights up close.
] as const;

/** The genes, each from 0 (absent) to 1 (strongest). */
export const EMOTIONS = [
  "afraid", // afraid: takes cover, where it is hard to hit but fires slowly.
  "angry", // angry: presses the attack, firing fast and wide until the ammunition is gone.
  "bold", // bold: closes in across open ground, even with a knife.
] as const;

/** The numbers that an NPC perceives. */
export const SENSES = ["sees_player", "alert", "distance", "in_range", "health", "under_fire", "in_cover", "melee", "ammo", "ammo_distance", "weapon_distance", "allies", "losses", "player_health", "player_in_cover", "player_facing", "combat_time", "lost_time", "action_time"] as const;

/** What an NPC can decide to do. */
export const ACTIONS = [
  "idle", // idle: stand still. Duration: 0.1 s. No tree uses it.
  "patrol", // patrol: stroll from place to place in its zone. Duration: 0.1 s.
  "pick_up", // pick_up: fetch the nearest better weapon in sight. Duration: 0.1 s. No tree uses it.
  "resupply", // resupply: go to a container and refill its gun. Duration: 0.1 s. No tree uses it.
  "surrender", // surrender: give up and leave the fight for good, if the player is in sight; otherwise stand still. Duration: 0.1 s. No tree uses it.
  "search", // search: go to where the player last was, then through its zone. Duration: 0.1 s. No tree uses it.
  "attack", // attack: stand and fire, first walking into range if need be. Duration: 0.1 s.
  "press", // press: walk at the player, firing fast and wide. Duration: 0.1 s. No tree uses it.
  "charge", // charge: sprint at the player, firing on the way. Duration: 0.1 s.
  "flank", // flank: run silently to the player's side, firing once there or unwatched. Duration: 0.1 s. No tree uses it.
  "take_cover", // take_cover: run to the nearest cover, crouch, and fire slowly. Duration: 0.1 s.
  "give_ground", // give_ground: back away within its zone, firing. Duration: 0.1 s. No tree uses it.
  "flee", // flee: run out of the player's sight within its zone, and hide. Duration: 0.1 s. No tree uses it.
] as const;

/** What can happen in an NPC's life. */
export const EVENTS = [
  "kill_player", // kill_player: dealt the blow that killed the player. Unit: times.
  "damage", // damage: health taken from the player. Unit: points.
  "hit", // hit: hit the player. Unit: times.
  "flank_hit", // flank_hit: hit the player from outside the player's view. Unit: times.
  "shot", // shot: fired or struck, whether or not it hit. Unit: times.
  "spot_player", // spot_player: caught sight of the player. Unit: times.
  "wounded", // wounded: health lost to the player. Unit: points.
  "death", // death: was killed. Unit: times.
  "surrender", // surrender: gave up. Unit: times.
  "survive", // survive: was still fighting when the episode ended. Unit: times.
  "cover_time", // cover_time: time spent crouched in cover. Unit: s.
  "pick_up", // pick_up: took a better weapon. Unit: times.
  "resupply", // resupply: refilled its gun at a container. Unit: times.
  "out_of_ammo", // out_of_ammo: fired its last round. Unit: times.
] as const;

export type NpcClass = (typeof CLASSES)[number];
export type Difficulty = (typeof DIFFICULTIES)[number];
export type Archetype = (typeof ARCHETYPES)[number];
export type Emotion = (typeof EMOTIONS)[number];
export type Sense = (typeof SENSES)[number];
export type Action = (typeof ACTIONS)[number];
export type NpcEvent = (typeof EVENTS)[number];
export type Genome = Readonly<Record<Emotion, number>>;
/** A whole number, of which the low 64 bits count. */
export type Seed = number | bigint;

/** What an NPC perceives at one moment. A flag is 0 or 1. */
export interface Senses {
  /** sees_player: the player is in sight. Unit: flag. Range: 0 to 1. */
  "sees_player": number;
  /** alert: it has seen or heard the player, or been warned. Unit: flag. Range: 0 to 1. No tree uses it. */
  "alert"?: number;
  /** distance: to where it last knew the player to be; 99 before it is alert. Unit: cells. Range: 0 to 99. */
  "distance": number;
  /** in_range: the player is in sight and its weapon reaches. Unit: flag. Range: 0 to 1. No tree uses it. */
  "in_range"?: number;
  /** health: its own health. Unit: share. Range: 0 to 1. */
  "health": number;
  /** under_fire: rises with each shot at it, and fades. Unit: share. Range: 0 to 1. No tree uses it. */
  "under_fire"?: number;
  /** in_cover: cover stands between it and where it last knew the player to be. Unit: flag. Range: 0 to 1. No tree uses it. */
  "in_cover"?: number;
  /** melee: it has no gun, or an empty one. Unit: flag. Range: 0 to 1. No tree uses it. */
  "melee"?: number;
  /** ammo: rounds left in its gun; 0 without one. Unit: share. Range: 0 to 1. No tree uses it. */
  "ammo"?: number;
  /** ammo_distance: to the nearest container in its zone; 99 if there is none or it has no gun. Unit: cells. Range: 0 to 99. No tree uses it. */
  "ammo_distance"?: number;
  /** weapon_distance: to the nearest better weapon in sight; 99 if there is none. Unit: cells. Range: 0 to 99. No tree uses it. */
  "weapon_distance"?: number;
  /** allies: others of its wave who are still fighting. Unit: NPCs. Range: 0 to 99. No tree uses it. */
  "allies"?: number;
  /** losses: how much of the rest of its wave has fallen or given up. Unit: share. Range: 0 to 1. No tree uses it. */
  "losses"?: number;
  /** player_health: the player's health when last seen. Unit: share. Range: 0 to 1. No tree uses it. */
  "player_health"?: number;
  /** player_in_cover: the player is in sight, behind cover. Unit: flag. Range: 0 to 1. No tree uses it. */
  "player_in_cover"?: number;
  /** player_facing: the player is in sight, and looking its way. Unit: flag. Range: 0 to 1. No tree uses it. */
  "player_facing"?: number;
  /** combat_time: since it became alert. Unit: s. Range: 0 to 99. No tree uses it. */
  "combat_time"?: number;
  /** lost_time: since it last had news of the player; 99 before it is alert. Unit: s. Range: 0 to 99. No tree uses it. */
  "lost_time"?: number;
  /** action_time: since it took up its present action. Unit: s. Range: 0 to 99. No tree uses it. */
  "action_time"?: number;
}

/** How often an NPC decides, in game time; 0 if the game did not say. The casts were measured at this rate. */
export const DECISIONS_PER_SECOND: number = 10.0;

/** The game seconds that an action runs before the next decision; 0 if the rate applies. */
export const ACTION_DURATIONS: Readonly<Record<Action, number>> = recordOf(ACTIONS, [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]);

/** Returns a genome of a cast. The same seed gives the same one. */
export function spawn(difficulty: Difficulty, npcClass: NpcClass, seed: Seed): Genome {
  return member(difficulty, npcClass, pick(difficulty, npcClass, seed));
}

/** Returns the position in its cast of the genome that {@link spawn} gives. */
export function pick(difficulty: Difficulty, npcClass: NpcClass, seed: Seed): number {
  return below(count(difficulty, npcClass), seed);
}

/** Returns the genome at a position in a cast. */
export function member(difficulty: Difficulty, npcClass: NpcClass, position: number): Genome {
  const genes = genomesOf(difficulty, npcClass)[position];
  if (genes === undefined) throw new RangeError(`The cast has no genome at position ${position}.`);
  return recordOf(EMOTIONS, genes);
}

/** Returns how many genomes a class has in a cast. */
export function count(difficulty: Difficulty, npcClass: NpcClass): number {
  return genomesOf(difficulty, npcClass).length;
}

/** Returns the archetypes that a class has in a cast, the largest first. */
export function archetypes(difficulty: Difficulty, npcClass: NpcClass): Archetype[] {
  return groupsOf(difficulty, npcClass).map((group) => group.archetype);
}

/** Returns a genome of one of a cast's archetypes. The same seed gives the same one. */
export function spawnArchetype(difficulty: Difficulty, archetype: Archetype, seed: Seed): Genome {
  const { npcClass, members } = groupOf(difficulty, archetype);
  return member(difficulty, npcClass, members[below(members.length, seed)] ?? -1);
}

/** Returns a genome's archetype, if its class has any. For one that is no member, it is the nearest member's. */
export function archetypeOf(difficulty: Difficulty, npcClass: NpcClass, genome: Genome): Archetype | undefined {
  let nearest: Archetype | undefined;
  let least = Infinity;
  for (const group of groupsOf(difficulty, npcClass)) {
    for (const position of group.members) {
      const other = member(difficulty, npcClass, position);
      const distance = EMOTIONS.reduce((sum, emotion) => sum + Math.abs(genome[emotion] - other[emotion]), 0);
      if (distance < least) [nearest, least] = [group.archetype, distance];
    }
  }
  return nearest;
}

/** Returns what sets one of a cast's archetypes apart in play. */
export function archetypeWords(difficulty: Difficulty, archetype: Archetype): string {
  return groupOf(difficulty, archetype).words;
}

/** Returns how often the experiment's player beat a cast; 0.5 in a game with no player. */
export function winRate(difficulty: Difficulty): number {
  return lookUp(CASTS, DIFFICULTIES, difficulty).winRate;
}

/** Returns false for a class that your game must decide for. */
export function hasTree(npcClass: NpcClass): boolean {
  return lookUp([true], CLASSES, npcClass);
}

/** One NPC's use of its class's tree. */
export class Mind {
  readonly npcClass: NpcClass;
  private readonly trees: Trees;

  /** The seed decides what chance() draws. Give each NPC its own, or they all draw alike. */
  constructor(npcClass: NpcClass, genome: Genome, seed: Seed) {
    this.npcClass = npcClass;
    this.trees = new Trees({ ...genome }, seed);
  }

  /** Chooses an action. Moods are off, so the time is not used. */
  decide(senses: Readonly<Senses>, _time?: number): Action {
    return this.trees.decide(this.npcClass, senses);
  }

  /** Moods are off, so no event moves an emotion. */
  notice(_event: NpcEvent, _amount?: number): void {}

  /** Returns an emotion as it was at the last decision. Its gene is the level at which it rests. */
  level(emotion: Emotion): number {
    return this.trees.emotions[emotion];
  }
}

/** One NPC's walks through the decision trees. Each condition follows its text in the tree's file. */
class Trees {
  readonly emotions: Genome;
  readonly state: bigint;
  senses = {} as Readonly<Senses>;
  decisions = 0;

  constructor(emotions: Genome, seed: Seed) {
    this.emotions = emotions;
    this.state = firstState(seed);
  }

  decide(npcClass: string, senses: Readonly<Senses>): Action {
    this.senses = senses;
    this.decisions++;
    if (npcClass === "soldier") return this.tree0();
    throw new RangeError(`The class ${npcClass} has no tree: the game decides for it.`);
  }

  /** Each chance() has its own draw, whatever path leads to it. */
  chance(draw: number, drawsInTree: number, probability: number): boolean {
    return Number(wordAt(this.state, this.decisions * drawsInTree + draw) >> 11n) / 0x20000000000000 < probability;
  }

  // In a tree, numbers that are neither less nor greater are equal, NaN included.
  differ(a: number, b: number): boolean {
    return a < b || a > b;
  }

  atMost(a: number, b: number): boolean {
    return !(a > b);
  }

  atLeast(a: number, b: number): boolean {
    return !(a < b);
  }

  tree0(): Action {
    // not sees_player
    if (!this.differ(this.senses["sees_player"], 0.0)) return "patrol";
    // health < afraid * 0.8 and chance(0.9)
    if (this.senses["health"] < this.emotions["afraid"] * 0.8 && this.chance(0, 1, 0.9)) return "take_cover";
    return this.tree0_4_Fight();
  }

  tree0_4_Fight(): Action {
    // angry + bold > 0.9 or distance < 2
    if (this.emotions["angry"] + this.emotions["bold"] > 0.9 || this.senses["distance"] < 2.0) return "charge";
    return "attack";
  }
}

/** The lab's generator, SplitMix64: the word at a position of a stream, without drawing those before it. */
function wordAt(state: bigint, position: number): bigint {
  let z = BigInt.asUintN(64, state + BigInt(position + 1) * 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

function below(limit: number, seed: Seed): number {
  return Number((wordAt(firstState(seed), 0) * BigInt(limit)) >> 64n);
}

function firstState(seed: Seed): bigint {
  return wordAt(BigInt(seed), 0);
}

/** Pairs names with values. A name that has none gets 0. */
function recordOf<Name extends string>(names: readonly Name[], values: readonly number[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, i) => [name, values[i] ?? 0])) as Record<Name, number>;
}

/** A name may come from a saved game, which the compiler cannot check. */
function lookUp<Value>(values: readonly Value[], names: readonly string[], name: string): Value {
  const value = values[names.indexOf(name)];
  if (value === undefined) throw new RangeError(`This export has no ${JSON.stringify(name)}; it has ${JSON.stringify(names)}.`);
  return value;
}

function genomesOf(difficulty: Difficulty, npcClass: NpcClass): number[][] {
  return lookUp(lookUp(CASTS, DIFFICULTIES, difficulty).genomes, CLASSES, npcClass);
}

/** An archetype in one cast. */
interface Group {
  difficulty: Difficulty;
  npcClass: NpcClass;
  archetype: Archetype;
  words: string;
  members: number[];
}

function groupsOf(difficulty: Difficulty, npcClass: NpcClass): Group[] {
  return GROUPS.filter((group) => group.difficulty === difficulty && group.npcClass === npcClass);
}

function groupOf(difficulty: Difficulty, archetype: Archetype): Group {
  const group = GROUPS.find((own) => own.difficulty === difficulty && own.archetype === archetype);
  if (group === undefined) throw new RangeError(`The cast ${JSON.stringify(difficulty)} has no archetype ${JSON.stringify(archetype)}.`);
  return group;
}

const GROUPS: readonly Group[] = [
  { difficulty: "tuned", npcClass: "soldier", archetype: "soldier_holds_back", words: "holds back, keeps its distance", members: [0, 1, 3, 4] },
  { difficulty: "tuned", npcClass: "soldier", archetype: "soldier_presses_the_attack", words: "presses the attack, fights up close", members: [2, 5] },
];

/** By difficulty. The genomes are by class. */
const CASTS: readonly { winRate: number; genomes: number[][][] }[] = [
  { // tuned
    winRate: 0.43930129791848166,
    genomes: [
      [ // soldier
        [0.357941, 0.025579, 0.65526],
        [0.612235, 0.002497, 0.749857],
        [0.016177, 0.120655, 0.975839],
        [0.004592, 0.002042, 0.266534],
        [0.003472, 0.004935, 0.021998],
        [0.08326, 0.227045, 0.987657],
      ],
    ],
  },
];

/** Inputs with the lab's answers, as rows of numbers. */
interface Vectors {
  lives: ArrayLike<number>[];
  spawns: ArrayLike<number>[];
  archetypes?: ArrayLike<number>[];
}

/** Checks this build against answers that the lab computed. Returns "" if all agree, or else the first difference. */
export function selfTest(vectors: Vectors = exportedVectors()): string {
  const wrongLife = vectors.lives.findIndex((row) => !lifeAgrees(new Row(row)));
  if (wrongLife >= 0) return `vectors.lives[${wrongLife}] differs from the lab's.`;
  const wrongSpawn = vectors.spawns.findIndex((row) => !spawnAgrees(new Row(row)));
  if (wrongSpawn >= 0) return `vectors.spawns[${wrongSpawn}] differs from the lab's.`;
  const wrongArchetype = (vectors.archetypes ?? []).findIndex((row) => !archetypeAgrees(new Row(row)));
  return wrongArchetype >= 0 ? `vectors.archetypes[${wrongArchetype}] differs from the lab's.` : "";
}

function lifeAgrees(row: Row): boolean {
  const npcClass = row.name(CLASSES);
  const seed = row.seed();
  const mind = new Mind(npcClass, row.record(EMOTIONS), seed);
  for (let moments = row.number(); moments > 0; moments--) {
    for (let events = row.number(); events > 0; events--) mind.notice(row.name(EVENTS), row.number());
    const time = row.number();
    const senses = row.record(SENSES);
    const levels = row.record(EMOTIONS);
    for (let decisions = row.number(); decisions > 0; decisions--) {
      if (mind.decide(senses, time) !== row.name(ACTIONS)) return false;
    }
    if (EMOTIONS.some((emotion) => mind.level(emotion) !== levels[emotion])) return false;
  }
  return true;
}

function spawnAgrees(row: Row): boolean {
  const genome = spawn(row.name(DIFFICULTIES), row.name(CLASSES), row.seed());
  return EMOTIONS.every((emotion) => genome[emotion] === row.number());
}

function archetypeAgrees(row: Row): boolean {
  const difficulty = row.name(DIFFICULTIES);
  const npcClass = row.name(CLASSES);
  const seed = row.seed();
  const genome = spawnArchetype(difficulty, row.name(ARCHETYPES), seed);
  return EMOTIONS.every((emotion) => genome[emotion] === row.number()) && archetypeOf(difficulty, npcClass, row.record(EMOTIONS)) === row.name(ARCHETYPES);
}

/** Reads a row of numbers from left to right. */
class Row {
  readonly values: ArrayLike<number>;
  at = 0;

  constructor(values: ArrayLike<number>) {
    this.values = values;
  }

  number(): number {
    return this.values[this.at++] ?? NaN;
  }

  seed(): bigint {
    return (BigInt(this.number()) << 32n) + BigInt(this.number());
  }

  name<Name>(names: readonly Name[]): Name {
    return names[this.number()] as Name;
  }

  record<Name extends string>(names: readonly Name[]): Record<Name, number> {
    return recordOf(names, names.map(() => this.number()));
  }
}

function exportedVectors(): Vectors {
  const pieces = [
    "{\"lives\":[[0,2802244911,1293516399,0.002,1,0.399,1,0,0,0.387,0.146,37.149,0,0.0016,0.467,0.98,0.784,1,26.113,99,51.143,0,0.484,1,1,0,17.38,46.134,0.002,1,0.399,4,8,8,8,8],[0,2809984961,1962702334,1,0.949,0.604,1,0,0,1,0,69.965,1,1,1,0.251,0,0.447,87.122,0,12.35,1,0.861,0.343,0.989,99,76.943,39.674,1,0.949,0.604,4,8,8,8,8],[0,3548938306,1326514363,0.002,0.501,0.399,1,0,0,1,0.146,37.149,1,0.0016,0.834,0.98,1,0,26.113,0,22.232,0,0.484,1,1,70.709,17.38,46.134,0.002,0.501,0.399,4,6,6,6,6],[0,3346961620,3543956861,0.002,0.501,0.399,1,0,0,1,0.146,1.9999999999999998,0.841,0.0016,0.834,1,1,0.319,26.113,99,22.232,0,0.085,1,1,70.709,17.38,2.713,0.002,0.501,0.399,4,8,8,8,8],[0,3267707239,3134518319,0.002,0,0.399,1,0,0,1,1,91.158,0.841,0.0016,0.834,1,0.92,0.319,26.113,16.765,22.232,0,0.085,1,1,70.709,17.38,2.713,0.002,0,0.399,4,6,6,6,6],[0,566345627,3639495047,0.653,0.501,0.399,1,0,0,1,1,1.9999999999999998,0.841,0.0016,0.834,1,0.879,0.319,26.113,99,22.232,0,0.897,1,0.071,70.709,0,3.979,0.653,0.501,0.399,4,10,10,10,8],[0,850603126,3436029911,0.002,0,0.058,1,0,0,0.123,1,2,0.841,1,0.834,1,0.92,0.319,26.113,16.765,66.369,0,0.085,1,1,99,17.38,5.624,0.002,0,0.058,4,6,6,6,6],[0,3783452480,3641655388,1,0.8419999999999999,0.058,1,0,0,0.123,1,13.526,0.829,1,0.795,1,0,0.827,43.185,36.985,0,1,0.085,1,1,99,66.886,99,1,0.8419999999999999,0.058,4,6,6,6,6],[0,3725556437,403872501,0.002,0,0.333,1,0,0,7.52316384526264e-37,1,2,0.075,0.424,0.009,1,0.92,0.683,26.113,87.37,0,0,0.742,0.594,0.134,99,17.38,5.624,0.002,0,0.333,4,6,6,6,6],[0,595922454,3230440725,0.786,0.023,0.911,1,0,0,0,0.939,5.855,0.527,1,1,0.195,0.316,0,85.971,87.614,99,0,0.575,0.39,1,1.113,41.276,48.919,0.786,0.023,0.911,4,1,1,1,1],[0,1382351400,3180792968,0.002,0.501,0.399,1,0,0,1,0.146,2.0000000000000004,1,0.0016,0.834,0.334,1,0,26.113,39.321,22.232,0,0.484,1,1,70.709,17.38,46.134,0.002,0.501,0.399,4,6,6,6,6],[0,2776712967,3249907962,0.002,0.091,0.8090000000000002,1,0,0,1,0.146,37.149,0,0.0016,0.834,0.98,1,1,26.113,0,22.232,0.639,0.",
    "484,1,1,70.709,17.38,49.583,0.002,0.091,0.8090000000000002,4,8,8,8,8],[0,3821988225,1465986463,0.002,0,0.588,1,0,0,1,0.646,0.407,1,0.0016,0.834,0.98,1,0,15.176,0,99,0,0.484,1,0.53,70.709,85.469,46.134,0.002,0,0.588,4,8,8,8,8],[0,2002476045,3298120792,0.152,1,0,1,0,0,0,1,83.438,0.357,0,1,0.789,0.016,0,6.632,52.907,14.637,0.036,0.305,0.874,0,0,0,0,0.152,1,0,4,1,1,1,1],[0,1584065715,2692803228,0.0019999999999999996,1,0.399,1,0,0,0.387,0.146,37.149,0,0.0016,0.467,0.98,0.784,1,83.611,99,51.143,0.229,0.484,1,0.343,0,17.38,46.134,0.0019999999999999996,1,0.399,4,8,8,8,8],[0,1531122597,2911173382,0.0020000000000000005,0.091,0.8090000000000002,1,0,0,1,0.006,37.149,0,0.0016,0.834,0.98,1,0,0.775,0,22.232,0.639,0.484,1,1,70.709,17.38,49.583,0.0020000000000000005,0.091,0.8090000000000002,4,10,10,10,10],[0,3174135459,2331978925,0.801,0.123,0.208,1,0,0,7.52316384526264e-37,0.624,2.656,0.208,0.341,0.248,1,0.115,0.924,0,99,50.924,0.989,0,0.352,0.078,16.386,28.901,0,0.801,0.123,0.208,4,6,10,10,6]],\"spawns\":[[0,0,1684556879,265782452,0.004592,0.002042,0.266534],[0,0,363833036,2554424844,0.357941,0.025579,0.65526],[0,0,3617266589,3178291568,0.016177,0.120655,0.975839]],\"archetypes\":[[0,0,3167616412,2527168663,0,0.003472,0.004935,0.021998,0.003472,0.004935,0.021998,0],[0,0,2548343407,2763867378,0,0.612235,0.002497,0.749857,0.640625,0.796875,0.796875,0],[0,0,2648569259,2329747859,1,0.016177,0.120655,0.975839,0.016177,0.120655,0.975839,1],[0,0,4179198731,4204876473,1,0.016177,0.120655,0.975839,0.875,0.390625,0.71875,0]]}",
  ];
  return JSON.parse(pieces.join("")) as Vectors;
}

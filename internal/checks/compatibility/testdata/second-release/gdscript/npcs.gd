# Written by genie export. Export again instead of editing.
extends RefCounted
## NPCs that genie evolved. Preload this script; it needs no autoload.
##
## [codeblock]
## const Npcs := preload("npcs.gd")
## var mind := Npcs.Mind.new(npc_class, Npcs.spawn(difficulty, npc_class, randi()), randi())
## var action := mind.decide(senses, time)
## [/codeblock]

const _Names := preload("internal/names.gd")
const _Data := preload("internal/data.gd")
const _Casts := preload("internal/casts.gd")
const _Archetypes := preload("internal/archetypes.gd")
const _SelfTest := preload("internal/self_test.gd")

# Your game may have a class_name that is the same as one of these.
@warning_ignore("shadowed_global_identifier") const Mind := preload("mind.gd")
@warning_ignore("shadowed_global_identifier") const Life := preload("life.gd")
@warning_ignore("shadowed_global_identifier") const Pool := preload("pool.gd")
@warning_ignore("shadowed_global_identifier") const PoolOptions := preload("pool_options.gd")

# The enums. internal/names.gd gives each member's meaning, unit and range.
@warning_ignore("shadowed_global_identifier") const NpcClass := _Names.NpcClass
@warning_ignore("shadowed_global_identifier") const Difficulty := _Names.Difficulty
@warning_ignore("shadowed_global_identifier") const Archetype := _Names.Archetype
@warning_ignore("shadowed_global_identifier") const Emotion := _Names.Emotion
@warning_ignore("shadowed_global_identifier") const Sense := _Names.Sense
@warning_ignore("shadowed_global_identifier") const Action := _Names.Action
@warning_ignore("shadowed_global_identifier") const Event := _Names.Event

# The lab's own spellings, in the order of the enums.
const CLASSES: Array[String] = _Names.CLASSES
const DIFFICULTIES: Array[String] = _Names.DIFFICULTIES
const ARCHETYPES: Array[String] = _Names.ARCHETYPES
const EMOTIONS: Array[String] = _Names.EMOTIONS
const SENSES: Array[String] = _Names.SENSES
const ACTIONS: Array[String] = _Names.ACTIONS
const EVENTS: Array[String] = _Names.EVENTS

## How often an NPC decides, in game time; 0 if the game did not say. The casts were measured at this rate.
const DECISIONS_PER_SECOND: float = 10.0
## For each action, the game seconds that it runs before the next decision; 0 if the rate above applies.
const ACTION_DURATIONS: Array[float] = [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]


## Returns a genome of a cast: a gene from 0 to 1 for each emotion. The same seed gives the same one.
static func spawn(difficulty: int, npc_class: int, seed_value: int) -> PackedFloat64Array:
	return _Casts.spawn(difficulty, npc_class, seed_value)


## Returns the position in its cast of the genome that [method spawn] gives.
static func pick(difficulty: int, npc_class: int, seed_value: int) -> int:
	return _Casts.pick(difficulty, npc_class, seed_value)


## Returns the genome at a position in a cast.
static func member(difficulty: int, npc_class: int, position: int) -> PackedFloat64Array:
	return _Casts.member(difficulty, npc_class, position)


## Returns how many genomes a class has in a cast.
static func count(difficulty: int, npc_class: int) -> int:
	return _Casts.count(difficulty, npc_class)


## Returns the archetypes that a class has in a cast, the largest first.
static func archetypes(difficulty: int, npc_class: int) -> PackedInt32Array:
	return _Archetypes.list(difficulty, npc_class)


## Returns a genome of one of a cast's archetypes. The same seed gives the same one.
static func spawn_archetype(difficulty: int, archetype: int, seed_value: int) -> PackedFloat64Array:
	return _Archetypes.spawn(difficulty, archetype, seed_value)


## Returns a genome's archetype, or -1 if its class has none. For one that is no member, such as a pool's, it is the nearest member's.
static func archetype_of(difficulty: int, npc_class: int, genome: PackedFloat64Array) -> int:
	return _Archetypes.nearest(difficulty, npc_class, genome)


## Returns what sets one of a cast's archetypes apart in play.
static func archetype_words(difficulty: int, archetype: int) -> String:
	return _Archetypes.words(difficulty, archetype)


## Returns how often the experiment's player beat a cast; 0.5 in a game with no player.
static func win_rate(difficulty: int) -> float:
	return _Data.WIN_RATES[difficulty]


## Returns false for a class that your game must decide for.
static func has_tree(npc_class: int) -> bool:
	return npc_class in _Data.CLASSES_WITH_TREES


## Checks this build against answers that the lab computed. Returns "" if all agree, or else the first difference.
static func self_test() -> String:
	return _SelfTest.run()

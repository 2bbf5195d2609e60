# Written by genie export. Export again instead of editing.
extends RefCounted
## Supplies a running game with genomes, and breeds them so that the player wins as often as asked.
## It is for one thread at a time.

const _Life := preload("life.gd")
const _Options := preload("pool_options.gd")
const _ClassPool := preload("internal/class_pool.gd")
const _Json := preload("internal/json_reader.gd")
const _State := preload("internal/pool_state.gd")
const _Saved := preload("internal/saved_pool.gd")


## A genome that the game has spawned.
class _Spawned:
	## Report the NPC by this. It is never 0.
	var id: int
	var genome: PackedFloat64Array


## The target. After a change, the cast follows over the next encounters.
var win_rate: float:
	get:
		return _state.steering.options.win_rate
	set(target):
		if target > 0.0 and target < 1.0:
			_state.steering.options.win_rate = target
		else:
			push_error("A pool's win rate must be above 0 and below 1, not %s." % target)

var _state: _State


## Starts at the exported casts nearest the target. Options with a fault are an error, and the defaults apply.
func _init(options: _Options = null) -> void:
	var own := _Options.new()
	if options != null and options.fault() != "":
		push_error(options.fault())
	elif options != null:
		for option: String in ["win_rate", "size", "pace", "turnover", "seed_value", "from_casts"]:
			own.set(option, options.get(option))
	_state = _State.new()
	_state.start(own)


## Returns a random genome of the class's cast, or null after an error.
func spawn(npc_class: int) -> _Spawned:
	if npc_class < 0 or npc_class >= _state.classes.size():
		push_error("This export has no class %d; it has %d." % [npc_class, _state.classes.size()])
		return null
	var npc := _Spawned.new()
	npc.genome = _state.spawn(npc_class).genes.duplicate()
	npc.id = _state.spawned
	return npc


## Reports an NPC that is gone, scored by the experiment's table. Do not report one that the player never met.
func report(id: int, life: _Life) -> bool:
	return report_score(id, life.score())


## Reports a score of your own: the more trouble the NPC gave the player, the higher, on any scale.
## Returns false for an NPC that was reported already or is 65,536 spawns old, and for a score that is not finite.
func report_score(id: int, score: float) -> bool:
	return absf(score) <= _State.MAX_SCORE and _state.report(id, score)


## Takes how the player did: 1 for a win, 0 for a loss, or between for a close call. The cast changes only here.
func end_encounter(player_won: float) -> void:
	if player_won >= 0.0 and player_won <= 1.0:
		_state.end_encounter(player_won)
	else:
		push_error("An encounter's result must be from 0 to 1, not %s." % player_won)


func encounters() -> int:
	return _state.encounters


## Rises by about 1 for each 24 points of win rate that the pool has taken from an even match.
func difficulty() -> float:
	return _state.steering.difficulty()


## Returns whether the pool is about as hard or as easy as it can get.
func is_at_limit() -> bool:
	return _state.steering.is_at_limit()


## Returns the genomes that [method spawn] now chooses from.
func cast(npc_class: int) -> Array[PackedFloat64Array]:
	var genomes: Array[PackedFloat64Array] = []
	for member: _ClassPool._Member in _state.classes[npc_class].cast:
		genomes.append(member.genes.duplicate())
	return genomes


## Returns the whole state as JSON, with the NPCs that are still out and the casts that it started from.
## Store it as text: Godot's own JSON parser would alter its numbers.
func save() -> String:
	return _Saved.write(_state)


## Goes on exactly as a saved pool would have, whether GDScript, C# or Go saved it.
## Returns "", or else what is wrong with the text, and then this pool is unchanged.
func restore(saved: String) -> String:
	var json := _Json.new("pool")
	json.parse(saved)
	var state := _Saved.read(json)
	if json.fault() == "":
		_state = state
	return json.fault()

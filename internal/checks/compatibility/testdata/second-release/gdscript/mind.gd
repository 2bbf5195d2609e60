# Written by genie export. Export again instead of editing.
extends RefCounted
## One NPC's use of its class's tree. It is for one thread at a time.

const _Trees := preload("internal/trees.gd")

var _npc_class: int
var _trees := _Trees.new()


## The seed decides what chance() draws. Give each NPC its own, or they all draw alike.
func _init(npc_class: int, genome: PackedFloat64Array, seed_value: int) -> void:
	_npc_class = npc_class
	reset(genome, seed_value)


## Makes this the mind of a new NPC of the same class.
func reset(genome: PackedFloat64Array, seed_value: int) -> void:
	_trees.reset(seed_value)
	_trees.emotions = genome.duplicate()


## Chooses an action from a number for each sense. After an error it returns -1.
## Moods are off, so the time is not used.
func decide(senses: PackedFloat64Array, _time: float = 0.0) -> int:
	if senses.size() != _Trees.SENSES.size() or _trees.emotions.size() != _Trees.EMOTIONS.size():
		push_error("A mind needs %d senses and %d genes, but has %d and %d." % [
			_Trees.SENSES.size(), _Trees.EMOTIONS.size(), senses.size(), _trees.emotions.size()])
		return -1
	_trees.senses = senses
	return _trees.decide(_npc_class)


## Moods are off, so no event moves an emotion.
func notice(_event: int, _amount: float = 1.0) -> void:
	pass


## Returns an emotion as it was at the last decision. Its gene is the level at which it rests.
func level(emotion: int) -> float:
	return _trees.emotions[emotion]

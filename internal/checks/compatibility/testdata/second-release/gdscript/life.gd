# Written by genie export. Export again instead of editing.
extends RefCounted
## What one NPC did, as the game adds it up.

const _Data := preload("internal/data.gd")

var npc_class: int
## Game seconds since it and the player met.
var lifespan: float
## The amount of each event, in the order of EVENTS.
var events: PackedFloat64Array


func _init(of_class: int) -> void:
	npc_class = of_class
	events.resize(_Data.EVENT_POINTS.size())
	events.fill(0.0)


## Returns its points by the experiment's scoring table.
func score() -> float:
	var points := 0.0
	for event: int in _Data.EVENT_POINTS.size():
		if _Data.EVENT_POINTS[event] != 0.0:
			points += _Data.EVENT_POINTS[event] * events[event]
	points += _Data.POINTS_PER_SECOND * lifespan
	for band: Array in _Data.BANDS:
		if lifespan < band[0] or (band[1] and lifespan == band[0]):
			return points + band[2]
	return points

# Written by genie export. Export again instead of editing.
extends RefCounted
## What a pool holds and aims at. The defaults come from the exported folder.

const _Data := preload("internal/data.gd")
const _MAX_SIZE := 10000

## How often the player should win, above 0 and below 1.
var win_rate: float = _Data.POOL_WIN_RATE
## The number of genomes in each class's cast, from 2 to 10,000.
var size: int = _Data.POOL_SIZE
## The share of a miss that one encounter corrects, and up to five times that in a streak.
var pace: float = _Data.POOL_PACE
## The largest share of a cast that one encounter replaces.
var turnover: float = _Data.POOL_TURNOVER
## The same seed and calls give the same genomes, here and in Go.
var seed_value: int = 0
## If false, or if the export has no casts, the pool starts from random genomes.
var from_casts: bool = true


## Returns what is wrong with these options, or "".
func fault() -> String:
	if not (win_rate > 0.0 and win_rate < 1.0):
		return "A pool's win rate must be above 0 and below 1, not %s." % win_rate
	if size < 2 or size > _MAX_SIZE:
		return "A pool's size must be from 2 to %d, not %d." % [_MAX_SIZE, size]
	if not (pace > 0.0 and pace <= 1.0 and turnover > 0.0 and turnover <= 1.0):
		return "A pool's pace and turnover must be above 0 and at most 1, not %s and %s." % [pace, turnover]
	return ""

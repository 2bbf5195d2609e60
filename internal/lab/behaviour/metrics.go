package behaviour

import "math"

// HasPlayer reports whether a summary's metrics are of an arena with a player.
func HasPlayer(metrics map[string]float64) bool {
	_, measured := metrics["player_win_rate"]
	return measured
}

// AllLiveThrough reports whether a summary's metrics are of an arena with no
// player, in which every life lasted its whole episode. Lifespans, time-outs and
// the unreached then say nothing, and are not shown.
func AllLiveThrough(metrics map[string]float64) bool {
	seconds := metrics["episode_seconds"]
	return !HasPlayer(metrics) && metrics["timeout_rate"] == 0 && metrics["unreached_rate"] == 0 && math.Abs(metrics["npc_lifespan"]-seconds) <= 1e-9*seconds
}

package behaviour

import (
	"math"
	"strings"
)

// noEnding is the ending of an episode in which no other holds.
const noEnding = "none"

const endingPrefix, endingSuffix = "ending_", "_rate"

// EndingMetric names the share of episodes that end in one way.
func EndingMetric(name string) string { return endingPrefix + name + endingSuffix }

// EndingOf is the reverse of [EndingMetric], and is empty for any other metric.
func EndingOf(metric string) string {
	rest, starts := strings.CutPrefix(metric, endingPrefix)
	if name, ends := strings.CutSuffix(rest, endingSuffix); starts && ends {
		return name
	}
	return ""
}

// EndingLabel is how a table or a plot heads an ending.
func EndingLabel(name string) string {
	if name == noEnding {
		return "no ending"
	}
	return name
}

// EndingSubject starts a sentence about an ending's share.
func EndingSubject(name string) string {
	if name == noEnding {
		return "The chance of no ending"
	}
	return "The chance of the ending " + name
}

// HasPlayer reports whether a summary's metrics are of an arena with a player.
func HasPlayer(metrics map[string]float64) bool {
	_, measured := metrics["player_win_rate"]
	return measured
}

// AllSurvive reports whether a summary's metrics are of an arena with no
// player, in which every life lasted its whole episode. Lifespans, time-outs and
// the unreached then say nothing, and are not shown.
func AllSurvive(metrics map[string]float64) bool {
	seconds := metrics["episode_seconds"]
	return !HasPlayer(metrics) && metrics["timeout_rate"] == 0 && metrics["unreached_rate"] == 0 && math.Abs(metrics["npc_lifespan"]-seconds) <= 1e-9*seconds
}

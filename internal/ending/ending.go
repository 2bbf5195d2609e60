// Package ending names and words the metrics that say how a story ends.
package ending

import "strings"

// none is the ending of an episode in which no other holds.
const none = "none"

const prefix, suffix = "ending_", "_rate"

// Metric names the share of episodes that end in one way.
func Metric(name string) string { return prefix + name + suffix }

// Of is the reverse of [Metric], and is empty for any other metric.
func Of(metric string) string {
	rest, starts := strings.CutPrefix(metric, prefix)
	if name, ends := strings.CutSuffix(rest, suffix); starts && ends {
		return name
	}
	return ""
}

// Label is how a table or a plot heads an ending.
func Label(name string) string {
	if name == none {
		return "no ending"
	}
	return name
}

// Subject starts a sentence about an ending's share.
func Subject(name string) string {
	if name == none {
		return "The chance of no ending"
	}
	return "The chance of the ending " + name
}

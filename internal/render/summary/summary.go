// Package summary puts a run's figures into sentences, headlines and tables, for the
// terminal and the report alike. It says that a figure changed only if 95% intervals show it.
package summary

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// noticeableShift is how far an emotion's mean must move to be worth a mention.
const noticeableShift = 0.1

const noSelection = string(genome.Random)

type metric struct {
	subject, name string
	format        func(float64) string
}

var mainMetrics = []metric{
	{"The player's win rate", "player_win_rate", percent},
	{"Fitness", "fitness", number},
	{"NPC lifespan", "npc_lifespan", func(seconds float64) string { return number(seconds) + " s" }},
	{"Variety", "variety", func(chance float64) string { return fmt.Sprintf("%.2f", chance) }},
}

// A Summary adds wording to the figures of a run or a play.
type Summary struct{ *result.Summary }

// Of wraps the figures.
func Of(summary *result.Summary) Summary { return Summary{summary} }

// Sentences say what a run changed, or how a cast played.
func (s Summary) Sentences() []string {
	var sentences []string
	for _, m := range s.endingMetrics() {
		sentences = append(sentences, s.metricSentence(m))
	}
	for _, class := range s.Plan.Classes {
		if s.evolved() {
			sentences = append(sentences, s.emotions(class))
		}
	}
	for _, m := range mainMetrics {
		sentences = append(sentences, s.metricSentence(m))
	}
	sentences = append(sentences, s.actions(), s.unscored(), s.bottleneck(), s.caveat())
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

func (s Summary) signed() behaviour.Signed { return s.Plan.Signed }

// AllSurvive reports whether no life ends before its episode, so that lifespans say nothing.
func (s Summary) AllSurvive() bool {
	return !slices.ContainsFunc(s.Replicates, func(r result.Replicate) bool {
		return !behaviour.AllSurvive(r.Metrics) || r.Start != nil && !behaviour.AllSurvive(r.Start.Metrics)
	})
}

func (s Summary) evolved() bool { return s.Replicates[0].Start != nil && s.Plan.Generations > 0 }

func (s Summary) metricSentence(m metric) string {
	c := s.change(m.name)
	if c.end.N == 0 {
		return ""
	}
	start, end := m.format(c.start.Mean), m.format(c.end.Mean)
	var interval string
	if c.hasInterval {
		low, high := c.interval[0], c.interval[1]
		if m.name != "fitness" { // with few replicates, an interval can reach impossible values
			low = max(low, 0)
		}
		if strings.HasSuffix(m.name, "_rate") || m.name == "variety" {
			high = min(high, 1)
		}
		interval = fmt.Sprintf(" (95%% interval %s to %s)", m.format(low), m.format(high))
	}
	switch {
	case !s.evolved() || c.start.N == 0:
		return fmt.Sprintf("%s is %s%s.", m.subject, end, interval)
	case c.significant && start != end:
		return fmt.Sprintf("%s %s from %s to %s%s.", m.subject, c.verb(), start, end, interval)
	}
	return fmt.Sprintf("%s did not clearly change: %s at first, %s at last%s.", m.subject, start, end, interval)
}

// emotions says which of a class's emotions moved, the largest change first.
func (s Summary) emotions(class string) string {
	changes := map[string]change{}
	for _, emotion := range s.Plan.Emotions {
		changes[emotion] = s.change(class + "." + emotion + "_mean")
	}
	shift := func(emotion string) float64 { return math.Abs(changes[emotion].difference.Mean) }
	var clauses, steady []string
	for _, emotion := range slices.SortedStableFunc(slices.Values(s.Plan.Emotions), func(a, b string) int { return cmp.Compare(shift(b), shift(a)) }) {
		if c := changes[emotion]; c.significant && shift(emotion) >= noticeableShift {
			clauses = append(clauses, fmt.Sprintf("%s %s from %s to %s", emotion, c.verb(), s.signed().Text(emotion, c.start.Mean), s.signed().Text(emotion, c.end.Mean)))
		} else {
			steady = append(steady, emotion)
		}
	}
	if len(steady) > 0 {
		clauses = append(clauses, joinWithAnd(steady)+" did not clearly change")
	}
	if len(s.signed()) > 0 {
		class += " (traits from -1 to 1)"
	}
	return class + ": " + strings.Join(clauses, "; ") + "."
}

// unscored reports the episodes that timed out, and the NPCs that the player never reached.
func (s Summary) unscored() string {
	if s.AllSurvive() {
		return ""
	}
	sentence := fmt.Sprintf("%s of episodes timed out, and %s of NPCs were never reached.",
		percent(s.change("timeout_rate").end.Mean), percent(s.change("unreached_rate").end.Mean))
	unreached := 0
	for _, replicate := range s.Replicates {
		unreached += replicate.UnreachedGenomes
	}
	if unreached > 0 {
		sentence += fmt.Sprintf(" The run gave its class's median score to %s that never lived.", page.Count(unreached, "genome"))
	}
	return sentence
}

// actions names the largest rise and the largest fall among the shares of decisions.
func (s Summary) actions() string {
	const noticeable = 0.03
	if !s.evolved() {
		return ""
	}
	start, end := map[string]float64{}, map[string]float64{}
	for _, r := range s.Replicates {
		for action, share := range r.Actions {
			start[action] += r.Start.Actions[action] / float64(len(s.Replicates))
			end[action] += share / float64(len(s.Replicates))
		}
	}
	actions := slices.Sorted(maps.Keys(end))
	slices.SortStableFunc(actions, func(a, b string) int { return cmp.Compare(end[b]-start[b], end[a]-start[a]) })
	var clauses []string
	for i, action := range actions {
		if (i == 0 || i == len(actions)-1) && math.Abs(end[action]-start[action]) >= noticeable {
			clauses = append(clauses, fmt.Sprintf("%s went from %s to %s", action, percent(start[action]), percent(end[action])))
		}
	}
	if len(clauses) == 0 {
		return ""
	}
	return "Of all decisions, " + strings.Join(clauses, ", and ") + "."
}

// bottleneck warns if three quarters of a generation were barred from breeding.
func (s Summary) bottleneck() string {
	barred := 0
	for _, r := range s.Replicates {
		barred = max(barred, r.MostBarred)
	}
	if barred == 0 || 4*barred < 3*s.Plan.Population || s.Plan.Selection == noSelection {
		return ""
	}
	return fmt.Sprintf("In one generation the bar held back %d of %d genomes. So few parents cost variety; a penalty is gentler.", barred, s.Plan.Population)
}

func (s Summary) caveat() string {
	const fewReplicates = 5
	switch {
	case !s.evolved():
		return ""
	case s.Plan.Selection == "random-search":
		return "The last generation is the best of a random search; nothing was bred."
	case s.Plan.Selection == noSelection:
		return "There was no selection, so every change is drift."
	case len(s.Replicates) < fewReplicates:
		return fmt.Sprintf("With %s, drift can pass for selection and a real change can go unseen: raise replicates, and compare with evolution.selection=random.",
			page.Count(len(s.Replicates), "replicate"))
	}
	return ""
}

// percent has one decimal, but leaves out ".0".
func percent(share float64) string {
	return strconv.FormatFloat(math.Round(1000*share)/10, 'f', -1, 64) + "%"
}

// number shows three significant digits, or more rather than an exponent.
func number(value float64) string {
	if math.Abs(value) >= 100 && math.Abs(value) < 1e12 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

func joinWithAnd(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

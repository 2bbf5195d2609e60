// Package summary puts a run's figures into sentences, headlines and tables, for the
// terminal and the report alike. It tells a small change from one that is unsure.
package summary

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

const noSelection = string(genome.Random)

type metric struct{ subject, name string }

var mainMetrics = []metric{
	{"The player's win rate", "player_win_rate"},
	{"Fitness", "fitness"},
	{"NPC lifespan", "npc_lifespan"},
	{"Variety", "variety"},
	{"Distinctness", "distinctness"},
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
	sentences = append(sentences, s.actions(), s.unscored(), s.bottleneck(), s.winRateAdvice(), s.varietyAdvice(), s.caveat())
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

// Episodes says how many episodes the figures come from.
func (s Summary) Episodes() string {
	text := page.Count(s.Replicates[0].Episodes, "fresh episode")
	if len(s.Replicates) > 1 {
		text += " for each replicate"
	}
	return text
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
	if c.final.N == 0 {
		return ""
	}
	var interval string
	if bounds := c.final.Interval(); bounds != nil {
		interval = " (95% interval " + c.units.Interval(*bounds) + ")"
	}
	start, end := c.values()
	switch c.verdict {
	case estimate.Differs, estimate.DiffersALittle:
		return fmt.Sprintf("%s %s from %s to %s%s.", m.subject, c.words(), start, end, interval)
	case estimate.Close:
		return fmt.Sprintf("%s %s of its start: %s at first, %s at last%s.", m.subject, c.words(), start, end, interval)
	case estimate.Identical:
		return fmt.Sprintf("%s stayed at %s%s.", m.subject, end, interval)
	case estimate.CannotTell:
		return fmt.Sprintf("%s was %s at first and %s at last%s. Cannot tell whether it changed; %s.", m.subject, start, end, interval, c.advice())
	}
	return fmt.Sprintf("%s is %s%s.", m.subject, c.units.Value(c.final.Mean), interval)
}

// emotions says what each of a class's emotions did: first the clear changes, from the
// largest, then those that stayed close to their start, and then those that cannot be told.
func (s Summary) emotions(class string) string {
	changes := map[string]change{}
	for _, emotion := range s.Plan.Emotions {
		changes[emotion] = s.change(geneMetric(class, emotion))
	}
	shift := func(emotion string) float64 { return math.Abs(changes[emotion].Difference) }
	var moved, steady, unsure []string
	var hardest change // of those that cannot be told, the one that needs most replicates
	for _, emotion := range slices.SortedStableFunc(slices.Values(s.Plan.Emotions), func(a, b string) int { return cmp.Compare(shift(b), shift(a)) }) {
		c := changes[emotion]
		start, end := c.values()
		switch c.verdict {
		case estimate.Differs, estimate.DiffersALittle:
			moved = append(moved, fmt.Sprintf("%s %s from %s to %s", emotion, c.words(), start, end))
		case estimate.Close:
			steady = append(steady, fmt.Sprintf("%s %s of %s", emotion, c.words(), c.units.Value(c.start.Mean)))
		case estimate.Identical:
			steady = append(steady, emotion+" stayed at "+end)
		case estimate.CannotTell:
			if len(unsure) == 0 || c.SamplesNeeded(1) > hardest.SamplesNeeded(1) {
				hardest = c
			}
			unsure = append(unsure, emotion)
		}
	}
	clauses := slices.Concat(moved, steady)
	if len(unsure) > 0 {
		clauses = append(clauses, fmt.Sprintf("cannot tell for %s (%s)", joinWithAnd(unsure), hardest.advice()))
	}
	if len(s.signed()) > 0 {
		class += " (traits from -1 to 1)"
	}
	return class + ": " + strings.Join(clauses, "; ") + "."
}

func geneMetric(class, emotion string) string { return class + "." + emotion + "_mean" }

// unscored reports the episodes that timed out, and the NPCs that the player never reached.
func (s Summary) unscored() string {
	if s.AllSurvive() {
		return ""
	}
	sentence := fmt.Sprintf("%s of episodes timed out, and %s of NPCs were never reached.",
		percent(s.change("timeout_rate").final.Mean), percent(s.change("unreached_rate").final.Mean))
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

func percent(share float64) string { return Units{Kind: estimate.Share}.Value(share) }

func joinWithAnd(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

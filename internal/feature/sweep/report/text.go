package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/render/summary"
)

// ranges give the lowest and the highest mean of each main metric that can be compared.
func ranges(t *sweep.Table, title func(sweep.Row) string) (text []string) {
	for _, metric := range metricsInOrder(t) {
		// Of the figures against further opponents, the win rates are enough here.
		if subject(metric) == "" || isRescored(t, metric) || isAgainstOpponent(metric) && estimate.KindOf(metric) != estimate.Share {
			continue
		}
		rows := rowsOf(t, metric)
		byMean := func(a, b sweep.Row) int { return cmp.Compare(a.Mean, b.Mean) }
		low, high := slices.MinFunc(rows, byMean), slices.MaxFunc(rows, byMean)
		if from, to := unitsOf(low).Pair(low.Mean, high.Mean); from == to {
			text = append(text, fmt.Sprintf("%s was %s in every run.", subject(metric), from))
		} else {
			text = append(text, fmt.Sprintf("%s runs from %s (%s) to %s (%s).", subject(metric), from, title(low), to, title(high)))
		}
	}
	return text
}

// Findings say what the tests found, what the figures cannot compare, what they rest on, and what would settle the rest.
func Findings(t *sweep.Table) []string {
	label := func(r sweep.Row) string { return r.Label }
	return slices.Concat(verdict(t, label), notes(t, label))
}

// verdict says what the tests found, or why there are none.
func verdict(t *sweep.Table, title func(sweep.Row) string) (text []string) {
	tested := slices.DeleteFunc(slices.Clone(t.Rows), func(r sweep.Row) bool { return r.Effect == nil })
	switch {
	case t.Baseline == nil:
		text = append(text, "The first run is not finished, so nothing is tested against it.")
	case len(tested) > 0:
		text = append(text, tally(tested, title(t.Rows[0])))
		text = append(text, surest(tested, title)...)
	case len(t.Baseline.Replicates) > 1:
		text = append(text, "No other run can be tested against the first.")
	}
	if slices.ContainsFunc(t.Rows, func(r sweep.Row) bool { return r.Replicates == 1 }) {
		text = append(text, oneReplicate(t))
	}
	return text
}

// notes say how far the figures can be trusted.
func notes(t *sweep.Table, title func(sweep.Row) string) []string {
	return slices.Concat(cautions(t), []string{sampleSizes(t)}, advice(t, title))
}

// cautions name the figures that mean something else in each run.
func cautions(t *sweep.Table) (text []string) {
	if t.ScoringsDiffer {
		text = append(text, "The scoring differs between runs, and fitness under one scoring cannot be compared with fitness under another.")
	}
	for _, r := range t.Rows {
		if r.Goal > 0 && math.Abs(r.Mean-r.Goal) > summary.GoalTolerance {
			text = append(text, fmt.Sprintf("%s ends at a win rate of %s, where its goal was %s.", r.Label, output.Percent(r.Mean, 1), output.Percent(r.Goal, 0)))
		}
	}
	hasOpponents := slices.ContainsFunc(t.Rows, func(r sweep.Row) bool { return isAgainstOpponent(r.Metric) })
	const mixed = "The player differs between runs, so a figure against a run's own player mixes what evolved with who played it. "
	switch {
	case t.PlayersDiffer && t.Evolved && hasOpponents:
		text = append(text, mixed+"Those marked vs_N are against the Nth of evaluate.players.")
	case t.PlayersDiffer && t.Evolved:
		text = append(text, mixed+"Set evaluate.players to measure every run against the same opponents.")
	case hasOpponents:
		text = append(text, "Figures marked vs_N are against the Nth of evaluate.players.")
	}
	return text
}

func sampleSizes(t *sweep.Table) string {
	span := func(noun string, size func(sweep.Row) int) string {
		bySize := func(a, b sweep.Row) int { return size(a) - size(b) }
		least, most := size(slices.MinFunc(t.Rows, bySize)), size(slices.MaxFunc(t.Rows, bySize))
		if least == most {
			return page.Count(most, noun)
		}
		return fmt.Sprintf("%d to %s", least, page.Count(most, noun))
	}
	return fmt.Sprintf("Each run has %s, measured on %s each.",
		span("replicate", func(r sweep.Row) int { return r.Replicates }), span("fresh episode", func(r sweep.Row) int { return r.Episodes }))
}

// oneReplicate is the note for a table in which some figure has only one replicate.
func oneReplicate(t *sweep.Table) string {
	if t.Earliest.Kind == store.Play.Name {
		return "The intervals are over each play's episodes. Differences between plays are not tested here; " + page.Program() + " compare tests them."
	}
	return "With one replicate, an interval describes only that one population, and a difference is not tested, since another seed might undo it. Raise replicates to 5 or more."
}

// tally counts the verdicts.
func tally(tested []sweep.Row, first string) string {
	var differ, similar, unsure int
	for _, r := range tested {
		switch {
		case r.IsClear():
			differ++
		case r.Effect.Verdict == estimate.CannotTell:
			unsure++
		default:
			similar++
		}
	}
	found := "No clear difference"
	if differ > 0 {
		found = page.Count(differ, "clear difference")
	}
	parts := []string{fmt.Sprintf("%s from the first run (%s), in %s with Holm's correction", found, first, page.Count(len(tested), "test"))}
	if similar > 0 {
		parts = append(parts, fmt.Sprint(similar, " close or identical"))
	}
	if unsure > 0 {
		parts = append(parts, fmt.Sprint("cannot tell for ", unsure))
	}
	return strings.Join(parts, "; ") + "."
}

// surest names the clear differences with the least p-values.
func surest(tested []sweep.Row, title func(sweep.Row) string) (text []string) {
	const most = 3
	differing := slices.DeleteFunc(slices.Clone(tested), func(r sweep.Row) bool { return !r.IsClear() })
	slices.SortStableFunc(differing, func(a, b sweep.Row) int { return cmp.Compare(a.Effect.P, b.Effect.P) })
	for _, r := range differing[:min(len(differing), most)] {
		text = append(text, fmt.Sprintf("At %s, %s differs by %s.", title(r), r.Metric, unitsOf(r).Difference(r.Effect.Difference, r.Effect.Interval)))
	}
	return text
}

// advice names the open difference with the least p-value, unless the correction makes that 1.
// A gene is named only if nothing else is open.
func advice(t *sweep.Table, title func(sweep.Row) string) []string {
	open := slices.DeleteFunc(slices.Clone(t.Rows), func(r sweep.Row) bool { return r.Effect == nil || r.Effect.Verdict != estimate.CannotTell })
	if len(open) == 0 {
		return nil
	}
	if main := slices.DeleteFunc(slices.Clone(open), func(r sweep.Row) bool { return isGene(r.Metric) }); len(main) > 0 {
		open = main
	}
	r := slices.MinFunc(open, func(a, b sweep.Row) int { return cmp.Compare(a.Effect.P, b.Effect.P) })
	text := []string{"For each difference that cannot be told, " + store.EffectsFile + " estimates how many replicates would settle it."}
	if r.Effect.PHolm < 1 {
		text[0] = fmt.Sprintf("One that cannot be told is %s at %s, a difference of %s; about %s would settle it.",
			r.Metric, title(r), unitsOf(r).Difference(r.Effect.Difference, r.Effect.Interval), page.Count(r.Effect.Needs, "replicate"))
	}
	if r.Effect.P < estimate.Level {
		text = append(text, "Intervals are not corrected for the number of tests, so one may exclude 0 by luck.")
	}
	return text
}

// hasOnlyEndings reports whether the runs have endings and no evolution, so that their genomes say nothing.
func hasOnlyEndings(t *sweep.Table) bool { return !t.Evolved && len(endingMetrics(t)) > 0 }

package suggest

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/inference"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/treesearch"
)

// A finalist is a candidate with its fresh episodes.
type finalist struct {
	*treesearch.Candidate
	variety Figure
	checks  []*treesearch.Checked // against each opponent
}

// confirm checks the best candidates on fresh episodes, and reports those whose effect is clear after Holm's correction.
func (s *session) confirm(r *Report, found *treesearch.Result) error {
	variety, err := s.sampleVariety(s.opponents[0])
	if err != nil {
		return err
	}
	start := &finalist{Candidate: found.Start, variety: s.varietyFigure(variety)}
	finalists, err := s.chooseFinalists(r, found, start)
	if err != nil {
		return err
	}
	r.Checked = len(finalists)
	for _, f := range append(finalists, start) {
		for _, variant := range f.Variants {
			checked, err := treesearch.Check(s.ctx, s.evaluator, variant, s.genomes, s.freshEpisodes, s.collected(), nil)
			if err != nil {
				return err
			}
			f.checks = append(f.checks, checked)
		}
	}
	r.Before = s.figureOf(start).Value
	var suggestions []Suggestion
	var p []float64
	for _, f := range finalists {
		suggestion, err := s.newSuggestion(f, start)
		if err != nil {
			return err
		}
		suggestions, p = append(suggestions, suggestion), append(p, s.pValue(suggestion))
	}
	for i, corrected := range inference.Holm(p) {
		if corrected < estimate.Level && s.keepsLimits(finalists[i], start) {
			r.Suggestions = append(r.Suggestions, suggestions[i])
		}
	}
	slices.SortStableFunc(r.Suggestions, func(a, b Suggestion) int { return cmp.Compare(s.benefit(b), s.benefit(a)) })
	for i := range r.Suggestions {
		r.Suggestions[i].Folder = strconv.Itoa(i + 1)
	}
	return nil
}

// chooseFinalists goes down the ranking as far as the unedited trees. An edit changes which situations
// arise, so each finalist's variety is measured again, over its own.
func (s *session) chooseFinalists(r *Report, found *treesearch.Result, start *finalist) (finalists []*finalist, _ error) {
	tries := s.varietyTries()
	for _, c := range found.Ranking {
		if c == found.Start || tries == 0 || len(finalists) == s.shortlist {
			break
		}
		if slices.ContainsFunc(finalists, func(better *finalist) bool { return repeats(c, better.Candidate) }) {
			continue
		}
		tries--
		variety, err := s.sampleVariety(c.Variants[0])
		if err != nil {
			return nil, err
		}
		if f := (&finalist{Candidate: c, variety: s.varietyFigure(variety)}); f.variety.Value >= s.options.MinVariety*start.variety.Value {
			finalists = append(finalists, f)
		} else {
			r.TooUniform++
		}
	}
	return finalists, nil
}

// repeats reports whether a candidate offers little beside a better one: it is no smaller, and most of its edits are to the same places.
func repeats(c, better *treesearch.Candidate) bool {
	shared := 0
	for _, e := range c.Edits {
		if slices.ContainsFunc(better.Edits, e.IsNear) {
			shared++
		}
	}
	return len(c.Edits) >= len(better.Edits) && 2*shared > len(c.Edits)
}

// varietyFigure takes its interval from batches of the situations.
func (s *session) varietyFigure(v *measure.Variety) Figure {
	const batches = 16
	var parts stats.Moments
	for batch := range batches {
		part := measure.Variety{Experiment: v.Experiment, Workers: 1}
		for _, situations := range v.Situations {
			part.Situations = append(part.Situations, situations[batch*len(situations)/batches:(batch+1)*len(situations)/batches])
		}
		mean, _ := part.Of(s.genomes)
		parts.Add(mean)
	}
	mean, _ := v.Of(s.genomes)
	bounds, _ := parts.Interval()
	reach := (bounds[1] - bounds[0]) / 2
	return Figure{mean, [2]float64{max(0, mean-reach), min(1, mean+reach)}}
}

// measurementOf is of the aim's figure, unless that is variety. To close a hole, it is the exploit's win rate.
func (s *session) measurementOf(f *finalist) treesearch.Measurement {
	last := f.checks[len(f.checks)-1]
	if s.options.For == Fitness {
		return last.MeanFitness()
	}
	return last.RateOf(arenas.PlayerWon)
}

func (s *session) figureOf(f *finalist) Figure {
	switch s.options.For {
	case Variety:
		return f.variety
	case Fitness:
		return figure(s.measurementOf(f))
	}
	last := f.checks[len(f.checks)-1]
	return Figure{last.WinRate(), last.Interval(arenas.PlayerWon)}
}

func figure(m treesearch.Measurement) Figure { return Figure{m.Mean, m.Interval()} }

func (s *session) newSuggestion(f, start *finalist) (n Suggestion, err error) {
	before, after := s.figureOf(start), s.figureOf(f)
	change := Figure{after.Value - before.Value, stats.DifferenceInterval(after.Value, after.Interval, before.Value, before.Interval)}
	if s.options.For != Variety {
		change = figure(s.measurementOf(f).Minus(s.measurementOf(start)))
	}
	n = Suggestion{
		Before: before.Value, After: after.Value, Interval: after.Interval, Change: change.Value, ChangeInterval: change.Interval,
		VarietyBefore: start.variety.Value, VarietyAfter: f.variety.Value,
	}
	if s.experiment.Spec().HasPlayer() {
		n.WinRates = &WinRates{start.checks[0].WinRate(), f.checks[0].WinRate()}
	}
	if s.options.Exploit != nil {
		n.Gains = newGains(f, start)
	}
	return n, s.addTrees(&n, f.Candidate, start.Candidate)
}

// newGains supposes that tuning shifts the log odds of both players alike.
func newGains(f, start *finalist) *Gains {
	advantageOf := func(f *finalist) treesearch.Measurement {
		return f.checks[1].RateOf(arenas.PlayerWon).InLogOdds().Minus(f.checks[0].RateOf(arenas.PlayerWon).InLogOdds())
	}
	usual, exploit := start.checks[0].WinRate(), start.checks[1].WinRate()
	gainWith := func(change float64) float64 { return stats.FromLogOdds(stats.LogOdds(exploit)+change) - usual }
	change := advantageOf(f).Minus(advantageOf(start))
	bounds := change.Interval()
	return &Gains{
		GainBefore: exploit - usual, GainAfter: gainWith(change.Mean), GainInterval: [2]float64{gainWith(bounds[0]), gainWith(bounds[1])},
		p: inference.IntervalP(change.Mean, bounds),
	}
}

// benefit is positive for a suggestion that serves the aim.
func (s *session) benefit(n Suggestion) float64 {
	switch {
	case n.Gains != nil:
		return n.GainBefore - n.GainAfter
	case s.options.For == Harder:
		return -n.Change
	}
	return n.Change
}

// pValue is of the claim that a suggestion helps.
func (s *session) pValue(n Suggestion) float64 {
	switch {
	case s.benefit(n) <= 0, n.Gains != nil && n.Change >= 0:
		return 1
	case n.Gains != nil:
		return n.p
	}
	return inference.IntervalP(n.Change, n.ChangeInterval)
}

func (s *session) keepsLimits(f, start *finalist) bool {
	for i, checked := range f.checks {
		if timeoutRate(checked.Tally)-timeoutRate(start.checks[i].Tally) > maxMoreTimeouts {
			return false
		}
	}
	drift := math.Abs(f.checks[0].WinRate() - start.checks[0].WinRate())
	return (s.options.For != Variety || drift <= maxDriftForVariety) && (s.options.Exploit == nil || drift <= maxDriftToClose)
}

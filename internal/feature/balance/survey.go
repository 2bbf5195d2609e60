package balance

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

const (
	rise = 0.1
	// mostAlone rules are measured one at a time, and searched for cliffs. Strong rules interact, as
	// health does with damage, so their effects among other changes are not those that a designer would see.
	mostAlone = 10
	// leastPerRule is the budget for each rule below which all are measured together, and none is screened.
	leastPerRule = 30
)

// survey screens the rules, measures the strongest alone and the rest together, and looks for cliffs.
func (s *session) survey(r *Report) (err error) {
	const usualPerRule = 12_000
	r.Survey = &Survey{Effects: []Effect{}, Scanned: []string{}}
	var strong, weak []factor
	var atZero []*rule
	for _, rule := range s.rules {
		f, skipped := s.riseOf(rule)
		if skipped == "" {
			weak = append(weak, f)
			continue
		}
		r.Effects = append(r.Effects, Effect{Rule: rule.Name, From: rule.Default, To: rule.Default, Skipped: skipped})
		if (skipped == AtZero || skipped == Switch) && rule.isRanged {
			atZero = append(atZero, rule)
		}
	}
	s.evaluator.Expect(min(s.budget, usualPerRule*len(s.rules)))
	switch {
	case len(weak) <= mostAlone:
		strong, weak = weak, nil
	case s.budget >= leastPerRule*len(weak):
		if strong, weak, err = s.screen(weak, s.budget/10); err != nil {
			return err
		}
	}
	if err := s.measureAlone(r, strong); err != nil {
		return err
	}
	if err := s.measureTogether(r, weak, len(strong) == 0); err != nil {
		return err
	}
	slices.SortStableFunc(r.Effects, func(a, b Effect) int {
		return cmp.Or(cmp.Compare(math.Abs(b.Points), math.Abs(a.Points)), cmp.Compare(a.Skipped, b.Skipped))
	})
	scanned := atZero
	for _, f := range strong {
		scanned = append(scanned, f.rule)
	}
	return s.findCliffs(r, scanned)
}

// riseOf returns the two values that show a rule's effect: its own, and one 10% higher.
// A whole number moves by at least 1, and a rule that cannot rise falls instead.
func (s *session) riseOf(r *rule) (factor, Reason) {
	switch {
	case r.isForOtherStyle(s.experiment):
		return factor{}, OtherStyle
	case isSwitch(r.Rule):
		return factor{}, Switch
	case r.Default == 0:
		return factor{}, AtZero
	}
	change := float64(rise * r.scale())
	if r.Whole {
		change = max(1, math.Round(change))
	}
	for _, value := range []float64{tidy(r.Default + change), tidy(r.Default - change)} {
		if config.Allows(r.Rule, value) && s.accepts(with(nil, r, value)) {
			return factor{r, [2]float64{r.Default, value}}, ""
		}
	}
	return factor{}, Refused
}

// effect scales the change between a factor's levels, and the half-width of its interval, to points for a rise of 10%.
func (f factor) effect(change, reach float64) Effect {
	scale := 100 * rise * f.rule.scale() / (f.levels[1] - f.levels[0])
	points, width := float64(change*scale), math.Abs(float64(reach*scale))
	return Effect{Rule: f.rule.Name, Points: tidy(points), Interval: [2]float64{tidy(points - width), tidy(points + width)}, From: f.levels[0], To: f.levels[1]}
}

// screen ranks the rules by the change from one end of their ranges to the other, so that a cliff on either side counts.
func (s *session) screen(all []factor, episodes int) (strong, weak []factor, _ error) {
	spans := slices.Clone(all)
	for i, f := range spans {
		for level, end := range []float64{f.rule.low, f.rule.high} {
			spans[i].levels[level] = f.rule.Default
			if s.accepts(with(nil, f.rule, end)) {
				spans[i].levels[level] = end
			}
		}
	}
	fit, err := s.regress(spans, episodes, eval.Aiming, forScreen)
	if err != nil {
		return nil, nil, err
	}
	size := map[*rule]float64{}
	for i, f := range all {
		size[f.rule] = math.Abs(fit[i].change)
	}
	slices.SortStableFunc(all, func(a, b factor) int { return cmp.Compare(size[b.rule], size[a.rule]) })
	return all[:mostAlone], all[mostAlone:], nil
}

// measureAlone plays the experiment's rules, and each factor's rise on the same episodes.
func (s *session) measureAlone(r *Report, factors []factor) error {
	const most = 4000
	samples := []*sample{s.newSample(values{}, eval.Measuring, forVerdict)}
	for _, f := range factors {
		samples = append(samples, s.newSample(with(nil, f.rule, f.levels[1]), eval.Measuring, forVerdict))
	}
	share := s.budget / 4
	if len(factors) == 0 {
		share = s.budget / 10
	}
	if err := s.fill(max(1, min(share/len(samples), most)), samples...); err != nil {
		return err
	}
	figure := samples[0].figure()
	r.WinRate, r.Interval = figure.WinRate, figure.Interval
	for i, f := range factors {
		r.Effects = append(r.Effects, f.effect(pairedDifference(samples[0], samples[i+1])))
	}
	return nil
}

// pairedDifference returns the change in the win rate between samples of the same episodes, and the half-width
// of its 95% interval. As in Agresti and Min's interval, a little is added to each count, so that it is never 0.
func pairedDifference(before, after *sample) (change, reach float64) {
	differing := 2.0
	for i, won := range before.won {
		if won != after.won[i] {
			differing++
		}
	}
	n, change := float64(before.episodes()), after.rate()-before.rate()
	return change, stats.Z95 * math.Sqrt(differing-float64(n*change*change)) / n
}

// measureTogether raises a random half of the factors in each episode. If nothing else needs the budget, it takes it all.
func (s *session) measureTogether(r *Report, factors []factor, isLast bool) error {
	if len(factors) == 0 {
		return nil
	}
	episodes := s.budget / 7
	if isLast {
		episodes = s.left()
	}
	fit, err := s.regress(factors, episodes, eval.Measuring, forJoint)
	for i, term := range fit {
		r.Effects = append(r.Effects, factors[i].effect(term.change, term.reach))
	}
	return err
}

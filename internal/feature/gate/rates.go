package gate

import (
	"maps"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// wholeCast is the class of a rate that was stored only for all the classes together.
const wholeCast = "all classes"

// A rateReader reads the rates of both sides of a comparison in the same way.
type rateReader struct {
	classes, actions, events []string // those of either side
	// isCoarse is set if a side has only the means that the first release stored.
	isCoarse        bool
	hasClassActions bool
	// isRedrawn is set if the sides have different seeds, so that random genomes differ too.
	isRedrawn bool
}

func newRateReader(before, after *result.Summary) rateReader {
	r := rateReader{classes: union(before.Plan.Classes, after.Plan.Classes), hasClassActions: true}
	r.isRedrawn = before.Replicates[0].Seed != after.Replicates[0].Seed
	for _, replicate := range slices.Concat(before.Replicates, after.Replicates) {
		r.actions = union(r.actions, slices.Collect(maps.Keys(replicate.Actions)))
		r.events = union(r.events, slices.Collect(maps.Keys(replicate.Events)))
		r.isCoarse = r.isCoarse || replicate.Rates == nil
		r.hasClassActions = r.hasClassActions && replicate.ClassActions != nil
	}
	return r
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// ofEpisodes reads one set of figures, with the noise of their episodes. The others are those of the other side.
func (r rateReader) ofEpisodes(s *result.Summary, f, others *result.Figures) (rates []behaviour.Rate) {
	if r.isCoarse {
		return r.coarse(f, others)
	}
	for _, class := range r.classes {
		stored, plays := f.Rates[class]
		if !plays {
			continue
		}
		add := func(rate behaviour.Rate) {
			mean, isStored := stored.Means[rate.Key()]
			rate.Class, rate.Mean, rate.Error, rate.Samples = class, mean[0], mean[1]*r.widening(stored), f.Episodes
			if !isStored && rate.Kind == behaviour.BranchRate || len(stored.Means) == 0 {
				rate.Error = math.Inf(1)
			}
			rates = append(rates, rate)
		}
		for _, name := range r.actions {
			add(behaviour.Rate{Kind: behaviour.ActionRate, Name: name, ID: name})
		}
		if s.Behaviour != nil {
			for _, b := range s.Behaviour.Branches[class] {
				add(behaviour.Rate{Kind: behaviour.BranchRate, Name: b.Name, ID: b.ID, Opposite: b.Opposite})
			}
		}
		for _, name := range r.events {
			add(behaviour.Rate{Kind: behaviour.EventRate, Name: name, ID: name})
		}
	}
	return rates
}

// widening allows for the draw of random genomes, which more episodes do not average out.
// It is the design effect at its worst, when the genome decides all that happens in a life.
func (r rateReader) widening(stored result.Rates) float64 {
	if !r.isRedrawn {
		return 1
	}
	return math.Sqrt(1 + max(stored.Reuse, 0))
}

// coarse reads means that were stored with no error, and gives each a cautious one.
func (r rateReader) coarse(f, others *result.Figures) (rates []behaviour.Rate) {
	everyone := wholeCast
	if len(r.classes) == 1 {
		everyone = r.classes[0]
	}
	shares := map[string]map[string]float64{everyone: f.Actions}
	if r.hasClassActions {
		shares = f.ClassActions
	}
	// A share varies most if each episode, or each random genome, keeps to one action.
	perDraw := 1 / float64(max(f.Episodes, 1))
	if r.isRedrawn {
		perDraw += 1.0 / config.RandomCastSize
	}
	for _, class := range slices.Sorted(maps.Keys(shares)) {
		for _, name := range r.actions {
			share := shares[class][name]
			standardError := math.Sqrt(max(share*(1-share), 0) * perDraw)
			rates = append(rates, behaviour.Rate{Class: class, Kind: behaviour.ActionRate, Name: name, ID: name, Mean: share, Error: standardError, Samples: f.Episodes})
		}
	}
	for _, name := range r.events {
		rate := behaviour.Rate{Class: everyone, Kind: behaviour.EventRate, Name: name, ID: name, Mean: f.Events[name], Samples: f.Episodes}
		rate.Error = r.eventError(rate, f, others)
		rates = append(rates, rate)
	}
	return rates
}

// eventError takes the largest error of any class, from whichever side stored errors.
// That side may never have seen the event, so the error is at least that of a Poisson count.
func (r rateReader) eventError(rate behaviour.Rate, f, others *result.Figures) float64 {
	source, episodes := f, float64(max(f.Episodes, 1))
	if source.Rates == nil {
		source = others
	}
	if source.Rates == nil {
		return math.Inf(1)
	}
	largest := math.Sqrt(math.Abs(rate.Mean) / episodes)
	for _, stored := range source.Rates {
		largest = max(largest, stored.Means[rate.Key()][1]*r.widening(stored)*math.Sqrt(float64(source.Episodes)/episodes))
	}
	return largest
}

// ofReplicates takes the replicate as the unit, so that its errors include the luck of evolution.
func (r rateReader) ofReplicates(s *result.Summary) (rates []behaviour.Rate) {
	means := map[[2]string]*stats.Moments{}
	for _, replicate := range s.Replicates {
		for _, rate := range r.ofEpisodes(s, &replicate.Figures, &replicate.Figures) {
			key := [2]string{rate.Class, rate.Key()}
			if means[key] == nil {
				means[key] = &stats.Moments{}
				rates = append(rates, rate)
			}
			if r.isCoarse || !math.IsInf(rate.Error, 0) {
				means[key].Add(rate.Mean)
			}
		}
	}
	for i := range rates {
		rate := &rates[i]
		m := means[[2]string{rate.Class, rate.Key()}]
		rate.Mean, rate.Error, rate.Samples = m.Mean, math.Inf(1), m.N
		if m.N >= leastReplicates {
			rate.Error = m.SD() / math.Sqrt(float64(m.N))
		}
	}
	return rates
}

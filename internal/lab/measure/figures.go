package measure

import (
	"context"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// A Subject is some populations, and the fresh episodes on which they are measured.
type Subject struct {
	Genomes  config.Populations
	Fixed    config.FixedGenes
	Seed     uint64
	Episodes int
	IsRandom bool // the genomes were drawn from the seed
}

func (s Subject) sampler(e *config.Experiment, collect eval.Detail) *eval.Sampler {
	sampler := eval.NewSampler(e, s.Genomes, eval.SeedSequence{Seed: s.Seed})
	sampler.Fixed, sampler.Collect = s.Fixed, collect
	return sampler
}

// Figures plays a subject's episodes against the experiment's player, and again against each
// further opponent. If each is set, it is told of the former, with the totals up to then.
func Figures(ctx context.Context, evaluator *eval.Evaluator, s Subject, pending PendingVariety, each func(*eval.Trial, *eval.Result, *Accumulator)) (result.Figures, error) {
	e := evaluator.Experiment
	totals, watcher, activity := NewAccumulator(e), NewWatcher(e), NewActivity(e)
	err := evaluator.Play(ctx, activity.Sampling(watcher.Watching(s.sampler(e, eval.Scores).Take(s.Episodes))), func(t *eval.Trial, r *eval.Result) {
		totals.Add(t, r)
		watcher.Add(t, r)
		activity.Add(t, r)
		if each != nil {
			each(t, r, totals)
		}
	})
	if err != nil {
		return result.Figures{}, err
	}
	variety, err := pending()
	if err != nil {
		return result.Figures{}, err
	}
	f := totals.figures()
	f.Rates = activity.stored(s)
	addByClass := func(metric string, mean float64, byClass map[string]float64) {
		for name, value := range byClass {
			f.Metrics[metric], f.Metrics[name+"."+metric] = mean, value
		}
	}
	mean, byClass := variety.Of(s.Genomes)
	addByClass("variety", mean, byClass)
	mean, byClass = watcher.Distinctness()
	addByClass("distinctness", mean, byClass)
	if len(byClass) > 0 {
		f.Intervals["distinctness"] = watcher.Interval(mean)
	}
	for class, name := range e.ClassNames() {
		for gene, emotion := range e.Emotions.Names() {
			f.Metrics[name+"."+emotion+"_mean"] = GeneMoments(s.Genomes[class], gene).Mean
		}
	}
	return f, addOpponents(ctx, evaluator, s, &f)
}

// addOpponents adds the figures against each of evaluate.players, on the same episodes.
func addOpponents(ctx context.Context, evaluator *eval.Evaluator, s Subject, f *result.Figures) error {
	e := evaluator.Experiment
	for i, opponent := range e.Opponents {
		totals, sampler := NewAccumulator(e), s.sampler(e, eval.Scores)
		sampler.Player = opponent
		if err := evaluator.Play(ctx, sampler.Take(s.Episodes), totals.Add); err != nil {
			return err
		}
		against, prefix := totals.figures(), "vs_"+strconv.Itoa(i+1)+"."
		for _, name := range []string{"fitness", "player_win_rate", "npc_lifespan", "timeout_rate"} {
			if value, measured := against.Metrics[name]; measured {
				f.Metrics[prefix+name] = value
			}
			if bounds, measured := against.Intervals[name]; measured {
				f.Intervals[prefix+name] = bounds
			}
		}
	}
	return nil
}

func (a *Accumulator) figures() result.Figures {
	e, episodes := a.experiment, a.Episodes()
	f := result.Figures{
		Episodes: episodes, NPCTicks: a.All.Decisions(), Actions: a.actionShares(&a.All),
		Metrics:   map[string]float64{"episode_seconds": a.Seconds.Mean, "unreached_rate": a.All.UnreachedRate()},
		Intervals: map[string][2]float64{}, Events: map[string]float64{},
	}
	for outcome, name := range outcomeMetrics {
		if outcome == arenas.TimedOut || e.Arena.Spec.HasPlayer() {
			f.Metrics[name], f.Intervals[name] = a.Rate(outcome), a.Interval(outcome)
		}
	}
	for i, ending := range e.Endings() {
		name := behaviour.EndingMetric(ending)
		f.Metrics[name], f.Intervals[name] = float64(a.endings[i])/float64(episodes), stats.Wilson(a.endings[i], episodes)
	}
	for event, amount := range a.All.events {
		if a.All.Lives > 0 {
			f.Events[e.Arena.Spec.Events[event].Name] = amount / float64(a.All.Lives)
		}
	}
	a.All.addMeans(&f, "")
	if len(e.Classes) > 1 {
		f.ClassActions = map[string]map[string]float64{}
	}
	for class, name := range e.ClassNames() {
		a.ByClass[class].addMeans(&f, name+".")
		if f.ClassActions != nil {
			f.ClassActions[name] = a.actionShares(&a.ByClass[class])
		}
	}
	return f
}

func (a *Accumulator) actionShares(g *Group) map[string]float64 {
	shares := map[string]float64{}
	if total := g.Decisions(); total > 0 {
		for action, count := range g.actions {
			shares[a.experiment.Arena.Spec.Actions[action].Name] = float64(count) / float64(total)
		}
	}
	return shares
}

func (g *Group) addMeans(f *result.Figures, prefix string) {
	for name, ratio := range map[string]stats.Ratio{"fitness": g.Fitness, "npc_lifespan": g.Lifespan} {
		if mean, ok := ratio.Mean(); ok {
			f.Metrics[prefix+name] = mean
		}
		if bounds, ok := ratio.Interval(); ok {
			f.Intervals[prefix+name] = estimate.KindOf(name).Cut(bounds)
		}
	}
}

// GeneMoments gives the mean and spread of one gene in a population.
func GeneMoments(population []genome.Genome, gene int) (moments stats.Moments) {
	for _, genes := range population {
		moments.Add(genes[gene])
	}
	return moments
}

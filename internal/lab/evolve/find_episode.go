package evolve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// A Query picks an episode of a run.
type Query struct {
	// Seed is an episode's, from lives.csv or an error. If it is nil, Episode
	// picks among the fresh episodes, counted from 0.
	Seed    *int32
	Episode int
	// Replicate and Generation narrow the search for a seed. Where they are nil,
	// a fresh episode is of the last generation recorded and, without a seed, of replicate 0.
	Replicate, Generation *int
	// Opponent, counted from 1, has one of evaluate.players play a fresh episode.
	Opponent int
}

// FindEpisode finds an episode of the run in a folder, even one that stopped or
// failed. It fails if the folder no longer fits the experiment.
func FindEpisode(ctx context.Context, e *config.Experiment, dir string, q Query) (*eval.EpisodeSpec, error) {
	h, err := readHistory(ctx, e, dir)
	if err != nil {
		return nil, err
	}
	f := finder{h, q}
	switch {
	case q.Replicate != nil && (*q.Replicate < 0 || *q.Replicate >= e.Replicates):
		return nil, input.Errorf("%s has the replicates 0 to %d, not %d", dir, e.Replicates-1, *q.Replicate)
	case q.Generation != nil && (*q.Generation < 0 || *q.Generation > e.Generations):
		return nil, input.Errorf("%s has the generations 0 to %d, not %d", dir, e.Generations, *q.Generation)
	case q.Opponent < 0 || q.Opponent > len(e.Opponents):
		return nil, input.Errorf("%s has %d further opponents under evaluate.players, so no opponent %d", dir, len(e.Opponents), q.Opponent)
	case q.Seed == nil:
		return f.fresh(f.chosenReplicates()[0], q.Episode)
	case *q.Seed%2 != 0:
		return f.measuredBySeed(ctx)
	case q.Opponent > 0:
		return nil, input.Errorf("the seed %d is even, so it is of selection, which no further opponent plays", *q.Seed)
	}
	return f.selectionBySeed(ctx)
}

type finder struct {
	*history
	Query
}

func (f finder) chosenReplicates() (replicates []int) {
	for replicate := range f.experiment.Replicates {
		if f.Replicate == nil || *f.Replicate == replicate {
			replicates = append(replicates, replicate)
		}
	}
	return replicates
}

func (f finder) fresh(replicate, episode int) (*eval.EpisodeSpec, error) {
	e, number := f.experiment, max(0, len(f.episodes[replicate])-1)
	if f.Generation != nil {
		number = *f.Generation
	}
	g, _, err := f.generation(replicate, number)
	if err != nil {
		return nil, err
	}
	sampler := eval.NewSampler(e, g.genomes, eval.SeedSequence{Seed: e.FreshSeed(replicate)})
	about := fmt.Sprintf("fresh episode %d of replicate %d, generation %d", episode, replicate, number)
	if f.Opponent > 0 {
		sampler.Player = e.Opponents[f.Opponent-1]
		about += fmt.Sprint(", against opponent ", f.Opponent)
	}
	spec, err := sampler.Episode(episode, about)
	if err == nil {
		spec.IDs = g.idsIn(&spec.Trial)
	}
	return spec, err
}

func (g *generation) idsIn(t *eval.Trial) (ids []int) {
	for slot, class := range g.experiment.Stage.Roster {
		ids = append(ids, g.id(class, t.Members[slot]))
	}
	return ids
}

// measuredBySeed looks among all the episodes with odd seeds.
func (f finder) measuredBySeed(ctx context.Context) (*eval.EpisodeSpec, error) {
	e := f.experiment
	var foundReplicate, foundEpisode int
	var places []string
	for _, replicate := range f.chosenReplicates() {
		if episode := (eval.SeedSequence{Seed: e.FreshSeed(replicate)}).Find(*f.Seed, e.FreshEpisodes); episode >= 0 {
			foundReplicate, foundEpisode = replicate, episode
			places = append(places, fmt.Sprint("replicate ", replicate))
		}
	}
	if len(places) == 1 {
		return f.fresh(foundReplicate, foundEpisode)
	}
	if len(places) > 0 {
		return nil, f.notOne(places)
	}
	if episode := measure.SituationSeeds.Find(*f.Seed, e.SampleEpisodes()); episode >= 0 {
		return measure.SituationSampler(e).Episode(episode, fmt.Sprintf("episode %d of those that sample situations for variety", episode))
	}
	if episode := measure.BehaviourSeeds(e).Find(*f.Seed, measure.BehaviourEpisodes(e.Budget())); episode >= 0 {
		return f.ofDescription(ctx, episode)
	}
	return nil, f.notOne(nil)
}

// ofDescription describes the last generations again. That plays a seed with
// several casts, of which this takes the one that fails, or else the first.
func (f finder) ofDescription(ctx context.Context, episode int) (*eval.EpisodeSpec, error) {
	e := f.experiment
	survivors := make(config.Populations, len(e.Classes))
	for replicate := range e.Replicates {
		g, _, err := f.generation(replicate, e.Generations)
		if err != nil {
			return nil, err
		}
		measure.AddSample(survivors, g.genomes)
	}
	var found []eval.Trial
	_, err := eval.With(e, result.Options{}, func(evaluator *eval.Evaluator) (*behaviour.Record, error) {
		evaluator.OnTrial = func(t *eval.Trial) {
			if t.Seed == *f.Seed {
				found = append(found, t.Clone())
			}
		}
		return describe(ctx, evaluator, survivors)
	})
	if _, failed := errors.AsType[*eval.EpisodeError](err); failed {
		slices.Reverse(found)
	} else if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, f.notOne(nil)
	}
	return &eval.EpisodeSpec{Trial: found[0], About: fmt.Sprintf("episode %d of those that describe the last generation", episode)}, nil
}

func (f finder) selectionBySeed(ctx context.Context) (*eval.EpisodeSpec, error) {
	e := f.experiment
	var found []*eval.EpisodeSpec
	var places []string
	for _, replicate := range f.chosenReplicates() {
		counts := f.episodes[replicate]
		if len(counts) <= e.Generations && (replicate == 0 || len(f.episodes[replicate-1]) > e.Generations) {
			// The run stopped in the next generation, perhaps at this very episode.
			counts = append(slices.Clone(counts), mostEpisodes(e))
		}
		for number, count := range counts {
			seeds := (&generation{experiment: e, replicate: replicate, number: number}).selectionSeeds()
			if f.Generation != nil && *f.Generation != number || seeds.Find(*f.Seed, count) < 0 {
				continue
			}
			spec, err := f.rescore(ctx, replicate, number)
			if err != nil {
				return nil, err
			}
			if spec != nil {
				found, places = append(found, spec), append(places, fmt.Sprintf("replicate %d, generation %d", replicate, number))
			}
		}
	}
	if len(found) != 1 {
		return nil, f.notOne(places)
	}
	return found[0], nil
}

// rescore plays a generation again, because its later trials depend on who was
// reached in the earlier ones. It returns nil if no trial has the seed.
func (f finder) rescore(ctx context.Context, replicate, number int) (*eval.EpisodeSpec, error) {
	g, recorded, err := f.generation(replicate, number)
	if err != nil {
		return nil, err
	}
	found, err := eval.With(f.experiment, result.Options{}, func(evaluator *eval.Evaluator) (found *eval.EpisodeSpec, err error) {
		episode := 0
		evaluator.OnTrial = func(t *eval.Trial) {
			if t.Seed == *f.Seed && found == nil {
				about := fmt.Sprintf("selection episode %d of replicate %d, generation %d", episode, replicate, number)
				found = &eval.EpisodeSpec{Trial: t.Clone(), IDs: g.idsIn(t), About: about}
			}
			episode++
		}
		err = g.score(ctx, evaluator, nil)
		return found, err
	})
	if _, failed := errors.AsType[*eval.EpisodeError](err); failed && recorded == nil {
		return found, nil // the run failed here too
	}
	sameFitness := func(a, b genome.Scored) bool { return a.Fitness == b.Fitness }
	if err == nil && recorded != nil && !slices.EqualFunc(slices.Concat(recorded...), slices.Concat(g.scored...), sameFitness) {
		err = f.mismatch(g)
	}
	return found, err
}

func (f finder) notOne(places []string) error {
	if len(places) > 1 {
		return input.Errorf("several episodes of %s have the seed %d; choose from %s", f.dir, *f.Seed, strings.Join(places, "; "))
	}
	within := ""
	if f.Replicate != nil || f.Generation != nil {
		within = " in that replicate and generation"
	}
	return input.Errorf("no episode of %s has the seed %d%s; take one from the column episode_seed of lives.csv", f.dir, *f.Seed, within)
}

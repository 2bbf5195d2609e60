package experiments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

func (e stagehand) Recall(ctx context.Context, dir string, options backstage.RecallOptions) (*backstage.Fixture, error) {
	h, err := e.readHistory(dir)
	if err != nil {
		return nil, err
	}
	r := recall{h, options}
	switch {
	case r.Replicate != nil && (*r.Replicate < 0 || *r.Replicate >= e.replicates):
		return nil, input.Errorf("%s has the replicates 0 to %d, not %d", dir, e.replicates-1, *r.Replicate)
	case r.Generation != nil && (*r.Generation < 0 || *r.Generation > e.generations):
		return nil, input.Errorf("%s has the generations 0 to %d, not %d", dir, e.generations, *r.Generation)
	case r.Opponent < 0 || r.Opponent > len(e.opponents):
		return nil, input.Errorf("%s has %d further opponents under evaluate.players, so no opponent %d", dir, len(e.opponents), r.Opponent)
	case r.Seed == nil:
		return r.fresh(r.chosenReplicates()[0], r.Episode)
	case *r.Seed%2 != 0:
		return r.freshBySeed(ctx)
	case r.Opponent > 0:
		return nil, input.Errorf("the seed %d is even, so it is of selection, which no further opponent plays", *r.Seed)
	}
	return r.selectionBySeed(ctx)
}

type recall struct {
	*history
	backstage.RecallOptions
}

func (r recall) chosenReplicates() (replicates []int) {
	for replicate := range r.replicates {
		if r.Replicate == nil || *r.Replicate == replicate {
			replicates = append(replicates, replicate)
		}
	}
	return replicates
}

func (r recall) fresh(replicate, episode int) (*backstage.Fixture, error) {
	number := max(0, len(r.episodes[replicate])-1)
	if r.Generation != nil {
		number = *r.Generation
	}
	g, _, err := r.generation(replicate, number)
	if err != nil {
		return nil, err
	}
	s := series{seed: r.freshSeed(replicate), player: r.player}
	about := fmt.Sprintf("fresh episode %d of replicate %d, generation %d", episode, replicate, number)
	if r.Opponent > 0 {
		s.player, about = r.opponents[r.Opponent-1], fmt.Sprintf("%s, against opponent %d", about, r.Opponent)
	}
	m, err := r.dealOne(s, g.genomes, episode)
	if err != nil {
		return nil, err
	}
	return r.newFixture(m, g.genomes, g.id, about), nil
}

func (r recall) freshBySeed(ctx context.Context) (*backstage.Fixture, error) {
	var replicates, episodes []int
	var places []string
	for _, replicate := range r.chosenReplicates() {
		if episode := (series{seed: r.freshSeed(replicate)}).find(*r.Seed, r.freshEpisodes); episode >= 0 {
			replicates, episodes, places = append(replicates, replicate), append(episodes, episode), append(places, fmt.Sprint("replicate ", replicate))
		}
	}
	if len(places) == 1 {
		return r.fresh(replicates[0], episodes[0])
	}
	if len(places) > 0 {
		return nil, r.notOne(places)
	}
	if episode := bankSeries.find(*r.Seed, r.episodesForBank()); episode >= 0 {
		return r.ofBank(episode)
	}
	if episode := (series{seed: random.Derive(r.seed, forBehaviour)}).find(*r.Seed, r.watchedEpisodes()); episode >= 0 {
		return r.ofDescription(ctx, episode)
	}
	return nil, r.notOne(nil)
}

func (r recall) ofBank(episode int) (*backstage.Fixture, error) {
	genomes, err := r.bankGenomes()
	if err != nil {
		return nil, err
	}
	m, err := r.dealOne(bankSeries, genomes, episode)
	if err != nil {
		return nil, err
	}
	return r.newFixture(m, genomes, nil, fmt.Sprintf("episode %d of those that sample situations for variety", episode)), nil
}

// ofDescription describes the last generations again. That plays a seed with
// several casts, of which this takes the one that fails, or else the first.
func (r recall) ofDescription(ctx context.Context, episode int) (*backstage.Fixture, error) {
	survivors := make(populations, len(r.classes))
	for replicate := range r.replicates {
		g, _, err := r.generation(replicate, r.generations)
		if err != nil {
			return nil, err
		}
		survivors.addSample(g.genomes)
	}
	c, err := r.newCrew(0)
	if err != nil {
		return nil, err
	}
	var found []*backstage.Fixture
	c.onDeal = func(m *match, genomes populations) {
		if m.seed == *r.Seed {
			found = append(found, r.newFixture(m, genomes, nil, fmt.Sprintf("episode %d of those that describe the last generation", episode)))
		}
	}
	_, err = c.describe(ctx, survivors, r.player, r.watchedEpisodes())
	if _, failed := errors.AsType[*episodeError](err); failed {
		slices.Reverse(found)
		err = nil
	}
	if err := errors.Join(err, c.close()); err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, r.notOne(nil)
	}
	return found[0], nil
}

func (r recall) selectionBySeed(ctx context.Context) (*backstage.Fixture, error) {
	var found []*backstage.Fixture
	var places []string
	for _, replicate := range r.chosenReplicates() {
		counts := r.episodes[replicate]
		if len(counts) <= r.generations && (replicate == 0 || len(r.episodes[replicate-1]) > r.generations) {
			// The run stopped in the next generation, perhaps at this very episode.
			counts = append(slices.Clone(counts), len(r.classes)*r.population*r.maxTurns())
		}
		for number, count := range counts {
			s := (&generation{Experiment: r.Experiment, replicate: replicate, number: number}).selection()
			if r.Generation != nil && *r.Generation != number || s.find(*r.Seed, count) < 0 {
				continue
			}
			f, err := r.rescore(ctx, replicate, number)
			if err != nil {
				return nil, err
			}
			if f != nil {
				found, places = append(found, f), append(places, fmt.Sprintf("replicate %d, generation %d", replicate, number))
			}
		}
	}
	if len(found) != 1 {
		return nil, r.notOne(places)
	}
	return found[0], nil
}

// rescore plays a generation again, because its later deals depend on who was
// reached in the earlier ones. It returns nil if the seed is never dealt.
func (r recall) rescore(ctx context.Context, replicate, number int) (found *backstage.Fixture, err error) {
	g, recorded, err := r.generation(replicate, number)
	if err != nil {
		return nil, err
	}
	c, err := r.newCrew(0)
	if err != nil {
		return nil, err
	}
	episode := 0
	c.onDeal = func(m *match, _ populations) {
		if m.seed == *r.Seed && found == nil {
			found = r.newFixture(m, g.genomes, g.id, fmt.Sprintf("selection episode %d of replicate %d, generation %d", episode, replicate, number))
		}
		episode++
	}
	err = g.score(ctx, c, nil)
	if _, failed := errors.AsType[*episodeError](err); failed && recorded == nil {
		err = nil // the run failed here too
	}
	if err := errors.Join(err, c.close()); err != nil {
		return nil, err
	}
	sameFitness := func(a, b genome.Scored) bool { return a.Fitness == b.Fitness }
	if recorded != nil && !slices.EqualFunc(slices.Concat(recorded...), slices.Concat(g.scored...), sameFitness) {
		return nil, r.misfit(g)
	}
	return found, nil
}

func (r recall) notOne(places []string) error {
	if len(places) > 1 {
		return input.Errorf("several episodes of %s have the seed %d; choose from %s", r.dir, *r.Seed, strings.Join(places, "; "))
	}
	within := ""
	if r.Replicate != nil || r.Generation != nil {
		within = " in that replicate and generation"
	}
	return input.Errorf("no episode of %s has the seed %d%s; take one from the column episode_seed of lives.csv", r.dir, *r.Seed, within)
}

// find returns the first of that many episodes to have a seed, or -1.
func (s series) find(seed int32, episodes int) int {
	for episode := range episodes {
		if s.episodeSeed(episode) == seed {
			return episode
		}
	}
	return -1
}

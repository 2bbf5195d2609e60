package treesearch

import (
	"cmp"
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// stagesFor returns how many stages halve that many entrants down to the finalists.
func stagesFor(entrants, finalists int) int {
	stages := 1
	for ; entrants > finalists; entrants = (entrants + 1) / 2 {
		stages++
	}
	return stages
}

// entrantsFor returns the most new candidates that a race can afford, if each plays about that many episodes in the first stage.
func (s *search) entrantsFor(budget, finalists, firstEpisodes int) int {
	entrants := 1
	for (entrants+1)*firstEpisodes*len(s.Opponents)*stagesFor(entrants+1, finalists) <= budget {
		entrants++
	}
	return entrants
}

// A race is successive halving: each stage spends an equal part of the budget, and then drops the worse half.
// All meet the same episodes (common random numbers).
type race struct {
	*search
	holders   []*Candidate // won earlier races, and are never dropped
	entrants  []*Candidate // still in the race
	dropped   []*Candidate // the latest first
	budget    int          // what is left
	finalists int
	sampler   *eval.Sampler

	hasPlayedFailures bool
}

// race returns everyone: first those who lasted longest, and among those the best.
func (s *search) race(ctx context.Context, holders, entrants []*Candidate, budget, finalists int, seeds eval.SeedSequence) ([]*Candidate, error) {
	if !slices.Contains(holders, s.start) {
		holders = append(slices.Clone(holders), s.start) // scores may be relative to it
	}
	r := &race{search: s, holders: holders, entrants: entrants, budget: budget, finalists: finalists, sampler: eval.NewSampler(s.Opponents[0], s.Genomes, seeds)}
	r.sampler.Collect = s.Collect
	r.clearTallies()
	if err := r.dropStalling(ctx); err != nil {
		return nil, err
	}
	for stages := stagesFor(len(r.entrants), finalists); stages > 0; stages-- {
		cost := len(r.running()) * len(s.Opponents)
		if err := r.play(ctx, max(1, r.budget/stages/cost)); err != nil {
			return nil, err
		}
		for _, c := range r.running() {
			c.score = s.Score(c, s.start)
		}
		if stages > 1 {
			r.halve()
		}
	}
	last := r.running()
	slices.SortStableFunc(last, byScore)
	return append(last, r.dropped...), nil
}

func (r *race) running() []*Candidate { return slices.Concat(r.holders, r.entrants) }

func (r *race) clearTallies() {
	for _, c := range r.running() {
		c.Tallies = make([]Tally, len(r.Opponents))
	}
}

// dropStalling weeds out those whose first two episodes time out, unlike the start's. Such episodes are the longest by far.
func (r *race) dropStalling(ctx context.Context) error {
	const episodes = 2
	err := r.play(ctx, episodes)
	r.entrants = slices.DeleteFunc(r.entrants, func(c *Candidate) bool {
		stalls := c.Tallies[0].Counts[arenas.TimedOut] == episodes && r.start.Tallies[0].Counts[arenas.TimedOut] == 0
		if stalls {
			r.dropped = append(r.dropped, c)
		}
		return stalls
	})
	return err
}

func (r *race) halve() {
	slices.SortStableFunc(r.entrants, byScore)
	// One that plays exactly as its parent does is safe from being worst, and would take the place of one that may be better.
	idle := slices.DeleteFunc(slices.Clone(r.entrants), func(c *Candidate) bool { return !c.playsAsParent() })
	r.entrants = append(slices.DeleteFunc(r.entrants, (*Candidate).playsAsParent), idle...)
	kept := min(len(r.entrants), max(r.finalists, (len(r.entrants)+1)/2))
	r.entrants, r.dropped = r.entrants[:kept], slices.Concat(r.entrants[kept:], r.dropped)
	// The holders were bound to lose the failures, so those must not count between them and the finalists.
	if r.hasPlayedFailures && r.isNearEnd() {
		r.hasPlayedFailures, r.failures = false, nil
		r.clearTallies()
	}
}

// isNearEnd reports whether two more halvings would leave only the finalists.
func (r *race) isNearEnd() bool { return len(r.entrants) <= 4*r.finalists }

func byScore(a, b *Candidate) int { return cmp.Compare(b.score, a.score) }

func (c *Candidate) playsAsParent() bool {
	return c.parent != nil && slices.Equal(c.Tallies, c.parent.Tallies)
}

// play plays the next episodes, as far as the budget goes, with everyone in the race and against each opponent.
// The failures come first (hard example mining): where the best so far wins, a better one cannot show it.
func (r *race) play(ctx context.Context, episodes int) error {
	candidates, opponents := r.running(), len(r.Opponents)
	episodes = min(episodes, r.budget/len(candidates)/opponents)
	shared := make([]eval.Trial, episodes)
	for i := range shared {
		if len(r.failures) > 0 && !r.isNearEnd() {
			shared[i], r.failures, r.hasPlayedFailures = r.failures[0], r.failures[1:], true
		} else {
			r.sampler.Next(&shared[i])
		}
	}
	// The trials are in order of candidate, opponent and episode.
	total, sent, taken := len(candidates)*opponents*episodes, 0, 0
	r.played += total
	r.budget -= total
	return r.Evaluator.Play(ctx, func(t *eval.Trial) bool {
		if sent == total {
			return false
		}
		*t = shared[sent%episodes].Clone()
		t.Variant = candidates[sent/episodes/opponents].Variants[sent/episodes%opponents]
		sent++
		return true
	}, func(t *eval.Trial, result *eval.Result) {
		candidates[taken/episodes/opponents].Tallies[taken/episodes%opponents].add(t, result)
		taken++
	})
}

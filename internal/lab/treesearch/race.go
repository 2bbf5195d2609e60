package treesearch

import (
	"cmp"
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// firstEpisodes are what a candidate plays against each opponent before it can be dropped.
const firstEpisodes = 6

// stagesFor returns how many stages halve that many entrants down to the finalists.
func stagesFor(entrants, finalists int) int {
	stages := 1
	for ; entrants > finalists; entrants = (entrants + 1) / 2 {
		stages++
	}
	return stages
}

// entrantsFor returns the most new candidates that a race can afford.
func (s *search) entrantsFor(budget, finalists int) int {
	entrants := 1
	for (entrants+1)*firstEpisodes*len(s.Opponents)*stagesFor(entrants+1, finalists) <= budget {
		entrants++
	}
	return entrants
}

// race is successive halving: each stage spends an equal part of the budget, and then drops the worse half.
// All meet the same episodes (common random numbers). The holders, who won earlier races, are never dropped.
// It returns everyone: first those who lasted longest, and among those the best.
func (s *search) race(ctx context.Context, holders, entrants []*Candidate, budget, finalists int, seeds eval.SeedSequence) ([]*Candidate, error) {
	if !slices.Contains(holders, s.start) {
		holders = append(slices.Clone(holders), s.start) // scores may be relative to it
	}
	for _, c := range slices.Concat(holders, entrants) {
		c.Tallies = make([]Tally, len(s.Opponents))
	}
	sampler := eval.NewSampler(s.Opponents[0], s.Genomes, seeds)
	sampler.Collect = s.Collect
	var dropped []*Candidate
	for stages := stagesFor(len(entrants), finalists); stages > 0; stages-- {
		running := slices.Concat(holders, entrants)
		cost := len(running) * len(s.Opponents)
		episodes := min(max(1, budget/stages/cost), budget/cost)
		budget -= episodes * cost
		if err := s.play(ctx, running, sampler, episodes); err != nil {
			return nil, err
		}
		for _, c := range running {
			c.score = s.Score(c, s.start)
		}
		if stages == 1 {
			break
		}
		slices.SortStableFunc(entrants, byScore)
		// One that plays exactly as its parent does is safe from being worst, and would take the place of one that may be better.
		idle := slices.DeleteFunc(slices.Clone(entrants), func(c *Candidate) bool { return !c.playsAsParent() })
		entrants = append(slices.DeleteFunc(entrants, (*Candidate).playsAsParent), idle...)
		kept := max(finalists, (len(entrants)+1)/2)
		entrants, dropped = entrants[:kept], slices.Concat(entrants[kept:], dropped)
	}
	last := slices.Concat(holders, entrants)
	slices.SortStableFunc(last, byScore)
	return append(last, dropped...), nil
}

func byScore(a, b *Candidate) int { return cmp.Compare(b.score, a.score) }

func (c *Candidate) playsAsParent() bool {
	return c.parent != nil && slices.Equal(c.Tallies, c.parent.Tallies)
}

// play plays a sampler's next episodes with each candidate, against each opponent.
func (s *search) play(ctx context.Context, candidates []*Candidate, sampler *eval.Sampler, episodes int) error {
	shared := make([]eval.Trial, episodes)
	for i := range shared {
		sampler.Next(&shared[i])
	}
	// The trials are in order of candidate, opponent and episode.
	opponents := len(s.Opponents)
	total, dealt, taken := len(candidates)*opponents*episodes, 0, 0
	s.played += total
	return s.Evaluator.Play(ctx, func(t *eval.Trial) bool {
		if dealt == total {
			return false
		}
		*t = shared[dealt%episodes].Clone()
		t.Variant = candidates[dealt/episodes/opponents].Variants[dealt/episodes%opponents]
		dealt++
		return true
	}, func(t *eval.Trial, r *eval.Result) {
		candidates[taken/episodes/opponents].Tallies[taken/episodes%opponents].add(t, r)
		taken++
	})
}

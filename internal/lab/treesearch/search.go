// Package treesearch improves decision trees by small edits, for the player or for the NPCs.
//
// It is a beam search. Each round draws random edits to the best candidates so far, discards
// those that decide like another on a sample of situations, and races the rest by successive
// halving. A last round tries to do without some of the edits. Winners are partly lucky, so
// their figures must come from [Check], which plays episodes that no round has seen.
package treesearch

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// A Problem says what may be edited, and what is better.
type Problem struct {
	Evaluator *eval.Evaluator
	Genomes   config.Populations
	// Trees are some of the NPCs', or else the player's alone.
	Trees []config.TreeFile
	// Opponents are variants of the experiment. A candidate plays every episode in each of them.
	Opponents []*config.Experiment
	Collect   eval.Detail

	// Allows is asked about each candidate before it plays.
	Allows func(c, start *Candidate) bool
	// Score is higher for a better candidate, less a price on its size. The start has played the same episodes.
	Score func(c, start *Candidate) float64
	// IsFailure, if set, picks episodes in which the best candidate so far could have done better. New ones play those first.
	IsFailure func(*eval.Result) bool
	// OnRace, if set, is told of everyone in each race once it is over.
	OnRace func(candidates []*Candidate)

	// FirstEpisodes are about what a candidate plays before it can be dropped. More suit small effects, and fewer rare ones.
	FirstEpisodes int
	MaxEdits      int // 0 for any number
	Rounds        int // the most
	Finalists     int // of the last round
	Budget        int // episodes
	Seed          uint64
}

func (p *Problem) editsPlayer() bool { return len(p.Trees[0].Classes) == 0 }

// A Result is the last round's order of the candidates.
type Result struct {
	Ranking  []*Candidate // the best first
	Start    *Candidate   // the one with no edits, which is among them
	Episodes int
	Tried    int // candidates that played
}

const (
	beamWidth = 3
	// roundFinalists is how many new candidates last to the end of any round but the last.
	roundFinalists = 4
)

type search struct {
	*Problem
	rng       random.Stream
	start     *Candidate
	beam      []*Candidate // the best first
	winners   []*Candidate // the beams of all rounds
	promising []Edit       // those that did well, to be tried on other candidates
	samples   []situations // of the beam's best, by tree
	failures  []eval.Trial // likewise
	played    int
	tried     int
}

// Solve runs the search.
func (p *Problem) Solve(ctx context.Context) (*Result, error) {
	const leastForRound = 800
	s := &search{Problem: p, rng: random.New(p.Seed)}
	if err := s.readStart(); err != nil {
		return nil, err
	}
	s.beam = []*Candidate{s.start}
	forLast := p.Budget / 6
	rounds := max(1, min(p.Rounds, (p.Budget-forLast)/len(p.Opponents)/leastForRound))
	for round := range rounds {
		if err := s.round(ctx, round, (p.Budget-forLast-s.played)/(rounds-round)); err != nil {
			return nil, err
		}
	}
	ranking, err := s.lastRound(ctx, rounds)
	return &Result{Ranking: ranking, Start: s.start, Episodes: s.played, Tried: s.tried}, err
}

// seeds are new in each round, so that a candidate which was lucky once gains nothing by it. They play the
// levels of measurement: a strategy should beat the levels that players meet.
func (s *search) seeds(round int, purpose uint64) eval.SeedSequence {
	return eval.SeedSequence{Seed: random.Derive(s.Seed, uint64(round), purpose), Use: eval.Aiming}
}

const (
	forSituations uint64 = iota
	forRace
)

func (s *search) round(ctx context.Context, round, budget int) error {
	const mostSampled, mostPromising = 150, 16
	before := s.played
	if err := s.sample(ctx, s.beam[0], max(1, min(mostSampled, budget/30)), s.seeds(round, forSituations)); err != nil {
		return err
	}
	budget -= s.played - before
	entrants := s.children(s.entrantsFor(budget, roundFinalists, s.FirstEpisodes))
	s.tried += len(entrants)
	ranking, err := s.race(ctx, s.beam, entrants, budget, roundFinalists, s.seeds(round, forRace))
	if err != nil {
		return err
	}
	if s.OnRace != nil {
		s.OnRace(ranking)
	}
	s.beam = slices.Clone(ranking[:min(beamWidth, len(ranking))])
	s.promising = nil
	for i, c := range ranking[:min(mostPromising, len(ranking))] {
		if c.parent != nil {
			s.promising = append(s.promising, c.latest)
		}
		if i < s.Finalists && !slices.Contains(s.winners, c) {
			s.winners = append(s.winners, c)
		}
		c.parent = nil // which need not play in later races
	}
	return nil
}

// lastRound races the winners of all rounds with simpler forms of the best, and spends what is left of the budget.
func (s *search) lastRound(ctx context.Context, round int) ([]*Candidate, error) {
	const leastEpisodes = 40 // these are close, so a few episodes would not tell them apart
	s.failures = nil
	entrants := s.simplerThan(s.beam[0])
	for _, c := range slices.Backward(s.winners) {
		if c != s.beam[0] && c != s.start {
			entrants = append(entrants, c)
		}
	}
	budget := s.Budget - s.played
	entrants = entrants[:min(len(entrants), max(s.Finalists, s.entrantsFor(budget, s.Finalists, leastEpisodes)))]
	return s.race(ctx, s.beam[:1], entrants, budget, s.Finalists, s.seeds(round, forRace))
}

// simplerThan lists a candidate's forms that lack one edit or clause, and then those that lack two.
func (s *search) simplerThan(c *Candidate) (simpler []*Candidate) {
	const most = 16
	seen := map[string]bool{s.start.Variants[0].VariantKey: true}
	for _, winner := range s.winners {
		seen[winner.Variants[0].VariantKey] = true
	}
	for queue := []*Candidate{c}; len(queue) > 0 && len(simpler) < most; queue = queue[1:] {
		for _, edits := range s.fewerEdits(queue[0].Edits) {
			form := s.build(edits)
			if form != nil && s.admit(form) && !seen[form.Variants[0].VariantKey] {
				seen[form.Variants[0].VariantKey] = true
				simpler, queue = append(simpler, form), append(queue, form)
			}
		}
	}
	return simpler
}

func (s *search) fewerEdits(edits []Edit) (lists [][]Edit) {
	for i, e := range edits {
		lists = append(lists, withoutEdit(edits, i))
		if e.Kind != AddRule {
			continue
		}
		c := clausesOf(e.Condition, behaviour.InputNames(s.Trees[e.Tree].Words))
		for part := 0; len(c.parts) > 1 && part < len(c.parts); part++ {
			lists = append(lists, withEdit(edits, Edit{Kind: SetCondition, Tree: e.Tree, Node: e.Node, Condition: c.replacing(part)}))
		}
	}
	return lists
}

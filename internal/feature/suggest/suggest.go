// Package suggest searches for small edits to the NPCs' trees, with the genomes held fixed.
//
// It runs the tree search under two constraints, which keep the NPCs emotional and varied: every
// emotion that a tree read is still read, and variety stays above a share of what it was. An edit
// is suggested only if episodes that the search never saw confirm its effect.
package suggest

import (
	"cmp"
	"context"
	"maps"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/treesearch"
)

const (
	defaultBudget, outsideBudget, leastBudget = 80_000, 3000, 600
	maxSuggestions, maxChanges                = 5, 3
	// DefaultMinVariety is the share of its variety that a cast must keep.
	DefaultMinVariety = 0.8
)

// Options say what to improve.
type Options struct {
	For  Aim
	Cast config.Cast // nil for random genomes
	// Exploit, if set, says that the experiment's player has a strategy that the edits should stop. The aim must be Harder.
	Exploit    *Exploit
	MinVariety float64
	Budget     int // the most episodes in all; 0 for the default
}

// An Exploit is measured against the player that the experiment had before it.
type Exploit struct {
	BaselineTree string `json:"baseline_tree,omitempty"` // empty for the script
	// Strategy is the text of the tree that the experiment's player must have.
	Strategy string `json:"strategy"`
	// TreePaths give each class's tree as the user keeps it, for the patch.
	TreePaths map[string]string `json:"tree_paths"`
}

// A Plan is a request that has been checked against its experiment.
type Plan struct {
	options    Options
	experiment *config.Experiment
	// opponents are the experiment with its usual player and then, to close a hole, with the exploit.
	opponents []*config.Experiment
	trees     []config.TreeFile
	paths     map[string]string // of the trees, by class
	genomes   config.Populations
	budget    int
}

// NewPlan refuses a request that cannot give an answer. It plays nothing.
func NewPlan(e *config.Experiment, options Options) (_ *Plan, err error) {
	p := &Plan{options: options, experiment: e, opponents: []*config.Experiment{e}, trees: e.TreeFiles(), budget: cmp.Or(options.Budget, defaultBudget)}
	if e.Outside != nil {
		p.budget = cmp.Or(options.Budget, outsideBudget)
	}
	switch {
	case len(p.trees) == 0:
		return nil, input.Errorf("no class of this experiment has a decision tree, and suggest edits no other kind of mind")
	case (options.For == Harder || options.For == Easier) && !e.Spec().HasPlayer():
		return nil, input.Errorf("the arena %s has no player, so it cannot be made %s", e.Arena.Spec.Name, options.For)
	case p.budget < leastBudget || p.budget > config.MaxEpisodes:
		return nil, input.Errorf("the budget must be from %d to %d episodes, not %d", leastBudget, config.MaxEpisodes, p.budget)
	}
	p.paths = e.TreePaths()
	if options.Exploit != nil {
		if string(e.PlayerTreeText().Data) != options.Exploit.Strategy {
			return nil, input.Errorf("the player's tree is no longer the exploit that was found; run genie exploit again")
		}
		maps.Copy(p.paths, options.Exploit.TreePaths)
		usual, err := e.With(config.Change{ScriptedPlayer: true, PlayerTree: options.Exploit.BaselineTree})
		if err != nil {
			return nil, err
		}
		p.opponents = []*config.Experiment{usual, e}
	}
	p.genomes, err = e.PopulationsOf(options.Cast, nil, e.PlaySeed())
	return p, err
}

// A session is a plan under way.
type session struct {
	*Plan
	ctx       context.Context
	evaluator *eval.Evaluator
	// variety serves the search. Its situations are those of the unedited trees, in episodes that no reported figure uses.
	variety *measure.Variety
	// shortlist is how many suggestions the budget can check, on freshEpisodes against each opponent.
	shortlist, freshEpisodes int
	varietyEpisodes          int // played so far
}

// Run plays the plan. The options give its workers and its progress.
func (p *Plan) Run(ctx context.Context, options result.Options) (*Report, error) {
	return eval.With(p.experiment, options, func(evaluator *eval.Evaluator) (*Report, error) {
		const mostChecked, budgetForEach = 2000, 1500
		evaluator.Expect(p.budget)
		s := &session{Plan: p, ctx: ctx, evaluator: evaluator, shortlist: max(1, min(maxSuggestions, p.budget/budgetForEach))}
		plays := (1 + s.shortlist) * len(p.opponents)
		s.freshEpisodes = min(mostChecked, p.budget*3/10/plays)
		if err := s.sampleForSearch(); err != nil {
			return nil, err
		}
		found, err := s.problem(p.budget - plays*s.freshEpisodes - (2+s.varietyTries())*p.experiment.SampleEpisodes()).Solve(ctx)
		if err != nil {
			return nil, err
		}
		r := p.newReport()
		r.Tried, r.Measured = found.Tried, s.freshEpisodes
		if err := s.confirm(r, found); err != nil {
			return nil, err
		}
		r.Episodes = found.Episodes + s.varietyEpisodes + (1+r.Checked)*len(p.opponents)*s.freshEpisodes
		return r, nil
	})
}

func (s *session) sampleForSearch() error {
	const situationsOfEach = 200
	e := s.opponents[0]
	kept := measure.NewReservoir(e)
	trials := measure.SituationSampler(e).Take(e.SampleEpisodes()).Adjust(func(_ int, t *eval.Trial) {
		t.Variant, t.Situations = e, situationsOfEach
		t.Seed-- // searches play even seeds
	})
	s.varietyEpisodes += e.SampleEpisodes()
	err := s.evaluator.Play(s.ctx, trials, kept.AddResult)
	s.variety = kept.Variety(s.evaluator)
	return err
}

func (s *session) sampleVariety(variant *config.Experiment) (*measure.Variety, error) {
	s.varietyEpisodes += variant.SampleEpisodes()
	return measure.NewVarietyOf(s.ctx, s.evaluator, variant)
}

// varietyTries is how many candidates may have their variety measured in their own episodes. Some fail that.
func (s *session) varietyTries() int { return 3 * s.shortlist }

func (s *session) problem(budget int) *treesearch.Problem {
	limits := s.newConstraints()
	return &treesearch.Problem{
		Evaluator: s.evaluator, Genomes: s.genomes, Trees: s.trees, Opponents: s.opponents, Collect: s.collected(),
		Allows: limits.allow, Score: func(c, start *treesearch.Candidate) float64 { return s.score(c, start, limits.varietyOf[c]) },
		FirstEpisodes: 10, MaxEdits: maxChanges, Rounds: maxChanges, Finalists: 2 * s.shortlist, Budget: budget,
		Seed: random.Derive(s.experiment.Seed, config.ForTreeSearch, 1),
	}
}

func (s *session) collected() eval.Detail {
	if s.options.For == Fitness {
		return eval.Scores
	}
	return 0
}

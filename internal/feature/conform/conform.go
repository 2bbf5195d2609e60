// Package conform is a conformance test of an outside game: whether it keeps to the
// protocol, and whether the same seed gives the same episode. It records a transcript
// of each episode, plays the episode again, and compares the two.
package conform

import (
	"context"
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// leastEpisodes are tried, or one for each map or style of player if that is more.
const leastEpisodes = 6

// A Report is what came of the check. A breach of the protocol is an error instead.
type Report struct {
	Episodes  int  `json:"episodes"`
	Decisions int  `json:"decisions"`
	Repeats   bool `json:"repeats"`
	// Difference says where a game that does not repeat first differed.
	Difference string   `json:"difference,omitempty"`
	Doubts     []string `json:"-"` // to be given as warnings
}

// A checker keeps the first transcripts, to compare the later ones with.
type checker struct {
	Report
	trials []eval.Trial
	first  []transcript
	asked  []bool // by class
	scores []float64
}

// Check plays some episodes, the same again in a new process, and there once more backwards.
func Check(ctx context.Context, e *config.Experiment) (*Report, error) {
	c := &checker{asked: make([]bool, len(e.Plan().Classes))}
	for _, play := range []func(context.Context, *eval.Evaluator) error{c.playFirst, c.playAgain} {
		if _, err := eval.With(e, result.Options{Workers: 1}, func(evaluator *eval.Evaluator) (any, error) { return nil, play(ctx, evaluator) }); err != nil {
			return nil, err
		}
	}
	c.Episodes, c.Repeats = len(c.trials), c.Difference == ""
	if len(c.scores) == 0 {
		c.Doubts = append(c.Doubts, fmt.Sprintf("in %d episodes no NPC was reached, so there is nothing to score", c.Episodes))
	} else if slices.Min(c.scores) == slices.Max(c.scores) {
		c.Doubts = append(c.Doubts, fmt.Sprintf("in %d episodes every life scored %v, so selection may have nothing to go by", c.Episodes, c.scores[0]))
	}
	for class, name := range e.Plan().Classes {
		if e.Tree(name) != nil && !c.asked[class] {
			c.Doubts = append(c.Doubts, fmt.Sprintf("in %d episodes the game never asked for a decision for %s, so its tree may do nothing", c.Episodes, name))
		}
	}
	return &c.Report, nil
}

func (c *checker) playFirst(ctx context.Context, evaluator *eval.Evaluator) error {
	e := evaluator.Experiment
	sampler, err := eval.SampleCast(e, nil, eval.SeedSequence{Seed: e.Seed})
	if err != nil {
		return err
	}
	sampler.Collect = eval.Scores
	styles := max(1, len(e.Spec().Styles))
	c.trials = make([]eval.Trial, max(leastEpisodes, len(e.Levels), styles))
	for i := range c.trials {
		sampler.Next(&c.trials[i])
		c.trials[i].Player.Style = i % styles
		played, err := c.play(ctx, evaluator, i)
		if err != nil {
			return err
		}
		c.first = append(c.first, played)
		c.Decisions += len(played.decisions)
	}
	return nil
}

func (c *checker) playAgain(ctx context.Context, evaluator *eval.Evaluator) error {
	count := len(c.trials)
	for turn := range 2 * count {
		i, cause := turn, "played again in a new process; take all luck from the episode's seed"
		if turn >= count {
			i, cause = 2*count-1-turn, "played after other episodes; reset everything when an episode starts"
		}
		played, err := c.play(ctx, evaluator, i)
		if err != nil {
			return err
		}
		if difference := c.first[i].differenceFrom(played, evaluator.Experiment.Spec()); difference != "" {
			c.Difference = fmt.Sprintf("with the seed %d, %s when %s", c.trials[i].Seed, difference, cause)
			break
		}
	}
	return nil
}

func (c *checker) play(ctx context.Context, evaluator *eval.Evaluator, episode int) (played transcript, err error) {
	r, err := evaluator.Observe(ctx, c.trials[episode], eval.Observer{Decision: func(slot int, situation *arenas.Situation, _ int, _ dtree.Explanation) {
		c.asked[evaluator.Experiment.Stage.Roster[slot]] = true
		played.decisions = append(played.decisions, decision{slot, slices.Clone(situation.Senses)})
	}})
	if err != nil {
		return played, err
	}
	for slot, life := range r.Lives {
		if life.Reached {
			c.scores = append(c.scores, r.NPCs[slot].Score.Points)
		}
	}
	played.Result = r.Result
	return played, nil
}

// A transcript is all that a game said in one episode.
type transcript struct {
	decisions []decision
	arenas.Result
}

type decision struct {
	npc    int
	senses []float64
}

// differenceFrom names the earliest difference, which is nearest to the cause. It is empty if there is none.
func (t transcript) differenceFrom(later transcript, spec arenas.Spec) (difference string) {
	compare := func(before, after any, format string, args ...any) {
		if difference == "" && before != after {
			difference = fmt.Sprintf("%s was %v, but %v", fmt.Sprintf(format, args...), before, after)
		}
	}
	for i := range min(len(t.decisions), len(later.decisions)) {
		before, after := t.decisions[i], later.decisions[i]
		compare(before.npc, after.npc, "the NPC of decision %d", i+1)
		for sense, value := range before.senses {
			compare(value, after.senses[sense], "%s in decision %d", spec.Senses[sense].Name, i+1)
		}
	}
	compare(len(t.decisions), len(later.decisions), "the number of decisions")
	compare(t.Outcome, later.Outcome, "the outcome")
	for npc, life := range t.Lives {
		compare(life.Reached, later.Lives[npc].Reached, `"reached" of NPC %d`, npc)
		compare(life.Lifespan, later.Lives[npc].Lifespan, "the lifespan of NPC %d", npc)
		for event, amount := range life.Events {
			compare(amount, later.Lives[npc].Events[event], "%s of NPC %d", spec.Events[event].Name, npc)
		}
	}
	compare(t.Seconds, later.Seconds, "the length in seconds")
	return difference
}

// Package conform tries an outside game: whether it keeps to the protocol, and
// whether the same seed gives the same episode.
package conform

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
)

// leastEpisodes are tried, or one for each map or style of player if that is more.
const leastEpisodes = 6

// A Report is what came of the trial. A breach of the protocol is an error instead.
type Report struct {
	Episodes  int  `json:"episodes"`
	Decisions int  `json:"decisions"`
	Repeats   bool `json:"repeats"`
	// Difference says where a game that does not repeat first differed.
	Difference string   `json:"difference,omitempty"`
	Doubts     []string `json:"-"` // to be given as warnings
}

type trial struct {
	*experiments.Experiment
	Report
	matches []backstage.Match
	first   []transcript
	asked   []bool // by class
	scores  []float64
}

// Check plays some episodes, the same again in a new process, and there once more backwards.
func Check(ctx context.Context, e *experiments.Experiment) (*Report, error) {
	t := &trial{Experiment: e, asked: make([]bool, len(e.Plan().Classes))}
	if err := t.withGame(func(r *backstage.Referee) error { return t.playFirst(ctx, r) }); err != nil {
		return nil, err
	}
	if err := t.withGame(func(r *backstage.Referee) error { return t.playAgain(ctx, r) }); err != nil {
		return nil, err
	}
	t.Episodes, t.Repeats = len(t.matches), t.Difference == ""
	if len(t.scores) == 0 {
		t.Doubts = append(t.Doubts, fmt.Sprintf("in %d episodes no NPC was reached, so there is nothing to score", t.Episodes))
	} else if slices.Min(t.scores) == slices.Max(t.scores) {
		t.Doubts = append(t.Doubts, fmt.Sprintf("in %d episodes every life scored %v, so selection may have nothing to go by", t.Episodes, t.scores[0]))
	}
	for class, name := range e.Plan().Classes {
		if e.Tree(name) != nil && !t.asked[class] {
			t.Doubts = append(t.Doubts, fmt.Sprintf("in %d episodes the game never asked for a decision for %s, so its tree may do nothing", t.Episodes, name))
		}
	}
	return &t.Report, nil
}

func (t *trial) withGame(use func(*backstage.Referee) error) error {
	referee, err := backstage.Of(t.Experiment).NewReferee(1)
	if err != nil {
		return err
	}
	return errors.Join(use(referee), referee.Close())
}

func (t *trial) playFirst(ctx context.Context, referee *backstage.Referee) error {
	deal, err := referee.Deal(nil, referee.Seed)
	if err != nil {
		return err
	}
	styles := max(1, len(t.Spec().Styles))
	t.matches = make([]backstage.Match, max(leastEpisodes, referee.Levels, styles))
	for i := range t.matches {
		deal(&t.matches[i])
		t.matches[i].Player.Style = i % styles
		played, err := t.play(ctx, referee, i)
		if err != nil {
			return err
		}
		t.first, t.Decisions = append(t.first, played), t.Decisions+len(played.decisions)
	}
	return nil
}

func (t *trial) playAgain(ctx context.Context, referee *backstage.Referee) error {
	count := len(t.matches)
	for turn := range 2 * count {
		i, cause := turn, "played again in a new process; take all luck from the episode's seed"
		if turn >= count {
			i, cause = 2*count-1-turn, "played after other episodes; reset everything when an episode starts"
		}
		played, err := t.play(ctx, referee, i)
		if err != nil {
			return err
		}
		if difference := t.first[i].differenceFrom(played, t.Spec()); difference != "" {
			t.Difference = fmt.Sprintf("with the seed %d, %s when %s", t.matches[i].Seed, difference, cause)
			break
		}
	}
	return nil
}

func (t *trial) play(ctx context.Context, referee *backstage.Referee, episode int) (played transcript, err error) {
	m := t.matches[episode]
	played.lives, err = referee.Follow(ctx, &m, backstage.Witness{Decision: func(place int, situation *arenas.Situation, _ int, _ dtree.Explanation) {
		t.asked[referee.Roster[place]] = true
		played.decisions = append(played.decisions, decision{place, slices.Clone(situation.Senses)})
	}})
	for _, turn := range m.Turns {
		if turn.Reached {
			t.scores = append(t.scores, turn.Score)
		}
	}
	played.outcome, played.seconds = m.Outcome, m.Seconds
	return played, err
}

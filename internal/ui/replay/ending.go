package replay

import (
	"context"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// checkEnding returns an ending's name as the experiment spells it.
func checkEnding(e *config.Experiment, name string) (string, error) {
	endings := e.Plan().Endings
	if len(endings) == 0 {
		return "", input.Errorf("this experiment has no endings, so none is %s", input.Quote(name))
	}
	index := input.Index(endings, name)
	if index < 0 {
		return "", input.Errorf("%s", input.Unknown("ending", name, endings))
	}
	return endings[index], nil
}

// MostSought is how many episodes to try before an ending counts as out of reach.
const MostSought = 1000

// FindEnding plays the episodes from first up to end, and returns the number of the first to have an ending.
func FindEnding(ctx context.Context, e *config.Experiment, name string, first, end int, episodeAt func(episode int) (*eval.EpisodeSpec, error)) (_ int, err error) {
	if name, err = checkEnding(e, name); err != nil {
		return 0, err
	}
	return eval.With(e, result.Options{Workers: 1}, func(evaluator *eval.Evaluator) (int, error) {
		for episode := first; episode < end; episode++ {
			chosen, err := episodeAt(episode)
			if err != nil {
				return 0, err
			}
			found := false
			if _, err := evaluator.Observe(ctx, chosen.Trial, eval.Observer{Chronicle: func(c *people.Chronicle) { found = c.Ending == name }}); err != nil || found {
				return episode, err
			}
		}
		return 0, input.Errorf("none of the episodes %d to %d has the ending %s", first, end-1, name)
	})
}

package tune

import "github.com/npc-emotion-lab/genie/internal/base/input"

const (
	// DefaultEpisodes measures a win rate to within 1.6 points.
	DefaultEpisodes = 4000
	leastEpisodes   = 40
	maxEpisodes     = 1_000_000
)

// A budget shares out the episodes. Every part is in proportion to the final figure's.
type budget struct {
	scout int // once, for the archive
	end   int // for each target, on the easiest cast and again on the hardest
	aim   int // for each target
	fresh int // for each target, against its own player
	other int // for each target, against each other player
}

func (t *tuner) budgetFor(fresh int) budget {
	return budget{scout: fresh * (2 + len(t.Targets)) / 4, end: fresh / 20, aim: fresh * 3 / 2, fresh: fresh, other: fresh / 4}
}

func (t *tuner) total(b budget) int {
	return t.experiment.SampleEpisodes() + b.scout + len(t.Targets)*(2*b.end+b.aim+b.fresh+(len(t.seats)-1)*b.other)
}

func (t *tuner) shareBudget() error {
	if t.Episodes < leastEpisodes || t.Episodes > maxEpisodes {
		return input.Errorf("the number of episodes must be from %d to %d, not %d", leastEpisodes, maxEpisodes, t.Episodes)
	}
	if least := t.total(t.budgetFor(leastEpisodes)); t.Budget != 0 && t.Budget < least {
		return input.Errorf("this needs a budget of at least %d episodes, not %d", least, t.Budget)
	}
	t.budget = t.budgetFor(t.Episodes)
	for t.Budget != 0 && t.total(t.budget) > t.Budget {
		t.budget = t.budgetFor(t.budget.fresh - 1)
	}
	return nil
}

package tune

import "github.com/npc-emotion-lab/genie/internal/base/input"

const (
	// DefaultEpisodes measures a win rate to within 1.6 points.
	DefaultEpisodes = 4000
	leastEpisodes   = 40
	maxEpisodes     = 1_000_000
)

// A budget shares out the episodes. Every part is in proportion to the final evaluation's.
type budget struct {
	archive int // once, to fill the archives
	extreme int // for each target, on the easiest cast and again on the hardest
	search  int // for each target
	fresh   int // for each target, against its own player
	other   int // for each target, against each other player
}

func (t *tuner) budgetFor(fresh int) budget {
	return budget{archive: fresh * (2 + len(t.Targets)) / 4, extreme: fresh / 20, search: fresh * 3 / 2, fresh: fresh, other: fresh / 4}
}

func (t *tuner) total(b budget) int {
	return t.experiment.SampleEpisodes() + b.archive + len(t.Targets)*(2*b.extreme+b.search+b.fresh+(len(t.opponents)-1)*b.other)
}

// planBudget shrinks the final evaluation, and so every part, until all fit the limit.
func (t *tuner) planBudget() error {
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

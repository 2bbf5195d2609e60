package tune

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

const (
	// defaultSearch episodes for each target aim to within about 1.5 points, 19 times in 20.
	defaultSearch = 5000
	// curveSearch aims to within about 2 points on each level. The levels learn together which genomes are hard.
	curveSearch   = 2980
	leastEpisodes = 40
	maxEpisodes   = 1_000_000
	// usefulShare of a search's episodes count in full towards its last cast. It is for forecasts, and no figure rests on it.
	usefulShare = 0.7
)

// A budget shares out the episodes.
type budget struct {
	search int // for each target. The opening and the exploring come out of the sum of these.
	// For each cast, after its search:
	fresh   int // for each of its targets, if the figure must come from fresh episodes
	style   int // against its player in each other style, if there are enough to say anything
	other   int // against each other player
	extreme int // on the easiest cast and again on the hardest, if there are episodes to spare

	opening, explore int
}

func (t *tuner) budgetFor(search int) budget {
	b := budget{search: search, other: max(search/5, 10)}
	if t.Episodes > 0 {
		b.fresh = min(search*2/3, t.Episodes)
		b.other = max(b.fresh/4, 10)
	}
	if t.Episodes > 0 && t.Budget == 0 && !t.Alone {
		b.style = b.other
	} else if search >= 1000 && !t.Alone {
		b.style = search / 33
	}
	if search >= 1500 {
		b.extreme = search / 60
	}
	all := search * len(t.Targets)
	b.opening = min(max(all/40, 12), 40)
	if t.From == nil {
		// Finding which genomes are hard takes about as long for any budget, so its share falls as that grows.
		b.explore = min(int(3*math.Sqrt(float64(all))), all/3)
	}
	if t.targetsOfCast() > 1 { // a gap is a difference of two effects, so it is smaller and twice as noisy
		b.explore = max(b.explore, all/4)
	}
	return b
}

// afterSearch is the most that each cast plays besides its search.
func (t *tuner) afterSearch(b budget) int {
	targets := t.targetsOfCast()
	episodes := targets*b.fresh + 2*b.extreme + (len(t.opponents)-1)*b.other + (len(t.experiment.Spec().Styles)-1)*b.style
	if targets > 1 { // for what can be reached, if it is missed
		episodes += targets * mostCompromises * b.compromise()
	}
	return episodes
}

// compromise is the episodes for each target of a cast that shows what can be reached, or 0 if they would be too few to show it.
func (b budget) compromise() int {
	if b.search < 600 {
		return 0
	}
	return b.search / 12
}

func (t *tuner) total(b budget) int {
	return len(t.Targets)*b.search + len(t.Targets)/t.targetsOfCast()*t.afterSearch(b)
}

// planBudget shrinks the search, and so every part, until all fit the limit.
func (t *tuner) planBudget() error {
	search := defaultSearch
	switch {
	case t.Episodes != 0 && (t.Episodes < leastEpisodes || t.Episodes > maxEpisodes):
		return input.Errorf("the number of episodes must be from %d to %d, not %d", leastEpisodes, maxEpisodes, t.Episodes)
	case t.Episodes != 0:
		search = (t.Episodes*3 + 1) / 2
	case t.Tolerance > 0:
		search = max(int(stats.Squared(stoppingZ/t.Tolerance)/4/usefulShare), 2*leastEpisodes)
	case t.Targets[0].Level > 0 && len(t.Targets) > 1:
		search = curveSearch
	}
	if least := t.total(t.budgetFor(leastEpisodes)); t.Budget != 0 && t.Budget < least {
		return input.Errorf("this needs a budget of at least %d episodes, not %d", least, t.Budget)
	}
	t.budget = t.budgetFor(search)
	for t.Budget != 0 && t.total(t.budget) > t.Budget {
		t.budget = t.budgetFor(t.budget.search - 1)
	}
	return nil
}

// A Choice is a budget, with how far each win rate's 95% interval is then expected to reach.
type Choice struct {
	Budget int
	Margin float64
}

// SmallerBudgets offers some that are below what the options would take.
func SmallerBudgets(e *config.Experiment, options Options) (choices []Choice) {
	t := &tuner{Options: options, experiment: e}
	if t.listOpponents() != nil || t.planBudget() != nil {
		return nil
	}
	t.Episodes = 0
	for _, search := range []int{100, 200, 500, 1000} {
		if b := t.budgetFor(search); search < t.budget.search {
			aiming := float64(search) - float64(b.explore+b.opening)/float64(len(t.Targets))
			choices = append(choices, Choice{Budget: t.total(b), Margin: stats.RoughZ95 / 2 / math.Sqrt(aiming)})
		}
	}
	return choices
}

// share returns one of so many nearly equal parts of a total.
func share(total, part, parts int) int { return total*(part+1)/parts - total*part/parts }

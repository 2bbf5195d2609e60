package measure

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// An Activity adds up each class's actions, events and branches, as ratio estimates with the episode as the unit.
type Activity struct {
	experiment *config.Experiment
	classes    []classActivity
	episodes   int
}

type classActivity struct {
	slots           []int
	actions, events []stats.Ratio
	branches        []branchActivity
	arrivals        []int // of the episode being added, for each action
}

// A branchActivity measures a branch as a part of its action's decisions, if it has an action. That action is
// counted in every episode, so a small sample of episodes then does for the branch (two-phase sampling).
type branchActivity struct {
	behaviour.TreeBranch
	action   int  // or -1
	isOnly   bool // no other branch has its action
	part     stats.Ratio
	episodes int // those in which it could have been seen
}

// NewActivity returns an empty one.
func NewActivity(e *config.Experiment) *Activity {
	a, spec, branches := &Activity{experiment: e}, &e.Arena.Spec, e.Branches()
	for class, slots := range e.Slots() {
		actions := len(spec.Actions)
		c := classActivity{slots: slots, actions: make([]stats.Ratio, actions), events: make([]stats.Ratio, len(spec.Events)), arrivals: make([]int, actions)}
		uses := map[string]int{}
		for _, b := range branches[class] {
			uses[b.Action]++
		}
		for _, b := range branches[class] {
			action := slices.IndexFunc(spec.Actions, func(entry arenas.Entry) bool { return entry.Name == b.Action })
			c.branches = append(c.branches, branchActivity{TreeBranch: b, action: action, isOnly: action >= 0 && uses[b.Action] == 1})
		}
		a.classes = append(a.classes, c)
	}
	return a
}

// Sampling makes a few of a source's trials collect branches, since that is slow. Beside an outside game it costs nothing.
func (a *Activity) Sampling(trials eval.Source) eval.Source {
	const every, most = 23, 500 // a prime, so that levels which take turns all have their share
	return trials.Adjust(func(number int, t *eval.Trial) {
		if number%every == 0 && number < every*most || a.experiment.Outside != nil {
			t.Collect |= eval.Branches
		}
	})
}

// Add adds one episode. Its branches count only if its trial collected them.
func (a *Activity) Add(t *eval.Trial, r *eval.Result) {
	a.episodes++
	for class := range a.classes {
		c := &a.classes[class]
		decisions := c.addActions(r)
		c.addEvents(r)
		if t.Collect&eval.Branches != 0 {
			c.addBranches(r.Branches[class], decisions)
		}
	}
}

func (c *classActivity) addActions(r *eval.Result) (decisions int) {
	for _, slot := range c.slots {
		for _, count := range r.NPCs[slot].Actions {
			decisions += count
		}
	}
	for action := range c.actions {
		count := 0
		for _, slot := range c.slots {
			count += r.NPCs[slot].Actions[action]
		}
		c.actions[action].Add(float64(count), decisions)
		c.arrivals[action] = count
	}
	return decisions
}

func (c *classActivity) addEvents(r *eval.Result) {
	for event := range c.events {
		amount, lives := 0.0, 0
		for _, slot := range c.slots {
			if r.Lives[slot].Reached {
				amount += r.Lives[slot].Events[event]
				lives++
			}
		}
		c.events[event].Add(amount, lives)
	}
}

func (c *classActivity) addBranches(taken [][2]int, decisions int) {
	for i := range c.branches {
		b, count, whole := &c.branches[i], 0, decisions
		for _, exit := range b.Exits {
			count += taken[exit.Node][exit.Side]
		}
		if b.action >= 0 {
			whole = c.arrivals[b.action]
		}
		if whole > 0 {
			b.part.Add(float64(count), whole)
			b.episodes++
		}
	}
}

// estimateOf gives a ratio with its standard error, which is infinite if there is none.
func estimateOf(ratio stats.Ratio) (mean, standardError float64) {
	mean, _ = ratio.Mean()
	bounds, exists := ratio.Interval()
	if !exists {
		return mean, math.Inf(1)
	}
	return mean, (bounds[1] - mean) / stats.Z95
}

// share gives a branch's share of all decisions, with the error of a product by the delta method.
func (c *classActivity) share(b *branchActivity) (mean, standardError float64) {
	whole, wholeError := 1.0, 0.0
	if b.action >= 0 {
		whole, wholeError = estimateOf(c.actions[b.action])
	}
	if b.isOnly || whole == 0 {
		return whole, wholeError
	}
	part, partError := estimateOf(b.part)
	if b.action >= 0 {
		// The few episodes with the action may agree by chance, so the error is at least what one more could change.
		partError = max(partError, 1/float64(b.episodes+1))
	}
	if math.IsInf(partError, 0) {
		return 0, partError
	}
	first, second := float64(part*wholeError), float64(whole*partError)
	return float64(whole * part), math.Sqrt(float64(first*first) + float64(second*second))
}

// Rates lists every class's actions, branches and events.
func (a *Activity) Rates() (rates []behaviour.Rate) {
	spec := &a.experiment.Arena.Spec
	for i, c := range a.classes {
		class := a.experiment.Classes[i].Name
		add := func(kind behaviour.RateKind, name string, ratio stats.Ratio) {
			mean, standardError := estimateOf(ratio)
			rates = append(rates, behaviour.Rate{Class: class, Kind: kind, Name: name, ID: name, Mean: mean, Error: standardError, Samples: a.episodes})
		}
		for action, ratio := range c.actions {
			add(behaviour.ActionRate, spec.Actions[action].Name, ratio)
		}
		for _, b := range c.branches {
			mean, standardError := c.share(&b)
			rates = append(rates, behaviour.Rate{
				Class: class, Kind: behaviour.BranchRate, Name: b.Name, ID: b.ID, Opposite: b.Opposite, Mean: mean, Error: standardError, Samples: a.episodes,
			})
		}
		for event, ratio := range c.events {
			add(behaviour.EventRate, spec.Events[event].Name, ratio)
		}
	}
	return rates
}

// stored gives the rates as a summary holds them, in few digits since baselines are committed.
func (a *Activity) stored(s Subject) map[string]result.Rates {
	if a.episodes < 2 {
		return nil
	}
	byClass := map[string]result.Rates{}
	for class, name := range a.experiment.ClassNames() {
		rates := result.Rates{Means: map[string][2]float64{}}
		if s.IsRandom {
			rates.Reuse = stats.ToDigits(float64(a.episodes*len(a.classes[class].slots))/float64(len(s.Genomes[class])), 2)
		}
		byClass[name] = rates
	}
	for _, r := range a.Rates() {
		if !math.IsInf(r.Error, 0) && (r.Mean != 0 || r.Kind == behaviour.BranchRate) {
			byClass[r.Class].Means[r.Key()] = [2]float64{stats.ToDigits(r.Mean, 5), stats.ToDigits(r.Error, 2)}
		}
	}
	return byClass
}

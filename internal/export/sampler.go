package export

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A situation is all that a tree's first decision depends on.
type situation struct {
	inputs []float64 // the senses, the genes, and a 0 for each absent emotion
	seed   uint64
}

// A sampler generates test inputs for a tree by coverage-guided fuzzing. Random inputs
// would seldom reach a deep node and never hit a threshold. So it mutates the situations
// that gave a new finding, and moves one input onto a threshold or right next to it.
type sampler struct {
	tree   Tree
	ranges []*arenas.Range // of the senses and the genes; nil where unknown
	absent int             // the number of emotions that do not evolve
	rng    random.Stream
	seen   map[finding]bool
	corpus []situation // those that gave a new finding
}

// A finding is the unit of coverage: one comparison with one outcome.
type finding struct {
	comparison *formula.Expr
	outcome    formula.Outcomes
	decisive   bool // it was on or next to its threshold, and the opposite result changes the action
}

// maxMagnitude bounds the search for a threshold. No number in a tree is larger.
const maxMagnitude = 1e9

func (b *Bundle) newSampler(tree int) *sampler {
	s := &sampler{tree: b.Trees[tree], absent: len(b.experiment.Absent), rng: random.New(uint64(tree)), seen: map[finding]bool{}}
	for _, sense := range b.Senses {
		s.ranges = append(s.ranges, sense.Range)
	}
	for range b.Emotions {
		s.ranges = append(s.ranges, &arenas.Range{Max: 1})
	}
	return s
}

// next returns a situation, and whether it gives a finding that no earlier one did.
func (s *sampler) next() (at situation, isNew bool) {
	at = s.mutate()
	var moved *formula.Expr
	if _, made := s.tree.trace(at, nil); len(made) > 0 && s.rng.Chance(0.75) {
		// The last comparisons of a path are the hardest to reach.
		target := made[max(s.rng.Intn(len(made)), s.rng.Intn(len(made)))].comparison
		isOnThreshold := s.moveToThreshold(at, target)
		if isOnThreshold {
			moved = target
		}
	}
	action, made := s.tree.trace(at, nil)
	for _, found := range made {
		if found.comparison == moved {
			otherwise, _ := s.tree.trace(at, moved)
			found.decisive = otherwise != action
		}
		if !s.seen[found] {
			s.seen[found] = true
			isNew = true
		}
	}
	if isNew {
		s.corpus = append(s.corpus, at)
	}
	return at, isNew
}

// mutate usually redraws some inputs of a situation from the corpus, and otherwise draws them all.
func (s *sampler) mutate() situation {
	at, share := situation{make([]float64, len(s.ranges)+s.absent), s.rng.Uint64()}, 1.0
	if len(s.corpus) > 0 && s.rng.Chance(0.8) {
		at.inputs, share = slices.Clone(random.Pick(&s.rng, s.corpus).inputs), s.rng.Float()/2
	}
	for i, within := range s.ranges {
		if s.rng.Chance(share) {
			at.inputs[i] = s.draw(within)
		}
	}
	return at
}

// draw picks a value in a range. It favours the two ends, which are a flag's only values,
// and the low part, where the thresholds on distances lie.
func (s *sampler) draw(within *arenas.Range) float64 {
	if within == nil {
		within = random.Pick(&s.rng, []*arenas.Range{{Max: 1}, {Max: 100}, {Min: -10, Max: 10}})
	}
	low, high := boundsOf(within)
	uniform := s.rng.Float()
	share := random.Pick(&s.rng, []float64{0, 1, uniform, uniform, uniform * uniform * uniform})
	return min(max(math.Round(1000*(low+float64(share*(high-low))))/1000, low), high)
}

func boundsOf(within *arenas.Range) (low, high float64) {
	if within == nil {
		return -maxMagnitude, maxMagnitude
	}
	return min(max(within.Min, -maxMagnitude), maxMagnitude), min(max(within.Max, -maxMagnitude), maxMagnitude)
}

// moveToThreshold bisects one input's range down to two neighbouring values for which the
// comparison differs, and keeps one of them. If its sides can be equal, one of the two
// makes them so. It reports whether it found a threshold.
func (s *sampler) moveToThreshold(at situation, comparison *formula.Expr) bool {
	const maxHalvings = 120 // short of subnormal numbers, which some CPUs take for 0
	inputs := inputsIn(comparison, len(s.ranges))
	if len(inputs) == 0 {
		return false
	}
	moved := random.Pick(&s.rng, inputs)
	before := at.inputs[moved]
	outcomeAt := func(value float64) formula.Outcomes {
		at.inputs[moved] = value
		return s.tree.outcome(at, comparison)
	}
	from, to := boundsOf(s.ranges[moved])
	if s.rng.Chance(0.5) {
		from, to = to, from
	}
	first := outcomeAt(from)
	if outcomeAt(to) == first {
		at.inputs[moved] = before
		return false
	}
	for range maxHalvings {
		middle := float64((from + to) / 2)
		if middle == from || middle == to {
			break
		}
		if outcomeAt(middle) == first {
			from = middle
		} else {
			to = middle
		}
	}
	at.inputs[moved] = random.Pick(&s.rng, []float64{from, to, to})
	return true
}

// trace walks the tree for a first decision, and lists the comparisons that it makes.
// The result of flipped, if any, is inverted, to see whether that changes the action.
func (t Tree) trace(at situation, flipped *formula.Expr) (action int, made []finding) {
	var holds func(*formula.Expr) bool
	holds = func(e *formula.Expr) bool {
		accepts := e.Accepts
		switch e.Op {
		case formula.Not:
			return !holds(e.Left)
		case formula.And:
			return holds(e.Left) && holds(e.Right)
		case formula.Or:
			return holds(e.Left) || holds(e.Right)
		case formula.Chance:
			accepts = formula.Less
		}
		outcome := t.outcome(at, e)
		made = append(made, finding{comparison: e, outcome: outcome})
		return (accepts&outcome != 0) != (e == flipped)
	}
	node := &t.Nodes[0]
	for node.Action == nil {
		if holds(node.condition) {
			node = &t.Nodes[node.Then]
		} else {
			node = &t.Nodes[node.Else]
		}
	}
	return *node.Action, made
}

// outcome compares a comparison's left side with its right, or a chance's draw with its probability.
func (t Tree) outcome(at situation, e *formula.Expr) formula.Outcomes {
	if e.Op == formula.Chance {
		return formula.OutcomeOf(random.At(random.Derive(at.seed), uint64(t.Draws+e.Draw)), e.Left.Value(at.inputs))
	}
	return formula.OutcomeOf(e.Left.Value(at.inputs), e.Right.Value(at.inputs))
}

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

// A sampler makes situations for a tree. Random ones would seldom reach a deep
// node and never hit a threshold, so it varies those that showed something new,
// and moves one input onto a threshold or right beside it.
type sampler struct {
	tree   Tree
	ranges []*arenas.Range // of the senses and the genes; nil where unknown
	luck   random.Stream
	seen   map[finding]bool
	useful []situation
}

// A finding is a way in which a comparison came out.
type finding struct {
	comparison *formula.Expr
	outcome    formula.Outcomes
	decisive   bool // it was on or beside its threshold, and the other answer gives another action
}

// widest bounds the search for a threshold. No number in a tree is larger.
const widest = 1e9

func (b *Bundle) newSampler(tree int) *sampler {
	s := &sampler{tree: b.Trees[tree], luck: random.New(uint64(tree)), seen: map[finding]bool{}}
	for _, sense := range b.Senses {
		s.ranges = append(s.ranges, sense.Range)
	}
	for range b.Emotions {
		s.ranges = append(s.ranges, &arenas.Range{Max: 1})
	}
	return s
}

// next returns a situation, and whether it shows something that no earlier one did.
func (s *sampler) next() (at situation, isNew bool) {
	at = s.vary()
	var moved *formula.Expr
	if _, made := s.tree.trace(at, nil); len(made) > 0 && s.luck.Chance(0.75) {
		// The last comparisons of a path are the hardest to reach.
		if target := made[max(s.luck.Intn(len(made)), s.luck.Intn(len(made)))].comparison; s.moveToThreshold(at, target) {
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
			s.seen[found], isNew = true, true
		}
	}
	if isNew {
		s.useful = append(s.useful, at)
	}
	return at, isNew
}

func (s *sampler) vary() situation {
	at, share := situation{make([]float64, len(s.ranges)+s.tree.absent), s.luck.Uint64()}, 1.0
	if len(s.useful) > 0 && s.luck.Chance(0.8) {
		at.inputs, share = slices.Clone(random.Pick(&s.luck, s.useful).inputs), s.luck.Float()/2
	}
	for i, within := range s.ranges {
		if s.luck.Chance(share) {
			at.inputs[i] = s.draw(within)
		}
	}
	return at
}

// draw favours the ends of a range, which are all that a flag takes, and its low part, where distances matter.
func (s *sampler) draw(within *arenas.Range) float64 {
	if within == nil {
		within = random.Pick(&s.luck, []*arenas.Range{{Max: 1}, {Max: 100}, {Min: -10, Max: 10}})
	}
	low, high := endsOf(within)
	even := s.luck.Float()
	share := random.Pick(&s.luck, []float64{0, 1, even, even, even * even * even})
	return min(max(math.Round(1000*(low+float64(share*(high-low))))/1000, low), high)
}

func endsOf(within *arenas.Range) (low, high float64) {
	if within == nil {
		return -widest, widest
	}
	return min(max(within.Min, -widest), widest), min(max(within.Max, -widest), widest)
}

// moveToThreshold halves one input's range until two neighbouring values compare
// differently, and keeps one of them. If the two sides can be equal, one of those makes them so.
func (s *sampler) moveToThreshold(at situation, comparison *formula.Expr) bool {
	const mostHalvings = 120 // short of subnormal numbers, which some CPUs take for 0
	inputs := inputsIn(comparison, len(s.ranges))
	if len(inputs) == 0 {
		return false
	}
	moved := random.Pick(&s.luck, inputs)
	before := at.inputs[moved]
	outcomeAt := func(value float64) formula.Outcomes {
		at.inputs[moved] = value
		return s.tree.outcome(at, comparison)
	}
	from, to := endsOf(s.ranges[moved])
	if s.luck.Chance(0.5) {
		from, to = to, from
	}
	first := outcomeAt(from)
	if outcomeAt(to) == first {
		at.inputs[moved] = before
		return false
	}
	for range mostHalvings {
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
	at.inputs[moved] = random.Pick(&s.luck, []float64{from, to, to})
	return true
}

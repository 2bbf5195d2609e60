package dtree

import (
	"math"
	"math/bits"
)

// A senseSet has a bit for each sense. A tree with more senses than fit keeps no memo.
type senseSet uint64

func (s senseSet) first() int { return bits.TrailingZeros64(uint64(s)) }

const (
	mostMemoSenses = 63
	// newDraw stands for the numbers of chance(), as a sense that changes at every decision.
	newDraw senseSet = 1 << mostMemoSenses
)

// These bound the memory of a memo.
const mostRanges, mostRetests = 16, 8

// A memo is the last decision, with what would have to change for the tree to take another path. From
// one tick of a game to the next that seldom happens, and to check is quicker than to walk the tree.
type memo struct {
	valid  bool
	action int
	misses uint // of late: each hit halves them

	ranges   []senseRange // for each sense on the path
	retests  []retest     // the tests that are more than a threshold, which run again when a sense of theirs changes
	retested senseSet     // all that those read
}

// A senseRange is where each threshold on the path gives the same answer. It includes both its ends.
type senseRange struct {
	sense     int
	low, high float64
}

type retest struct {
	test   *test
	isLess bool
}

func newMemo(senses int) memo {
	if senses > mostMemoSenses {
		return memo{}
	}
	return memo{ranges: make([]senseRange, 0, min(senses, mostRanges)), retests: make([]retest, 0, mostRetests)}
}

// memoHolds reports whether these senses lead along the memo's path. It updates their registers, which [Mind.Explain] reads.
func (m *Mind) memoHolds(senses []float64) bool {
	registers, ranges, changed := m.registers[:len(senses)], m.memo.ranges, newDraw
	for i := range ranges {
		r := &ranges[i]
		value := senses[r.sense]
		if math.Float64bits(value) == math.Float64bits(registers[r.sense]) { // Explain shows -0 as it is
			continue
		}
		if !(value >= r.low && value <= r.high) {
			return false
		}
		registers[r.sense] = value
		changed |= 1 << uint(r.sense)
	}
	return changed&m.memo.retested == 0 || m.passesRetests(changed)
}

func (m *Mind) passesRetests(changed senseSet) bool {
	for _, r := range m.memo.retests {
		if r.test.reads&changed == 0 {
			continue
		}
		m.calculate(r.test.arithmetic)
		if r.test.isLess(m.registers) != r.isLess {
			return false
		}
	}
	return true
}

// miss follows a walk of the tree. Making a memo costs more than a walk, so there is an exponential
// backoff while they fail, as they do when every situation is new.
func (m *memo) miss(entry *test, registers []float64) {
	m.valid = m.ranges != nil && bits.OnesCount(m.misses) <= 1 && m.learn(entry, registers)
	m.misses++
}

// learn follows the path that the registers have just taken, and reports whether the memo could hold it.
func (m *memo) learn(t *test, registers []float64) bool {
	var position [mostMemoSenses]uint8 // of each sense among the ranges
	known := newDraw
	m.ranges, m.retests, m.retested = m.ranges[:0], m.retests[:0], 0
	for t.height > 0 {
		for unknown := t.reads &^ known; unknown != 0; unknown &= unknown - 1 {
			if len(m.ranges) == mostRanges {
				return false
			}
			position[unknown.first()] = uint8(len(m.ranges))
			m.ranges = append(m.ranges, senseRange{unknown.first(), math.Inf(-1), math.Inf(1)})
		}
		known |= t.reads
		isLess := t.isLess(registers)
		switch {
		case t.reads == 0: // it has one answer until the emotions change
		case t.isThreshold:
			m.ranges[position[t.reads.first()]].narrow(t, registers[t.left], registers[t.right])
		case len(m.retests) == mostRetests:
			return false
		default:
			m.retests = append(m.retests, retest{t, isLess})
			m.retested |= t.reads
		}
		t = t.next[bit(isLess)]
	}
	m.action = t.action
	return true
}

// narrow keeps the sense to its side of a threshold. Against a NaN every value gives the same answer.
func (r *senseRange) narrow(t *test, left, right float64) {
	switch isOnLeft := uint32(r.sense) == t.left; {
	case isOnLeft && left < right:
		if right <= r.high {
			r.high = math.Nextafter(right, left)
		}
	case isOnLeft:
		if right > r.low {
			r.low = right
		}
	case left < right:
		if left >= r.low {
			r.low = math.Nextafter(left, right)
		}
	case left < r.high:
		r.high = left
	}
}

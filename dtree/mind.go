package dtree

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A Mind is one NPC's use of a tree. It is not safe for concurrent use.
type Mind struct {
	tree      *Tree
	registers []float64
	seed      uint64
	decisions uint64
	memo      memo
}

// NewMind returns a mind with the given emotions, in the vocabulary's order.
// The seed decides what chance() draws.
func (t *Tree) NewMind(emotions []float64, seed uint64) *Mind {
	mind := &Mind{tree: t, registers: slices.Clone(t.program.registers), memo: newMemo(len(t.words.Senses))}
	mind.Reset(emotions, seed)
	return mind
}

// Reset makes the mind that of a new NPC, without allocating. It panics unless
// there is one value for each emotion of the vocabulary.
func (m *Mind) Reset(emotions []float64, seed uint64) {
	m.seed, m.decisions = random.Derive(seed), 0
	m.memo.misses = 0
	m.SetEmotions(emotions)
}

// SetEmotions changes the emotions in the course of a life, without allocating
// and without changing what chance() draws. It panics as Reset does.
func (m *Mind) SetEmotions(emotions []float64) {
	if len(emotions) != len(m.tree.words.Emotions) {
		wrongCount("emotions", len(emotions), len(m.tree.words.Emotions))
	}
	m.memo.valid = false
	copy(m.registers[len(m.tree.words.Senses):], emotions)
	m.calculate(m.tree.program.perLife)
}

// Decide returns the position in the vocabulary of the action to take. It
// panics unless there is one value for each sense.
func (m *Mind) Decide(senses []float64) int {
	if len(senses) != len(m.tree.words.Senses) {
		wrongCount("senses", len(senses), len(m.tree.words.Senses))
	}
	m.decisions++
	if m.memo.valid && m.memoHolds(senses) {
		m.memo.misses /= 2
		return m.memo.action
	}
	action := m.walk(senses)
	m.memo.miss(m.tree.program.entry, m.registers)
	return action
}

// walk runs the program.
func (m *Mind) walk(senses []float64) (action int) {
	registers, t := m.registers, m.tree.program.entry
	copy(registers, senses)
	for t.height > 0 {
		if len(t.arithmetic) > 0 {
			m.calculate(t.arithmetic)
		}
		switch isLess := t.isLess(registers); {
		case t.height <= lookUpHeight:
			t = t.next[bit(isLess)]
		case isLess:
			t = t.next[1]
		default:
			t = t.next[0]
		}
	}
	return t.action
}

// calculate runs some instructions.
func (m *Mind) calculate(steps []instruction) {
	registers := m.registers
	for i := range steps {
		switch step := &steps[i]; step.op {
		case formula.Add:
			step.add(registers)
		case formula.Chance:
			registers[step.result] = m.draw(step.left)
		default:
			registers[step.result] = float64(registers[step.left] / registers[step.right])
		}
	}
}

func bit(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// draw is a counter-based random number: it depends on the decision and on which chance()
// asks, not on earlier draws. So minds with one seed get the same numbers whatever paths they
// take.
func (m *Mind) draw(chance uint32) float64 {
	return random.At(m.seed, m.decisions*m.tree.program.draws+uint64(chance))
}

func wrongCount(what string, given, wanted int) {
	panic(fmt.Sprintf("dtree: %d %s given, but the vocabulary has %d", given, what, wanted))
}

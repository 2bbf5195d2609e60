package social

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

const (
	nobody, noAction = -1, -1
	maxGain          = 10
)

// A member is one NPC's inner and social state.
type member struct {
	*profile
	place  int
	values []float64
	rests  []float64 // of each basic emotion
	gains  []float64
	faded  float64 // the time up to which values have faded
	roles  []heldRole
	ties   []tie
	alone  tie // to nobody; it remembers what was done alone

	hasMind        bool
	mustReconsider bool // something has happened to it since it last chose
}

// resetMember starts a life. With no genes, the traits that they give are neutral.
func (d *Design) resetMember(m *member, genes []float64) {
	clear(m.values)
	for i, gene := range genes[:min(len(genes), d.genes)] {
		m.values[i] = minds.Signed(gene)
	}
	for _, trait := range m.traits {
		m.values[trait.index] = trait.amount
	}
	updateBlends(m.values, d.traits)
	for i, b := range d.basics {
		m.rests[i], m.gains[i] = evaluateOr(b.rest, m.values, 0, -1, 1), evaluateOr(b.gain, m.values, 1, 0, maxGain)
		m.values[b.value] = m.rests[i]
	}
	for _, emotion := range m.emotions {
		m.values[emotion.index] = emotion.amount
	}
	m.faded, m.mustReconsider = 0, false
	m.roles = append(m.roles[:0], m.firstRoles...)
	m.ties = m.ties[:0]
	d.resetTie(&m.alone, nobody).importance = 1
	for i := range m.firstTies {
		m.newTie().copyOf(&m.firstTies[i])
	}
}

// newTie reuses the memory of an earlier life's.
func (m *member) newTie() *tie {
	m.ties = slices.Grow(m.ties, 1)[:len(m.ties)+1]
	return &m.ties[len(m.ties)-1]
}

func (m *member) tieTo(other int) *tie {
	for i := range m.ties {
		if m.ties[i].to == other {
			return &m.ties[i]
		}
	}
	return nil
}

// leastImportantTie is the one to forget when there is no room for another.
func (m *member) leastImportantTie() *tie {
	if len(m.ties) < people.MaxTies {
		return nil
	}
	least := &m.ties[0]
	for i := range m.ties {
		if m.ties[i].importance <= least.importance {
			least = &m.ties[i]
		}
	}
	return least
}

// updateBlends computes each blend from its parts.
func updateBlends(values []float64, blends []blend) {
	for _, b := range blends {
		sum := 0.0
		for _, part := range b.parts {
			sum += float64(values[part.index] * part.amount)
		}
		values[b.value] = clampSigned(sum)
	}
}

// fade moves emotions to their rest, and strains to 0. The decay is linear, so it can be
// applied lazily, when the values are next read.
func (d *Design) fade(m *member, values []float64, now float64) {
	hours := now - m.faded
	for i, b := range d.basics {
		step := float64(b.fade * hours)
		values[b.value] += clamp(m.rests[i]-values[b.value], -step, step)
	}
	for i := range d.needs {
		values[d.firstStrain+i] = max(0, values[d.firstStrain+i]-float64(d.needs[i].fade*hours))
	}
	updateBlends(values, d.emotions)
}

// applyEffect applies an effect to the view's own side, as strongly as it was appraised.
func (v *view) applyEffect(e *effect, weight float64) {
	s := &v.sides[0]
	for _, c := range e.emotions {
		value := &s.values[v.basics[c.index].value]
		*value = clampSigned(*value + float64(float64(c.amount*weight)*s.gains[c.index]))
	}
	for _, c := range e.strains {
		strain := &s.values[v.firstStrain+c.index]
		*strain = clamp(*strain+float64(c.amount*weight), 0, 1)
	}
	s.tie.move(e.tie * weight)
	updateBlends(s.values, v.emotions)
	v.updateStress()
}

// updateStress finds how far each need is from being met, with the strain on it.
func (v *view) updateStress() {
	values, worst := v.sides[0].values, 0.0
	for i := range v.needs {
		stress := min(1, values[v.firstStrain+i]+v.needs[i].keeps.gap(v))
		values[v.firstStress+i], worst = stress, max(worst, stress)
	}
	values[v.worstStress] = worst
}

// applyAction does an action to the view: for real, or on copies to see what would come of it.
func (v *view) applyAction(index int) {
	a, own := &v.actions[index], v.sides[0].tie
	if !a.directed {
		v.applyEffect(&a.sender, 1)
		own.remember(ofDid, index, v.now)
		v.applyTieTransitions(index)
		return
	}
	back := v.reversed()
	v.applyEffect(&a.sender, own.importance)
	back.applyEffect(&a.receiver, back.sides[0].tie.importance)
	own.remember(ofDid, index, v.now)
	back.sides[0].tie.remember(ofWas, index, v.now)
	v.applyTieTransitions(index)
	back.applyTieTransitions(index)
}

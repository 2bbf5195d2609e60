package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

const (
	// leastDistinct genomes are in every class of a cast, however hard or easy.
	leastDistinct = 12
	// Two members count as this much more alike for sharing a cell, and again for being the same.
	sameCell = 0.1
)

// A casting picks members of the archives, with repeats, for every class.
type casting struct {
	size    int
	parts   []*part
	effect  effect  // the sum over the classes of their mean effects
	seconds float64 // a usual episode's, to judge a miss in length by
}

// A part is one class of a casting.
type part struct {
	*archive
	copies   []int     // of each member in the cast
	crowding []float64 // each member's likeness to the cast, summed
	most     int       // copies of one member
}

// newCasting returns the cast that the archives think hardest or, for a sign of -1, easiest.
func (t *tuner) newCasting(sign float64) *casting {
	c := &casting{size: t.castSize, seconds: max(t.seconds.Mean, 1e-9)}
	for _, a := range t.archives {
		count := len(a.members)
		p := &part{archive: a, copies: make([]int, count), crowding: make([]float64, count)}
		p.most = max(c.size/leastDistinct, (c.size+count-1)/count)
		order, extreme := indices(count), leaning{threat, sign}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(extreme.of(a.members[j]), extreme.of(a.members[i])) })
		for place := range c.size {
			c.add(p, order[place/p.most], 1)
		}
		c.parts = append(c.parts, p)
	}
	return c
}

func indices(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

// compare finds the chance that each two members act alike, which is what variety measures.
func (a *archive) compare() {
	a.likeness = square(len(a.members))
	for i, one := range a.members {
		for j, other := range a.members[:i+1] {
			likeness := one.likenessTo(other)
			if one.cell == other.cell {
				likeness += sameCell
			}
			a.likeness[i][j], a.likeness[j][i] = likeness, likeness
		}
		a.likeness[i][i] += sameCell
	}
}

// likenessTo goes by the genes where the lab makes no decisions.
func (m *member) likenessTo(other *member) (likeness float64) {
	if len(m.choices) == 0 {
		for i, gene := range m.genes {
			likeness += (1 - math.Abs(gene-other.genes[i])) / float64(len(m.genes))
		}
		return likeness
	}
	agreeing := 0
	for situation, action := range m.choices {
		if other.choices[situation] == action {
			agreeing++
		}
	}
	return float64(agreeing) / float64(len(m.choices))
}

func (c *casting) add(p *part, member, copies int) {
	p.copies[member] += copies
	c.effect = c.effect.plus(p.members[member].effect, float64(copies)/float64(c.size))
	for other, likeness := range p.likeness[member] {
		p.crowding[other] += float64(float64(copies) * likeness)
	}
}

// A goal is the effect that a cast should have, and the price of a miss in units of variety.
type goal struct {
	effect       effect
	lengthWeight float64
	strict       bool
}

func (c *casting) price(of effect, g goal) float64 {
	miss := of[threat] - g.effect[threat]
	price := float64(float64(200*miss) * miss)
	if g.strict {
		price = float64(10 * price)
	}
	if g.lengthWeight > 0 {
		// Far off, this grows only in step with the miss, so a length out of reach cannot cost the win rate.
		miss = math.Abs(of[length]-g.effect[length]) / c.seconds
		price += float64(float64(float64(50*g.lengthWeight)*miss) * min(miss, 0.08))
	}
	return price
}

// approach exchanges members while that buys more than it costs. For a strict
// goal it stops as soon as it is near, and so leaves the cast much as it was measured.
func (c *casting) approach(g goal) {
	for moved := true; moved; {
		moved = false
		for _, p := range c.parts {
			if g.strict && c.price(c.effect, g) < 0.002 {
				return
			}
			moved = c.exchange(p, g) || moved
		}
	}
}

func (c *casting) exchange(p *part, g goal) bool {
	pairs := float64(c.size*(c.size-1)/2) * float64(len(c.parts))
	now := c.price(c.effect, g)
	leaver, joiner, gain := -1, -1, 1e-6
	for out, copies := range p.copies {
		if copies == 0 {
			continue
		}
		without := c.effect.plus(p.members[out].effect, -1/float64(c.size))
		for in, m := range p.members {
			if in == out || p.copies[in] == p.most {
				continue
			}
			saved := now - c.price(without.plus(m.effect, 1/float64(c.size)), g)
			variety := (p.crowding[out] - p.likeness[out][out] - p.crowding[in] + p.likeness[out][in]) / pairs
			if saved+variety > gain && (saved > 0 || !g.strict) {
				leaver, joiner, gain = out, in, saved+variety
			}
		}
	}
	if leaver >= 0 {
		c.add(p, leaver, -1)
		c.add(p, joiner, 1)
	}
	return leaver >= 0
}

// chosen lists the part's cast, with repeats.
func (p *part) chosen() []*member {
	var members []*member
	for i, copies := range p.copies {
		members = append(members, slices.Repeat(p.members[i:i+1], copies)...)
	}
	return members
}

func (c *casting) cast() config.Cast {
	cast := config.Cast{}
	for _, p := range c.parts {
		for _, m := range p.chosen() {
			cast[p.class] = append(cast[p.class], m.genes)
		}
	}
	return cast
}

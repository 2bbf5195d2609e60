package tune

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

// A goal is the effect that a cast should have.
type goal struct {
	effect       effect
	lengthWeight float64
	sides        []sideGoal
	strict       bool // allows only swaps that bring the cast nearer
}

// A sideGoal is a further sum over a cast's members, in units like those of threat, with the value that it should have or not pass.
type sideGoal struct {
	wanted float64
	bound  Bound // or empty, for both ways
}

func (s sideGoal) miss(value float64) float64 {
	switch s.bound {
	case AtMost:
		return max(value-s.wanted, 0)
	case AtLeast:
		return min(value-s.wanted, 0)
	}
	return value - s.wanted
}

// halfway returns the goal that lies half as far from a cast as another cast does.
func (g goal) halfway(from, to *castSelection) goal {
	half := goal{effect: from.effect.plus(to.effect.plus(from.effect, -1), 0.5)}
	for i, side := range g.sides {
		half.sides = append(half.sides, sideGoal{(from.sides[i] + to.sides[i]) / 2, side.bound})
	}
	return half
}

// sidePenalty is the cost of missing the side goals if one member, or none, is swapped for another.
// It is linear far from a goal, so that one out of reach cannot outweigh the win rate.
func (c *castSelection) sidePenalty(g goal, out, in *member) (penalty float64) {
	for i, side := range g.sides {
		value := c.sides[i]
		if out != nil {
			value += (in.sides[i] - out.sides[i]) / float64(c.size)
		}
		miss := math.Abs(side.miss(value))
		penalty += float64(float64(g.weight()*miss) * min(miss, 0.06))
	}
	return penalty
}

func (g goal) weight() float64 {
	if g.strict {
		return 120
	}
	return 12
}

// miss is the whole penalty of the cast as it is.
func (c *castSelection) miss(g goal) float64 {
	return c.penalty(c.effect, g) + c.sidePenalty(g, nil, nil)
}

// penalty is the cost of missing a goal, in units of variety.
func (c *castSelection) penalty(of effect, g goal) float64 {
	miss := of[threat] - g.effect[threat]
	penalty := float64(g.weight() * stats.Squared(miss))
	if g.lengthWeight > 0 {
		// Quadratic near the goal and linear far from it, so that a length out of reach cannot outweigh the win rate.
		miss = math.Abs(of[length]-g.effect[length]) / c.meanLength
		penalty += float64(float64(float64(50*g.lengthWeight)*miss) * min(miss, 0.08))
	}
	return penalty
}

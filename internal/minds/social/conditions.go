package social

import "slices"

// A view is one member's side of a pair. Its values and ties may be copies, on which an action is tried out.
type view struct {
	*Design
	now   float64
	sides [2]side // its own, and the other's
}

type side struct {
	*member
	values []float64
	tie    *tie // to the other side
}

func (v *view) reversed() view { return view{v.Design, v.now, [2]side{v.sides[1], v.sides[0]}} }

// A measure is a kind of thing that a condition can ask about.
type measure uint8

const (
	ofValue measure = iota
	ofTie
	ofImportance
	ofSameGroup
	ofIs
	ofHas
	ofIn
	ofWas
	ofDid
	ofSaw
)

// A condition holds while a number is in a range. One that runs backwards wraps round, as hours do.
type condition struct {
	measure
	side, index int
	low, high   float64
	flag        bool // it asks only whether the number is above 0: that it is, if high is 1
	ever        bool // a memory counts however long ago it faded
}

type conditions []condition

func (c *condition) read(v *view) float64 {
	s := &v.sides[c.side]
	switch c.measure {
	case ofValue:
		return s.values[c.index]
	case ofTie:
		return s.tie.strength()
	case ofImportance:
		return s.tie.importance
	case ofSameGroup:
		return oneIf(sharesAny(v.sides[0].groups, v.sides[1].groups))
	case ofIs:
		return oneIf(v.holds(s.tie.roles, c.index))
	case ofHas:
		return oneIf(v.hasAnywhere(s, c.index))
	case ofIn:
		return oneIf(slices.Contains(s.groups, c.index))
	}
	if c.ever {
		return oneIf(s.tie.memoryOf(c.measure, c.index) != nil)
	}
	return s.tie.memoryStrength(c.measure, c.index, v.now, v.memory)
}

// concernsAnother reports whether the condition needs a second NPC. "did" does not, since it
// also remembers what was done alone.
func (c condition) concernsAnother() bool {
	return c.side == 1 || !slices.Contains([]measure{ofValue, ofHas, ofIn, ofDid}, c.measure)
}

func (v *view) hasAnywhere(s *side, role int) bool {
	for i := range s.ties {
		if t := &s.ties[i]; t.to != s.tie.to && v.holds(t.roles, role) {
			return true
		}
	}
	return v.holds(s.tie.roles, role) || v.holds(s.roles, role)
}

// gap is how far the condition is from holding.
func (c *condition) gap(v *view) float64 {
	switch value := c.read(v); {
	case c.flag:
		return oneIf(value > 0 != (c.high > 0))
	case c.low > c.high:
		return max(0, min(c.low-value, value-c.high))
	case value < c.low:
		return c.low - value
	case value > c.high:
		return value - c.high
	}
	return 0
}

func (all conditions) hold(v *view) bool {
	for i := range all {
		if all[i].gap(v) > 0 {
			return false
		}
	}
	return true
}

func (all conditions) gap(v *view) (sum float64) {
	for i := range all {
		sum += all[i].gap(v)
	}
	return sum
}

func oneIf(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

func sharesAny(a, b []int) bool {
	return slices.ContainsFunc(a, func(group int) bool { return slices.Contains(b, group) })
}

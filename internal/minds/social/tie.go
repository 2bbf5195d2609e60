package social

import "slices"

// A tie is one member's one-way relationship to another.
type tie struct {
	to         int
	roles      []heldRole
	importance float64
	memories   []memory
	awayUntil  float64 // the other could not be found, and is not sought before then
}

// A heldRole is a role that a member or a tie has, with its strength and its weight in the tie.
type heldRole struct {
	role             int
	strength, weight float64
}

// A memory is the last time that an action or a message passed between the two.
type memory struct {
	measure
	index int
	at    float64
}

func (t *tie) strength() float64 {
	sum, weights := 0.0, 0.0
	for _, h := range t.roles {
		sum, weights = sum+float64(h.strength*h.weight), weights+h.weight
	}
	return sum / weights
}

func (t *tie) move(by float64) {
	for i := range t.roles {
		t.roles[i].strength = clampSigned(t.roles[i].strength + float64(by))
	}
}

func (t *tie) memoryOf(kind measure, index int) *memory {
	for i := range t.memories {
		if m := &t.memories[i]; m.measure == kind && m.index == index {
			return m
		}
	}
	return nil
}

func (t *tie) remember(kind measure, index int, now float64) {
	if m := t.memoryOf(kind, index); m != nil {
		m.at = now
	} else {
		t.memories = append(t.memories, memory{kind, index, now})
	}
}

// memoryStrength starts at the tie's importance and falls evenly, so what matters less is forgotten sooner.
func (t *tie) memoryStrength(kind measure, index int, now, span float64) float64 {
	if m := t.memoryOf(kind, index); m != nil {
		return max(0, t.importance-(now-m.at)/span)
	}
	return 0
}

// copyOf makes t like another, in memory of its own.
func (t *tie) copyOf(other *tie) *tie {
	*t = tie{other.to, append(t.roles[:0], other.roles...), other.importance, append(t.memories[:0], other.memories...), other.awayUntil}
	return t
}

// holds reports whether one of the roles is, or is like, the given one.
func (d *Design) holds(roles []heldRole, role int) bool {
	for _, h := range roles {
		if d.roles[h.role].is.has(role) {
			return true
		}
	}
	return false
}

// applyTransitions takes each role through the first of its transitions that applies. The action may be none.
func (v *view) applyTransitions(list *[]heldRole, action int) {
	for i := len(*list) - 1; i >= 0; i-- {
		roles := *list
		for _, next := range v.roles[roles[i].role].becomes {
			existing := slices.IndexFunc(roles, func(h heldRole) bool { return h.role == next.role })
			isHeld := existing >= 0
			if next.keeps && isHeld || next.after != (set{}) && !next.after.has(action) || !next.when.hold(v) {
				continue
			}
			switch {
			case next.keeps:
				*list = append(*list, heldRole{next.role, roles[i].strength, roles[i].weight})
			case isHeld:
				both := tie{roles: []heldRole{roles[i], roles[existing]}}
				roles[existing] = heldRole{next.role, both.strength(), roles[i].weight + roles[existing].weight}
				*list = slices.Delete(roles, i, i+1)
			default:
				roles[i].role = next.role
			}
			break
		}
	}
}

// applyTieTransitions also lets a tie matter more, if a role that it gains does.
func (v *view) applyTieTransitions(action int) {
	t := v.sides[0].tie
	var before set
	for _, h := range t.roles {
		before.add(h.role)
	}
	v.applyTransitions(&t.roles, action)
	for _, h := range t.roles {
		if !before.has(h.role) {
			t.importance = max(t.importance, v.roles[h.role].importance)
		}
	}
}

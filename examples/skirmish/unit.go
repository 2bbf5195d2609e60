package main

import (
	"cmp"
	"slices"
)

// A unit is a soldier of either side.
type unit struct {
	life
	fullHealth, damage, reach, speed float64

	at     point
	health float64
	order  string  // one of the spec's actions
	target *unit   // nil until it has one
	reload float64 // seconds until it can strike again
}

// A squad is the living units of one side.
type squad []*unit

func (s squad) nearest(to point) *unit {
	return slices.MinFunc(s, func(a, b *unit) int { return cmp.Compare(a.at.distance(to), b.at.distance(to)) })
}

func (s squad) weakest() *unit {
	return slices.MinFunc(s, func(a, b *unit) int { return cmp.Compare(a.health, b.health) })
}

// where returns the units that pass a test.
func (s squad) where(test func(*unit) bool) squad {
	return slices.DeleteFunc(slices.Clone(s), func(u *unit) bool { return !test(u) })
}

func (s squad) within(radius float64, of point) squad {
	return s.where(func(u *unit) bool { return u.at.distance(of) <= radius })
}

func (s squad) health() (total float64) {
	for _, u := range s {
		total += u.health
	}
	return total
}

func (u *unit) isAlive() bool { return u.health > 0 }

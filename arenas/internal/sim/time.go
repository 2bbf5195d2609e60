// Package sim holds what the built-in arenas have in common: game time, NPCs and
// their moves, rules as data, and the reading of levels.
//
// Results must be the same on every CPU, so arenas write float64(x*y) wherever
// a product meets a sum (see docs/determinism.md).
package sim

import "math"

// TicksPerSecond is how many ticks make a game second.
const TicksPerSecond = 10

// TickSeconds is the length of a tick.
const TickSeconds = 1.0 / TicksPerSecond

// Ticks is a moment or a length of game time.
type Ticks int32

// ToTicks rounds seconds to the nearest tick.
func ToTicks(seconds float64) Ticks { return Ticks(math.Round(seconds * TicksPerSecond)) }

// Seconds converts to game seconds.
func (t Ticks) Seconds() float64 { return float64(t) / TicksPerSecond }

// A Cooldown paces something that is done over and over, such as firing. It
// keeps the parts of a tick, so every change of interval changes the rate.
type Cooldown struct{ readyAt float64 }

// Ready reports whether the wait is over.
func (c *Cooldown) Ready(now Ticks) bool { return float64(now) >= c.readyAt }

// Start begins the wait after a use.
func (c *Cooldown) Start(now Ticks, seconds float64) {
	if float64(now)-c.readyAt >= 1 {
		c.readyAt = float64(now)
	}
	c.readyAt += float64(seconds * TicksPerSecond)
}

// Delay makes the wait last at least that much longer.
func (c *Cooldown) Delay(now Ticks, seconds float64) {
	c.readyAt = max(c.readyAt, float64(now)+float64(seconds*TicksPerSecond))
}

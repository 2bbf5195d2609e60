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

// A Cooldown limits the rate of a repeated act, such as firing. It carries over fractions of a
// tick, so an interval need not be a whole number of ticks.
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

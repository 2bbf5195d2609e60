package replay

import "fmt"

const minutesPerDay = 24 * 60

// minutes counts from the midnight before the episode. The trace must have a clock.
func (t *Trace) minutes(tick int) int64 {
	return (whole(*t.Start, thousandths) + t.Time.at(tick)) * 60 / thousandths
}

func (t *Trace) hour(tick int) string {
	return fmt.Sprintf("%02d:%02d", t.minutes(tick)%minutesPerDay/60, t.minutes(tick)%60)
}

// clock gives the day and the hour, or nothing if the arena keeps no clock.
func (t *Trace) clock(tick int) string {
	if t.Start == nil {
		return ""
	}
	return fmt.Sprintf("day %d, %s", 1+t.minutes(tick)/minutesPerDay, t.hour(tick))
}

// pace is the game seconds to show in a real one. An hour a second is too fast to follow.
func (t *Trace) pace() float64 {
	if t.Start != nil {
		return 0.5
	}
	return 1
}

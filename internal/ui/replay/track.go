package replay

import (
	"math"

	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// A track holds an integer for each tick, by run-length and delta encoding. A run is three
// numbers: how many ticks, the first value, and the change at each tick. So a constant
// and a steady clock each take one run. Past its end a track reads 0.
type track []int64

// maxValue keeps every value exact in JavaScript.
const maxValue = 1 << 50

// UnmarshalJSON gives a track no spare room, since tracks are most of a trace.
func (t *track) UnmarshalJSON(data []byte) error { return document.DecodeIntegers(data, (*[]int64)(t)) }

func (t track) at(tick int) int64 {
	for i, left := 0, int64(tick); i < len(t); i += 3 {
		if left < t[i] {
			return t[i+1] + left*t[i+2]
		}
		left -= t[i]
	}
	return 0
}

func (t track) scaled(tick int, scale float64) float64 { return float64(t.at(tick)) / scale }

// values returns the first count values.
func (t track) values(count int) []int64 { return valuesAs[int64](t, count) }

func valuesAs[T int64 | uint8](t track, count int) []T {
	values := make([]T, 0, count)
	for i := 0; i < len(t); i += 3 {
		for n := int64(0); n < t[i] && len(values) < count; n++ {
			values = append(values, T(t[i+1]+n*t[i+2]))
		}
	}
	return values[:count]
}

// fits reports whether the track is made of complete runs, is no longer than length, and stays within a range.
func (t track) fits(length int, low, high int64) bool {
	if len(t)%3 != 0 {
		return false
	}
	for i, left := 0, int64(length); i < len(t); i += 3 {
		last := float64(t[i+1]) + float64(t[i]-1)*float64(t[i+2])
		if t[i] < 1 || t[i] > left || t[i+1] < low || t[i+1] > high || last < float64(low) || last > float64(high) {
			return false
		}
		left -= t[i]
	}
	return true
}

// A trackWriter encodes a track, one tick at a time and in order.
type trackWriter struct {
	runs   track
	length int
}

// put leaves 0 in any ticks skipped, and ignores a second value for a tick.
func (p *trackWriter) put(tick int, value int64) {
	if tick < p.length || value == 0 {
		return
	}
	if gap := tick - p.length; gap > 0 {
		p.runs = append(p.runs, int64(gap), 0, 0)
	}
	p.length = tick + 1
	if len(p.runs) > 0 {
		run := p.runs[len(p.runs)-3:]
		if run[0] == 1 {
			run[2] = value - run[1]
		}
		if run[1]+run[0]*run[2] == value {
			run[0]++
			return
		}
	}
	p.runs = append(p.runs, 1, value, 0)
}

// hold repeats the value of the tick before.
func (p *trackWriter) hold(tick int) {
	if tick > 0 && p.length == tick {
		run := p.runs[len(p.runs)-3:]
		p.put(tick, run[1]+(run[0]-1)*run[2])
	}
}

// track is never nil, so that JSON has [] and not null. Nothing may be put after it is called.
func (p *trackWriter) track() track {
	if p.runs == nil {
		return track{}
	}
	return p.runs
}

func tracksOf(writers []trackWriter) []track {
	tracks := make([]track, len(writers))
	for i := range writers {
		tracks[i] = writers[i].track()
	}
	return tracks
}

// toFixed converts to fixed point. It clamps the result, and gives 0 for NaN.
func toFixed(value, scale float64) int64 {
	if math.IsNaN(value) {
		return 0
	}
	return int64(max(-maxValue, min(maxValue, math.Round(value*scale))))
}

func roundToHundredths(value float64) float64 {
	return float64(toFixed(value, hundredths)) / hundredths
}

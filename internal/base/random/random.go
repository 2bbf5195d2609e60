// Package random gives seeded streams that are the same on every machine.
//
// The generator is SplitMix64. It uses integer arithmetic only, and its whole
// state is one word, so a stream is free to create and to copy.
package random

import "math/bits"

// goldenGamma is SplitMix64's increment: 2^64 divided by the golden ratio.
const goldenGamma = 0x9e3779b97f4a7c15

// A Stream is a sequence of random numbers. It is not safe for concurrent use.
type Stream struct{ state uint64 }

// New returns the stream that Derive(seed, path...) names.
func New(seed uint64, path ...uint64) Stream {
	return Stream{Derive(seed, path...)}
}

// Derive returns the seed found by following path from seed. Every step is
// mixed, so neighbouring seeds share no streams: (42, 1) is unrelated to (43, 0).
func Derive(seed uint64, path ...uint64) uint64 {
	state := mix(seed + goldenGamma)
	for _, step := range path {
		state = mix(mix(state+goldenGamma) + step)
	}
	return state
}

// At returns the number in [0,1) at the given position of a seed's stream,
// without drawing the ones before it.
func At(seed, position uint64) float64 {
	return unitFloat(mix(seed + (position+1)*goldenGamma))
}

// Restore returns the stream whose State was given.
func Restore(state uint64) Stream { return Stream{state} }

// State is all that a stream holds.
func (s *Stream) State() uint64 { return s.state }

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 {
	s.state += goldenGamma
	return mix(s.state)
}

// Float returns a number in [0,1).
func (s *Stream) Float() float64 { return unitFloat(s.Uint64()) }

// Chance reports true with probability p.
func (s *Stream) Chance(p float64) bool { return s.Float() < p }

// Normal returns a number close to normal, with mean 0 and standard deviation 1. It sums
// twelve uniform draws of 16 bits (Irwin-Hall), which is the same on every CPU.
func (s *Stream) Normal() float64 {
	const maxDraw = 1<<16 - 1
	sum := uint64(0)
	for range 3 {
		word := s.Uint64()
		sum += word&maxDraw + word>>16&maxDraw + word>>32&maxDraw + word>>48
	}
	return float64(sum)/maxDraw - 6
}

// Intn returns a number in [0,n), by Lemire's multiply and shift with no rejection step. Its
// bias, n/2^64, is too small to measure.
func (s *Stream) Intn(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Shuffle puts items in a uniformly random order (Fisher-Yates).
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Intn(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Pick returns one of items, which must not be empty.
func Pick[T any](s *Stream, items []T) T { return items[s.Intn(len(items))] }

// mix is SplitMix64's output function.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// unitFloat turns the top 53 bits into a number in [0,1). The outer conversion keeps the
// product from being fused into a caller's sum.
func unitFloat(word uint64) float64 { return float64(float64(word>>11) * 0x1p-53) }

package grid

import "sync/atomic"

// The bits that a pairCache takes for a pair of cells.
const (
	sightBits = 2
	stepBits  = 4
)

// A pairCache holds a few bits for each pair of cells, or 0 until the answer is known. It
// fills lazily, since play asks about few of the pairs. Workers share it without a lock: any
// two that race write the same bits.
//
// Callers pass the size of an answer, so that it is a constant once inlined.
type pairCache struct {
	words []atomic.Uint64
	cells uint
}

func newPairCache(cells int, bits uint) pairCache {
	return pairCache{words: make([]atomic.Uint64, uint(cells*cells)*bits/64+1), cells: uint(cells)}
}

func (m *pairCache) enabled() bool { return m.words != nil }

func (m *pairCache) get(row, column Cell, bits uint) uint64 {
	at := (uint(row)*m.cells + uint(column)) * bits
	return m.words[at/64].Load() >> (at % 64) & (1<<bits - 1)
}

func (m *pairCache) put(row, column Cell, bits uint, answer uint64) {
	at := (uint(row)*m.cells + uint(column)) * bits
	m.words[at/64].Or(answer << (at % 64))
}

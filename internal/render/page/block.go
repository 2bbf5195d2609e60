package page

import (
	"slices"
	"strings"
)

// A Block is a part of a page.
type Block struct {
	start, end string
	children   []*Block
	// fallback, if set, takes the block's place on a page that would be too large.
	fallback string
}

func (b *Block) write(to *strings.Builder) {
	to.WriteString(b.start)
	for _, child := range b.children {
		child.write(to)
	}
	to.WriteString(b.end)
}

func (b *Block) walk(visit func(*Block)) {
	visit(b)
	for _, child := range b.children {
		child.walk(visit)
	}
}

func (b *Block) size() (bytes int) {
	b.walk(func(part *Block) { bytes += len(part.start) + len(part.end) })
	return bytes
}

// shrinkTo replaces blocks with their fallbacks, largest first, until the page fits. Among
// blocks of about the same size the last goes first, since readers see the first one unfolded.
func (b *Block) shrinkTo(limit int) {
	const sizeStep = 50_000
	var replaceable []*Block
	b.walk(func(part *Block) {
		if part.fallback != "" {
			replaceable = append(replaceable, part)
		}
	})
	slices.SortStableFunc(replaceable, func(x, y *Block) int { return x.size()/sizeStep - y.size()/sizeStep })
	excess := b.size() - limit
	for _, part := range slices.Backward(replaceable) {
		if excess <= 0 {
			return
		}
		excess -= part.size() - len(part.fallback)
		*part = Block{start: part.fallback}
	}
}

package page

import (
	"slices"
	"strings"
)

// A Block is a part of a page.
type Block struct {
	start, end string
	children   []*Block
	// instead, if set, takes the block's place on a page that would be too large.
	instead string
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

// shrinkTo gives up the largest blocks that have something to stand in for them, and of
// like ones the last, since the first of a kind is the one that is unfolded.
func (b *Block) shrinkTo(limit int) {
	const likeSizes = 50_000
	var spare []*Block
	b.walk(func(part *Block) {
		if part.instead != "" {
			spare = append(spare, part)
		}
	})
	slices.SortStableFunc(spare, func(x, y *Block) int { return x.size()/likeSizes - y.size()/likeSizes })
	excess := b.size() - limit
	for _, part := range slices.Backward(spare) {
		if excess <= 0 {
			return
		}
		excess -= part.size() - len(part.instead)
		*part = Block{start: part.instead}
	}
}

// Note is a paragraph on how to read what is near it.
func Note(text string) *Block { return &Block{start: markup(`<p class="muted">%s</p>`+"\n", text)} }

// Story lists sentences.
func Story(sentences ...string) *Block {
	b := &Block{start: `<ul class="story">`, end: "</ul>\n"}
	for _, sentence := range sentences {
		b.start += markup("<li>%s</li>\n", sentence)
	}
	return b
}

// Verdict is the answer in one sentence.
func Verdict(sentence string, isGood bool) *Block {
	return &Block{start: markup(`<p class="verdict %s">%s</p>`+"\n", map[bool]string{true: "good", false: "bad"}[isGood], sentence)}
}

// A Headline is one figure, to be read at a glance.
type Headline struct{ Name, Value, Detail string }

// Headlines sets figures in a row.
func Headlines(all ...Headline) *Block {
	b := &Block{start: `<dl class="headlines">`, end: "</dl>\n"}
	for _, h := range all {
		b.start += markup(`<div><dt>%s</dt><dd class="value">%s</dd><dd class="muted">%s</dd></div>`, h.Name, h.Value, h.Detail)
	}
	return b
}

// Gallery sets blocks side by side, as far as they fit.
func Gallery(blocks ...*Block) *Block {
	return &Block{start: `<div class="gallery">`, children: blocks, end: "</div>\n"}
}

// Column keeps blocks together in a gallery, at half its width.
func Column(blocks ...*Block) *Block {
	return &Block{start: `<div class="column">`, children: blocks, end: "</div>\n"}
}

// Fold puts blocks under a title that opens and closes them.
func Fold(title string, open bool, blocks ...*Block) *Block {
	return &Block{start: markup("<details%s><summary>%s</summary>\n", map[bool]string{true: " open"}[open], title), children: blocks, end: "</details>\n"}
}

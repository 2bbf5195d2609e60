package treesearch

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A breeder makes one round's new candidates, each one edit from a member of the beam.
type breeder struct {
	*search
	parents  []*parent
	children []*Candidate
	seen     map[uint64]bool // the digests of their choices
}

type parent struct {
	*Candidate
	proposers []*proposer // by tree
	choices   [][]int     // likewise, in the sampled situations
	drawn     map[Edit]bool
}

// children draws up to that many. The edits that did well in the last round are tried first.
func (s *search) children(wanted int) []*Candidate {
	const triesForEach = 40
	b := &breeder{search: s, seen: map[uint64]bool{}}
	for _, c := range s.beam {
		p := &parent{Candidate: c, drawn: map[Edit]bool{}}
		for tree, file := range s.Trees {
			p.proposers = append(p.proposers, s.newProposer(c, tree))
			p.choices = append(p.choices, s.samples[tree].choices(c.trees[tree], file.Words))
		}
		b.parents, b.seen[digestOf(p.choices)] = append(b.parents, p), true
	}
	for _, edit := range s.promising[:min(len(s.promising), wanted/3)] {
		b.try(b.parents[0], edit, 0)
	}
	for try := 0; try < wanted*triesForEach && len(b.children) < wanted; try++ {
		// The smaller of two draws favours the better parents.
		p := b.parents[min(s.rng.Intn(len(b.parents)), s.rng.Intn(len(b.parents)))]
		if edit, exists := random.Pick(&s.rng, p.proposers).next(); exists {
			b.try(p, edit, b.leastShare())
		}
	}
	return b.children
}

// leastShare draws the share of the decisions that an edit must change. A race can only see large effects, which need
// large changes as a rule. Not always, since one decision may end a life: so any change is sometimes enough.
func (b *breeder) leastShare() float64 {
	const chanceOfAny, amplyLarge = 0.08, 0.1
	if b.rng.Chance(chanceOfAny) {
		return 0
	}
	return amplyLarge * b.rng.Float()
}

// try adds a child, unless it is invalid, changes too little, or decides like another.
func (b *breeder) try(p *parent, edit Edit, leastShare float64) {
	key := edit
	if edit.Kind == AddRule {
		key.Node = 0
	}
	edits := withEdit(p.Edits, edit)
	if p.drawn[key] || b.MaxEdits > 0 && len(edits) > b.MaxEdits {
		return
	}
	p.drawn[key] = true
	child := b.build(edits)
	if child == nil {
		return
	}
	choices := slices.Clone(p.choices)
	choices[edit.Tree] = b.samples[edit.Tree].choices(child.trees[edit.Tree], b.Trees[edit.Tree].Words)
	if shareChanged(p.choices[edit.Tree], choices[edit.Tree]) < leastShare {
		return
	}
	if digest := digestOf(choices); !b.seen[digest] && b.admit(child) {
		b.seen[digest], child.parent, child.latest = true, p.Candidate, edit
		b.children = append(b.children, child)
	}
}

func shareChanged(before, after []int) float64 {
	changed := 0
	for i := range before {
		if before[i] != after[i] {
			changed++
		}
	}
	return float64(changed) / float64(max(1, len(before)))
}

// digestOf is a polynomial hash.
func digestOf(choices [][]int) (digest uint64) {
	const prime = 1099511628211
	for _, ofTree := range choices {
		for _, action := range ofTree {
			digest = digest*prime + uint64(action) + 1
		}
	}
	return digest
}

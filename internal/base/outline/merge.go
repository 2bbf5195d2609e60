package outline

import (
	"cmp"
	"slices"
)

// Merge is a three-way merge of trees. It returns a copy of mine, fit for [Patch], with the
// edits that lead from base to theirs. It fails if mine differs from base where an edit is made:
// in the node that changes, the rule that goes or moves, or the place where a rule arrives.
func Merge(base, theirs, mine *Outline) (merged *Outline, ok bool) {
	if len(base.Subtrees) != len(theirs.Subtrees) {
		return nil, false
	}
	merged = mine.Clone()
	merged.Root = mergeChain(base.Root, theirs.Root, merged.Root)
	ok = merged.Root != nil
	for _, old := range base.Subtrees {
		edited, own := theirs.subtree(old.Name), merged.subtree(old.Name)
		switch {
		case edited != nil && sameNode(old.Root, edited.Root):
		case edited == nil || own == nil:
			return nil, false
		default:
			own.Root = mergeChain(old.Root, edited.Root, own.Root)
			ok = ok && own.Root != nil
		}
	}
	return merged, ok
}

func (o *Outline) subtree(name string) *Subtree {
	if i := slices.IndexFunc(o.Subtrees, func(s Subtree) bool { return s.Name == name }); i >= 0 {
		return &o.Subtrees[i]
	}
	return nil
}

// linksOf returns a chain's conditions, and then the name that ends it.
func linksOf(n *Node) []*Node {
	rules, last := chainOf(n)
	return append(rules, last)
}

// sameLink compares two links of chains, leaving out what follows them.
func sameLink(a, b *Node) bool {
	return a != nil && b != nil && sameText(a, b) && (!a.IsCondition() || sameNode(a.Then, b.Then))
}

// pairLinks says what has become of each link of a chain, going from the surest likeness to the
// weakest. The last links always pair up. It maps both ways.
func pairLinks(old, now []*Node) map[*Node]*Node {
	partners := map[*Node]*Node{}
	pair := func(a, b *Node) { partners[a], partners[b] = b, a }
	pair(old[len(old)-1], now[len(now)-1])
	for _, isLike := range []func(a, b *Node) bool{sameLink, sameText, func(a, b *Node) bool { return sameNode(a.Then, b.Then) }} {
		match := func(a, b *Node) bool { return partners[a] == nil && partners[b] == nil && isLike(a, b) }
		for i, j := range commonRules(old, now, match) { // first those that keep their order
			if j >= 0 {
				pair(old[i], now[j])
			}
		}
		for _, a := range old {
			if j := slices.IndexFunc(now, func(b *Node) bool { return match(a, b) }); j >= 0 {
				pair(a, now[j])
			}
		}
	}
	return partners
}

// previous returns the link before one, or nil.
func previous(links []*Node, n *Node) *Node {
	if i := slices.Index(links, n); i > 0 {
		return links[i-1]
	}
	return nil
}

// mergeChain reuses the nodes of mine. It returns nil for a conflict.
func mergeChain(base, theirs, mine *Node) *Node {
	if sameNode(base, theirs) {
		return mine
	}
	old, edited, own := linksOf(base), linksOf(theirs), linksOf(mine)
	inTheirs, inMine := pairLinks(old, edited), pairLinks(old, own)
	positions := commonRules(old[:len(old)-1], edited[:len(edited)-1], func(a, b *Node) bool { return inTheirs[a] == b })
	positions = append(positions, len(edited)-1)
	isInPlace := func(n *Node) bool { return inMine[n] != nil && inMine[previous(old, n)] == previous(own, inMine[n]) }
	merged := slices.Clone(own)
	for i, n := range old { // the rules that go or move
		if positions[i] >= 0 {
			continue
		}
		if isMoved := inTheirs[n] != nil; !sameLink(n, inMine[n]) || isMoved && !isInPlace(n) {
			return nil
		}
		merged = slices.DeleteFunc(merged, func(other *Node) bool { return other == inMine[n] })
	}
	next := 0
	for i, n := range old { // the rules that arrive before each link that stays
		if positions[i] < 0 {
			continue
		}
		for _, arrival := range edited[next:positions[i]] {
			if !isInPlace(n) || !sameText(n, inMine[n]) {
				return nil
			}
			merged = slices.Insert(merged, slices.Index(merged, inMine[n]), cmp.Or(inMine[inTheirs[arrival]], withoutIDs(arrival)))
		}
		next = positions[i] + 1
	}
	for _, n := range old {
		if partner := inTheirs[n]; partner != nil && !mergeLink(n, partner, inMine[n]) {
			return nil
		}
	}
	for i, link := range merged[1:] {
		merged[i].Else = link
	}
	return merged[0]
}

// mergeLink changes the text and the "then" of mine.
func mergeLink(base, theirs, mine *Node) bool {
	if sameLink(base, theirs) {
		return true
	}
	if mine == nil || !sameText(base, mine) {
		return false
	}
	mine.Text = theirs.Text
	if !base.IsCondition() {
		return true
	}
	mine.Then = mergeChain(base.Then, theirs.Then, mine.Then)
	return mine.Then != nil
}

func withoutIDs(n *Node) *Node {
	copied := (&Outline{Root: n}).Clone()
	copied.Walk(func(place **Node) { (*place).ID = 0 })
	return copied.Root
}

package outline

import (
	"slices"
	"strings"
)

// A patcher makes one edit at a time to both a tree and its text, and parses the text
// again after each to check that the two agree.
type patcher struct {
	*source
	tree   *Outline // its nodes have the IDs of the original
	failed bool
}

// A step is one edit to the text. It is a function of the source because it may be tried on several.
type step struct {
	at      path
	splice  func(s *source, v *span) splice
	brought []string // comments that arrive with a rule
	taken   []string // comments that leave with one
}

func (p *patcher) setText(at path, wanted *Node) {
	if n := *at.in(p.tree); !sameText(n, wanted) {
		n.Text = wanted.Text
		p.apply(step{at: at, splice: func(s *source, v *span) splice { return s.retext(v, wanted.Text) }})
	}
}

func (p *patcher) put(at path, r rule) {
	place := at.in(p.tree)
	r.node.Else, *place = *place, r.node
	p.apply(step{at: at, brought: r.comments, splice: func(s *source, v *span) splice { return s.insert(r, v) }})
}

func (p *patcher) drop(at path) { p.unlink(at, (*source).remove, nil) }

// take removes a rule that will be put elsewhere.
func (p *patcher) take(at path) (r rule) {
	if !p.failed && isUsual(p.spanAt(at)) {
		r = p.lift(p.spanAt(at))
	}
	r.node = *at.in(p.tree)
	p.unlink(at, (*source).cut, r.comments)
	return r
}

func (p *patcher) unlink(at path, remove func(*source, *span) splice, taken []string) {
	place := at.in(p.tree)
	*place = (*place).Else
	p.apply(step{at: at, taken: taken, splice: func(s *source, m *span) splice {
		if !isUsual(m) {
			return splice{}
		}
		return remove(s, m)
	}})
}

func (s *source) spanAt(at path) *span { return s.spanOf(*at.in(s.outline)) }

// apply brings the text up to date with the tree. If the step's own splice does not
// do so, it rewrites ever larger parts around it.
func (p *patcher) apply(edit step) {
	if p.failed || p.try(edit, edit.splice(p.source, p.spanAt(edit.at))) {
		return
	}
	if len(p.aliases) > 0 {
		if plain, err := parseSource(p.name, p.withoutAliases()); err == nil && len(plain.aliases) == 0 && Same(plain.outline, p.outline) {
			p.source = plain
			p.apply(edit)
			return
		}
	}
	for turns := len(edit.at.turns); turns >= 0; turns-- {
		at := path{edit.at.subtree, edit.at.turns[:turns]}
		if p.try(edit, p.rewrite(p.spanAt(at), *at.in(p.tree))) {
			return
		}
	}
	whole := p.tree.Clone()
	whole.dropComments()
	p.failed = !p.try(edit, splice{0, len(p.text), whole.Text(p.name)})
}

// try accepts a splice if the result reads as the tree. Any comment that the splice
// would lose goes on a line of its own above it.
func (p *patcher) try(edit step, change splice) bool {
	if change == (splice{}) {
		return false
	}
	next, err := parseSource(p.name, p.spliced(change))
	if err != nil {
		return false
	}
	lost := append(p.commentsIn(0, len(p.text)), edit.brought...)
	for _, kept := range append(next.commentsIn(0, len(next.text)), edit.taken...) {
		if i := slices.Index(lost, kept); i >= 0 {
			lost = slices.Delete(lost, i, i+1)
		}
	}
	if len(lost) > 0 {
		start, indent := p.lineStart(change.from), p.indent(change.from)
		next, err = parseSource(p.name, next.spliced(splice{start, start, indent + strings.Join(lost, "\n"+indent) + "\n"}))
	}
	if err != nil || !Same(next.outline, p.tree) {
		return false
	}
	next.oldStep = p.step(change.from)
	p.source = next
	return true
}

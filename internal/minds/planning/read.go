package planning

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// Limits on a file.
const (
	format     = 1
	MaxFacts   = 64 // with the deeds, and the senses that stand as facts
	MaxActions = 64
	MaxGoals   = 32
	maxPlan    = 8
	maxSteps   = 4096 // laid out for one goal
	MaxTime    = 10_000
	MaxWhim    = 10
)

// A reader keeps its first error.
type reader struct {
	*design
	words  minds.Vocabulary
	inputs []string // the senses, and then the genes
	document.Reader
}

// Read compiles a file whose key "mind" says "planning".
func Read(file *document.Node, words minds.Vocabulary) (minds.Design, error) {
	r := reader{design: &design{patience: 1}, words: words, inputs: slices.Concat(arenas.Names(words.Senses), words.Genes)}
	for _, section := range []func(*document.Node){r.readSettings, r.readFacts, r.readActions, r.readGoals} {
		section(file)
		if r.Err != nil {
			return nil, r.Err
		}
	}
	r.warnOfUnused()
	return r.design, nil
}

func (r *reader) readSettings(file *document.Node) {
	r.OK(file.CheckFormat(format))
	r.OK(file.Only("mind", "format", "arrived", "blocked", "patience", "whim", "otherwise", "facts", "deeds", "goals", "actions"))
	r.arrived, r.blocked = r.sense(file.Get("arrived")), r.sense(file.Get("blocked"))
	r.patience, r.whim = r.NumberOr(file.Get("patience"), r.patience, 0, MaxTime), r.NumberOr(file.Get("whim"), 0, 0, MaxWhim)
	r.otherwise.Action = input.Index(arenas.Names(r.words.Actions), "idle")
	if otherwise := file.Get("otherwise"); otherwise != nil {
		r.otherwise = r.decision(otherwise, nil)
	} else if r.otherwise.Action < 0 {
		r.OK(file.Place.Errorf("the arena has no action idle, so the key otherwise must say what to do without a goal"))
	}
}

func (r *reader) sense(node *document.Node) int {
	if node == nil || !r.isName(node) {
		return none
	}
	sense, err := r.words.Find(node.Place, "sense", node.Text, arenas.Names(r.words.Senses))
	r.OK(err)
	return sense
}

func (r *reader) isName(node *document.Node) bool {
	_, err := node.Name()
	return r.OK(err)
}

func (r *reader) decision(action, place *document.Node) (d arenas.Decision) {
	if r.isName(action) && (place == nil || r.isName(place)) {
		d, r.Err = r.words.Decision(action, place)
	}
	return d
}

// section returns the entries of a key that needs from one to most.
func (r *reader) section(file *document.Node, key string, most int) []*document.Node {
	switch entries := r.Entries(file.Get(key)); {
	case r.Err != nil:
	case len(entries) == 0:
		r.OK(cmp.Or(file.Get(key), file).Place.Errorf("a planning mind needs some %s", key))
	case len(entries) > most:
		r.OK(entries[most].KeyPlace.Errorf("more %s than the limit of %d", key, most))
	default:
		return entries
	}
	return nil
}

func (r *reader) condition(node *document.Node) *formula.Expr { return r.formula(node, formula.Parse) }

func (r *reader) amount(node *document.Node) *formula.Expr {
	return r.formula(node, formula.ParseNumber)
}

func (r *reader) formula(node *document.Node, parse func(string, input.Place, []string, string) (*formula.Expr, error)) *formula.Expr {
	if node == nil {
		return nil
	}
	if node.Kind != document.Scalar {
		r.OK(node.Expected("a formula over senses and genes"))
		return nil
	}
	parsed, err := parse(node.Text, node.Place, r.inputs, r.words.Hint)
	if !r.OK(err) {
		return nil
	}
	parsed.Walk(func(e *formula.Expr) {
		if e.Op == formula.Chance {
			r.OK(node.Place.Errorf("a plan cannot rest on chance(), which would change at every decision; the key whim adds luck"))
		}
		if e.Op == formula.Input && e.Input >= len(r.words.Senses) && !slices.Contains(r.genes, r.inputs[e.Input]) {
			r.genes = append(r.genes, r.inputs[e.Input])
		}
	})
	return parsed
}

func (r *reader) readActions(file *document.Node) {
	for _, entry := range r.section(file, "actions", MaxActions) {
		r.OK(entry.Only("do", "place", "needs", "to_start", "gives", "cost", "duration"))
		a := action{
			label:    label{entry.Key, entry.KeyPlace},
			decision: r.decision(cmp.Or(entry.Get("do"), &document.Node{Kind: document.Scalar, Text: entry.Key, Place: entry.KeyPlace}), entry.Get("place")),
			needs:    r.factSet(entry.Get("needs")), toStart: r.factSet(entry.Get("to_start")), gives: r.factSet(entry.Get("gives")),
			cost:     cmp.Or(r.amount(entry.Get("cost")), &formula.Expr{Number: 1}),
			duration: r.NumberOr(entry.Get("duration"), 1, 0, MaxTime),
		}
		switch {
		case a.gives == factSet{}:
			r.OK(a.at.Errorf("the action %s gives nothing; list its effects under gives", a.name))
		case !a.needs.and(a.toStart).isPossible():
			r.OK(a.at.Errorf("the action %s needs a fact both to hold and not to", a.name))
		case a.cost.Op == formula.Subtract && a.cost.Left.Text == "" && a.cost.Right.Op == formula.Number:
			r.OK(entry.Get("cost").Place.Errorf("a cost cannot be negative"))
		}
		r.actions = append(r.actions, a)
	}
}

func (r *reader) readGoals(file *document.Node) {
	for _, entry := range r.section(file, "goals", MaxGoals) {
		r.OK(entry.Only("need", "when", "urgent", "until"))
		g := goal{
			label: label{entry.Key, entry.KeyPlace}, until: r.factSet(entry.Get("until")),
			need: r.amount(entry.Get("need")), when: r.condition(entry.Get("when")), urgent: r.condition(entry.Get("urgent")),
		}
		switch {
		case r.Err != nil:
			return
		case g.until == factSet{}:
			r.OK(g.at.Errorf("the goal %s has no end; list the facts that it wants under until", g.name))
		case g.need == nil && g.urgent == nil:
			r.OK(g.at.Errorf("the goal %s would never be taken up; give it need, urgent or both", g.name))
		case g.need == nil && g.when != nil:
			r.OK(entry.Get("when").KeyPlace.Errorf("when says when a need counts, and the goal %s has no need", g.name))
		case !r.regress(&g, g.until, none, 0):
			r.OK(g.at.Errorf("the goal %s has more partial plans than the limit of %d; give its actions fewer needs in common, or split it", g.name, maxSteps))
		default:
			r.OK(r.checkReachable(&g))
		}
		r.goals = append(r.goals, g)
	}
}

// checkReachable refuses a goal that has no plan in any world. The world may make
// any sensed fact true, but only a step can do a deed.
func (d *design) checkReachable(g *goal) error {
	missing := g.until
	for _, a := range d.actions {
		missing = missing.without(a.gives)
	}
	switch {
	case missing != factSet{}:
		return g.at.Errorf("no action can reach the goal %s: none gives %s", g.name, d.firstOf(missing))
	case len(g.steps) == 0:
		return g.at.Errorf("no action can reach the goal %s: each that helps needs it to be reached already, or undoes a part of it", g.name)
	case !slices.ContainsFunc(g.steps, func(s step) bool { return s.before.yes&d.deeds == 0 }):
		return g.at.Errorf("no action can reach the goal %s in %d steps: nothing leads to the deed %s",
			g.name, maxPlan, d.firstOf(factSet{yes: g.steps[len(g.steps)-1].before.yes & d.deeds}))
	}
	return nil
}

func (d *design) firstOf(c factSet) string {
	fact := bits.TrailingZeros64(c.facts())
	if c.no>>fact&1 != 0 {
		return "not " + d.facts[fact].name
	}
	return d.facts[fact].name
}

func (d *design) warnOfUnused() {
	var facts, actions uint64
	for _, g := range d.goals {
		facts |= g.until.facts()
		for first, s := range g.steps {
			if s.before.yes&d.deeds != 0 {
				continue
			}
			for at := first; at != none; at = g.steps[at].following {
				actions |= 1 << g.steps[at].action
			}
		}
	}
	for i, a := range d.actions {
		facts |= a.needs.and(a.toStart).and(a.gives).facts()
		if actions>>i&1 == 0 {
			d.warnings = append(d.warnings, a.at.Sprintf("the action %s is part of no plan", a.name))
		}
	}
	for i, f := range d.facts {
		if facts>>i&1 == 0 {
			d.warnings = append(d.warnings, f.at.Sprintf("no goal or action mentions the fact %s", f.name))
		}
	}
}

package utility

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// Limits on a file.
const (
	format           = 1
	maxActions       = 500
	maxPaths         = 5000 // actions, counted once for each way down to them
	maxInterruptions = 64
	maxPoints        = 100
	maxNumber        = 1e6
)

type reader struct {
	*design
	entries []*document.Node // of the actions
	names   []string
	document.Reader
}

// Read compiles a file.
func Read(file *document.Node, words minds.Vocabulary) (minds.Design, error) {
	r := reader{design: &design{words: words, arrived: none, blocked: none, patience: 1}}
	r.OK(file.CheckFormat(format))
	r.OK(file.Only("mind", "format", "choice", "arrived", "blocked", "patience", "personality", "root", "interruptions", "actions"))
	for _, part := range []func(*document.Node){r.readSettings, r.readPersonality, r.readActions, r.readRoots} {
		part(file)
		if r.Err != nil {
			return nil, r.Err
		}
	}
	return r.design, nil
}

func (r *reader) sense(at input.Place, name string) int {
	if input.Index(r.words.Genes, name) >= 0 {
		r.OK(at.Errorf("%s is a gene, not a state; genes weigh states, under personality.influences", name))
	}
	index, err := r.words.Find(at, "state", name, arenas.Names(r.words.Senses))
	r.OK(err)
	return index
}

func (r *reader) readSettings(file *document.Node) {
	if choice := file.Get("choice"); choice != nil {
		chosen, err := choice.Choice("choice", []string{"best", "weighted"})
		r.OK(err)
		r.weighted = chosen == 1
	}
	if sense := file.Get("arrived"); sense != nil {
		r.arrived = r.sense(sense.Place, sense.Text)
	}
	if sense := file.Get("blocked"); sense != nil {
		r.blocked = r.sense(sense.Place, sense.Text)
	}
	r.Number(&r.patience, file.Get("patience"), 0, maxNumber)
	r.idle.Action = max(0, input.Index(arenas.Names(r.words.Actions), "idle"))
}

func (r *reader) readPersonality(file *document.Node) {
	group := file.Get("personality")
	r.OK(group.Only("weights", "modifiers", "influences"))
	weights, modifiers := group.Get("weights"), group.Get("modifiers")
	r.OK(weights.Only("quirk", "sway"))
	r.OK(modifiers.Only("quirk", "sway", "fade"))
	r.weights.quirk = r.NumberOr(weights.Get("quirk"), 0.3, 0, 100)
	r.weights.sway = r.NumberOr(weights.Get("sway"), 1, 0, 100)
	r.modifiers.quirk = r.NumberOr(modifiers.Get("quirk"), 0.5, 0, 100)
	r.modifiers.sway = r.NumberOr(modifiers.Get("sway"), 0.1, 0, 100)
	r.fade = r.NumberOr(modifiers.Get("fade"), 12, 0.001, maxNumber)
	for _, row := range r.Entries(group.Get("influences")) {
		r.OK(row.Only("weight", "modifier"))
		r.influences = append(r.influences, influence{
			sense: r.sense(row.KeyPlace, row.Key), weight: r.geneEffects(row.Get("weight")), modifier: r.geneEffects(row.Get("modifier")), hasModifier: row.Get("modifier") != nil,
		})
	}
	// The order of a file's keys must not change who gets which quirk.
	slices.SortFunc(r.influences, func(a, b influence) int { return a.sense - b.sense })
	slices.Sort(r.traits)
	r.traits = slices.Compact(r.traits)
}

func (r *reader) geneEffects(group *document.Node) (effects []geneEffect) {
	for _, entry := range r.Entries(group) {
		gene, err := r.words.Find(entry.KeyPlace, "trait", entry.Key, r.words.Genes)
		r.OK(err)
		effects = append(effects, geneEffect{gene, r.NumberOr(entry, 0, -100, 100)})
		r.traits = append(r.traits, gene)
	}
	slices.SortFunc(effects, func(a, b geneEffect) int { return a.gene - b.gene })
	return effects
}

func (r *reader) readActions(file *document.Node) {
	r.entries = r.Entries(file.Get("actions"))
	if len(r.entries) == 0 || len(r.entries) > maxActions {
		r.OK(file.Place.Errorf("a utility mind needs the key actions, with 1 to %d of them", maxActions))
		return
	}
	for _, entry := range r.entries {
		r.names = append(r.names, entry.Key)
	}
	for _, entry := range r.entries {
		if r.OK(entry.Only("consider", "choose", "do", "place", "duration", "granted_by", "urgent")) {
			r.nodes = append(r.nodes, r.readAction(entry))
		}
	}
}

func (r *reader) action(item *document.Node) int {
	index, err := item.Choice("action", r.names)
	if err != nil && item.Kind == document.Scalar {
		err = item.Place.Errorf("%s (each needs an entry under actions)", input.Unknown("action", item.Text, r.names))
	}
	r.OK(err)
	return index
}

func (r *reader) readAction(entry *document.Node) node {
	n := node{name: entry.Key, line: entry.KeyPlace.Line}
	for _, item := range entry.Get("choose").Items() {
		n.children = append(n.children, r.action(item))
	}
	do, place := entry.Get("do"), entry.Get("place")
	if len(n.children) > 0 && (do != nil || place != nil) {
		r.OK(entry.KeyPlace.Errorf("%s chooses among other actions, so do and place belong on those", entry.Key))
	} else if len(n.children) == 0 {
		words := r.words
		if do == nil {
			do, words.Hint = &document.Node{Text: entry.Key, Place: entry.KeyPlace}, "one with a name of its own needs do, for the arena's action, or choose"
		}
		decision, err := words.Decision(do, place)
		r.OK(err)
		n.decision = decision
	}
	for _, c := range r.Entries(entry.Get("consider")) {
		sense := r.sense(c.KeyPlace, c.Key)
		n.considerations = append(n.considerations, consideration{sense, slices.IndexFunc(r.influences, func(i influence) bool { return i.sense == sense }), r.readCurve(c, sense)})
	}
	for _, item := range entry.Get("granted_by").Items() {
		name, isNegated := strings.CutPrefix(input.Fold(item.Text), "not_")
		if !input.IsWord(name) {
			r.OK(item.Expected("senses that are flags, as in [at_tavern, not night]"))
		}
		g := grant{r.sense(item.Place, name), !isNegated}
		n.grants = append(n.grants, g)
		if slices.Contains(n.grants, grant{g.sense, !g.set}) {
			r.OK(item.Place.Errorf("%s cannot be both set and clear", name))
		}
	}
	n.urgent = r.FlagOr(entry.Get("urgent"), false)
	if ends := entry.Get("duration").Items(); len(ends) > 2 {
		r.OK(entry.Get("duration").Expected("a number, or the least and the most"))
	} else if len(ends) > 0 {
		r.Number(&n.minDuration, ends[0], 0, maxNumber)
		r.Number(&n.maxDuration, ends[len(ends)-1], n.minDuration, maxNumber)
	}
	return n
}

func (r *reader) readCurve(given *document.Node, sense int) (c curve) {
	const shape = "rising, falling, or points such as {0: 0, 0.5: 0.1, 1: 1}"
	if r.Err != nil {
		return nil
	}
	if slope := input.Index([]string{"rising", "falling"}, given.Text); slope >= 0 {
		span := r.words.Senses[sense].Range
		if span == nil || span.Min == span.Max {
			span = &arenas.Range{Max: 1}
		}
		return curve{{span.Min, float64(slope)}, {span.Max, float64(1 - slope)}}
	}
	if given.Kind != document.Map || len(given.Children) == 0 || len(given.Children) > maxPoints {
		r.OK(given.Expected(shape))
		return nil
	}
	for i, entry := range given.Children {
		var p point
		r.Number(&p.value, &document.Node{Kind: document.Scalar, Key: "a point's value", Text: entry.Key, Place: entry.KeyPlace}, -maxNumber, maxNumber)
		utility := *entry
		utility.Key = "a utility"
		r.Number(&p.utility, &utility, 0, 100)
		if i > 0 && p.value <= c[i-1].value {
			r.OK(entry.KeyPlace.Errorf("list a curve's points from the lowest value to the highest"))
		}
		c = append(c, p)
	}
	if sensed := r.words.Senses[sense]; sensed.Range != nil && len(c) > 1 && (c[0].value >= sensed.Range.Max || c[len(c)-1].value <= sensed.Range.Min) {
		r.warnings = append(r.warnings, given.Place.Sprintf("%s runs from %v to %v, and over that this curve is level", sensed.Name, sensed.Range.Min, sensed.Range.Max))
	}
	return c
}

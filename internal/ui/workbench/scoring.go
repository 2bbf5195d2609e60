package workbench

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A scoring is the table as it is typed, with "" for a blank. The loader validates its numbers.
type scoring struct {
	Events    map[string]string `json:"events"`
	PerSecond string            `json:"per_second"`
	Bands     []band            `json:"bands"`
	Bar       []string          `json:"bar"`
	// Source, if set, is where the table comes from instead, and it cannot be edited here.
	Source string `json:"source,omitempty"`
	// IsDelegated is set if that source is Go code, which unlike a file is not read again.
	IsDelegated bool `json:"is_delegated,omitempty"`
}

type band struct {
	Under  string `json:"under"`
	UpTo   string `json:"up_to"`
	Points string `json:"points"`
}

type scoringDraft struct {
	Base string `json:"base"` // the version of the experiment that was edited
	scoring
}

// scoringNode returns the scoring in use. The experiment's replaces the preset's whole.
func (p *project) scoringNode() *document.Node {
	return cmp.Or(p.own.Get("scoring"), p.preset.Get("scoring"))
}

func textOf(node *document.Node) string {
	if node == nil {
		return ""
	}
	return node.Text
}

func (p *project) scoring() scoring {
	table := p.scoringNode()
	s := scoring{
		Events: map[string]string{}, PerSecond: textOf(table.Get("per_second")), Bands: []band{}, Bar: []string{},
		Source: textOf(table) + textOf(table.Get("events")),
	}
	if p.isDelegated {
		s.Source, s.IsDelegated = "this program's Go code", true
	}
	barred := barredEvents(table)
	for _, event := range arenas.Names(p.arena.Spec.Events) {
		s.Events[event] = textOf(table.Get("events").Get(event))
		if input.Index(barred, event) >= 0 {
			s.Bar = append(s.Bar, event)
		}
	}
	for _, item := range table.Get("bands").Items() {
		s.Bands = append(s.Bands, band{textOf(item.Get("under")), textOf(item.Get("up_to")), textOf(item.Get("points"))})
	}
	return s
}

func barredEvents(table *document.Node) (names []string) {
	for _, item := range table.Get("bar").Items() {
		names = append(names, strings.Split(item.Text, ",")...)
	}
	return names
}

// setScoring changes only the terms that differ, so that the rest stay as they were written.
func (p *project) setScoring(next scoring) error {
	now := p.scoring()
	if now.Source != "" {
		return &conflictError{store.ExperimentFile, "takes its scoring from " + now.Source}
	}
	type change struct {
		value *document.Node
		keys  []string
	}
	var changes []change
	events := arenas.Names(p.arena.Spec.Events)
	if p.lacksSpec() { // an undo may bring back an event that the file no longer names
		events = slices.Sorted(maps.Keys(next.Events))
	}
	for _, event := range events {
		if next.Events[event] != now.Events[event] {
			changes = append(changes, change{numberNode("", next.Events[event]), []string{"scoring", "events", event}})
		}
	}
	if next.PerSecond != now.PerSecond {
		changes = append(changes, change{numberNode("", next.PerSecond), []string{"scoring", "per_second"}})
	}
	if !slices.Equal(next.Bands, now.Bands) {
		changes = append(changes, change{bandsNode(next.Bands), []string{"scoring", "bands"}})
	}
	if !slices.Equal(next.Bar, now.Bar) {
		list := &document.Node{Kind: document.List}
		for _, event := range next.Bar {
			list.Children = append(list.Children, &document.Node{Kind: document.Scalar, Text: event})
		}
		changes = append(changes, change{list, []string{"scoring", "bar"}})
	}
	if len(changes) > 0 && p.own.Get("scoring") == nil {
		changes = slices.Insert(changes, 0, change{p.scoringNode(), []string{"scoring"}})
	}
	for _, c := range changes {
		if err := p.set(c.value, c.keys...); err != nil {
			return err
		}
	}
	return nil
}

// numberNode takes a decimal comma too, and returns nil for a blank. It leaves a doubtful comma for the loader to refuse.
func numberNode(key, typed string) *document.Node {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return nil
	}
	if value, ok := input.Decimal(typed); ok && strings.Contains(typed, ",") && !input.IsAmbiguous(typed) {
		typed = document.FormatNumber(value)
	}
	return &document.Node{Kind: document.Scalar, Key: key, Text: typed}
}

func bandsNode(bands []band) *document.Node {
	list := &document.Node{Kind: document.List}
	for _, b := range bands {
		fields := []*document.Node{numberNode("under", b.Under), numberNode("up_to", b.UpTo), numberNode("points", b.Points)}
		list.Children = append(list.Children, &document.Node{Kind: document.Map, Children: slices.DeleteFunc(fields, func(n *document.Node) bool { return n == nil })})
	}
	return list
}

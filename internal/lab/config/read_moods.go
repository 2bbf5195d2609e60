package config

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/formula"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

// Limits on moods.
const (
	MaxReactivity = 10
	MaxPush       = 1000
)

// expandMoods readies a file for overrides: it spells out "moods: true", and copies
// in the preset's pushes if it has none, so that an override changes the table in use.
func expandMoods(file, preset *document.Node) {
	given, pushes := file.Get("moods"), preset.Get("moods").Get("pushes")
	if given != nil && given.Kind == document.Scalar {
		flag := *given
		flag.Key = "enabled"
		*given = document.Node{Key: given.Key, Place: given.Place, KeyPlace: given.KeyPlace}
		given.Put(&flag)
	}
	if pushes == nil || given.Get("pushes") != nil || given != nil && given.Kind == document.List {
		return
	}
	if given == nil {
		given = &document.Node{Key: "moods", Place: pushes.Place, KeyPlace: pushes.KeyPlace}
		file.Put(given)
	}
	given.Put(pushes.Clone())
}

// dropPresetPushes makes the file's pushes replace the preset's, and not merge with them.
func dropPresetPushes(file, preset *document.Node) {
	if own := preset.Get("moods"); own != nil && file.Get("moods").Get("pushes") != nil {
		own.Take("pushes")
	}
}

// spellOutMoods turns "moods=true" into "moods.enabled=true", which leaves the other keys alone.
func spellOutMoods(override document.Override) document.Override {
	if len(override.Path) == 1 && input.Fold(override.Path[0]) == "moods" && override.Value.Kind == document.Scalar {
		flag := *override.Value
		flag.Key = "enabled"
		return document.Override{Path: []string{"moods", flag.Key}, Value: &flag}
	}
	return override
}

// readMoods comes before the emotions, to which it may add one.
func (r *reader) readMoods(file *document.Node) {
	s, given := &r.moods, file.Get("moods")
	s.reactivity = 1
	r.readKeys(given, "moods", "reactivity", "pushes")
	reactivity := given.Get("reactivity")
	s.evolves = reactivity != nil && input.Fold(reactivity.Text) == evolvedReactivity
	if reactivity != nil && !s.evolves {
		var err error
		if s.reactivity, err = reactivity.Number(0, MaxReactivity); err != nil {
			r.OK(reactivity.Expected("evolve, or a number from 0 to " + number(MaxReactivity)))
		}
	}
}

// withReactivity adds the gene to a list of emotions, if it evolves and is not there.
func (r *reader) withReactivity(file *document.Node, items []*document.Node) []*document.Node {
	r.moods.addsGene = r.moods.evolves && !slices.ContainsFunc(items, func(item *document.Node) bool { return input.Fold(item.Text) == reactivityGene })
	if !r.moods.addsGene {
		return items
	}
	return append(slices.Clone(items), &document.Node{Kind: document.Scalar, Text: reactivityGene, Place: file.Get("moods").Get("reactivity").Place})
}

func (r *reader) readPushes(file *document.Node) {
	s, genes := &r.moods, slices.Concat(r.Emotions.Names(), r.Absent)
	causes, entries := moods.Causes(&r.Arena.Spec)
	names := arenas.Names(entries)
	for _, row := range r.Entries(file.Get("moods").Get("pushes")) {
		gene := input.Index(genes, row.Key)
		if gene < 0 {
			r.OK(row.KeyPlace.Errorf("%s", input.Unknown("emotion", row.Key, genes)))
			return
		}
		if s.evolves && genes[gene] == reactivityGene {
			r.OK(row.KeyPlace.Errorf("reactivity sets the size of every push, and cannot be pushed itself"))
		}
		for _, term := range r.Entries(row) {
			cause := input.Index(names, term.Key)
			if cause < 0 {
				r.OK(r.unknownCause(term, names))
				return
			}
			push := writtenPush{emotion: genes[gene], causeName: names[cause], cause: causes[cause], node: term}
			r.Number(&push.amount, term, -MaxPush, MaxPush)
			s.pushes = append(s.pushes, push)
		}
	}
	// Sums round by their order, and the order of a file's keys must change no result.
	slices.SortFunc(s.pushes, func(a, b writtenPush) int {
		return cmp.Or(slices.Index(genes, a.emotion)-slices.Index(genes, b.emotion), cmp.Compare(a.causeName, b.causeName))
	})
	if s.enabled {
		r.Moods = r.moodTable()
	}
}

func (r *reader) unknownCause(term *document.Node, names []string) error {
	if input.Index(arenas.Names(r.Arena.Spec.Senses), term.Key) >= 0 {
		return term.KeyPlace.Errorf("%[1]s is a sense, which pushes when it changes; write %[1]s_rises or %[1]s_falls", term.Key)
	}
	return term.KeyPlace.Errorf("%s", formula.Unknown("cause", term.Key, names, "a cause is an event, SENSE_rises or SENSE_falls; "+r.hint()))
}

// moodTable lists only the pushes that can act in the lab, so that an export plays the same.
// It returns nil if there are none.
func (e *Experiment) moodTable() *moods.Table {
	s := &e.moods
	table := &moods.Table{Emotions: e.Emotions.Names(), Fade: s.fade, Reactivity: s.reactivity, Gene: moods.NoGene}
	if s.evolves {
		table.Gene = slices.Index(table.Emotions, reactivityGene)
	}
	for _, push := range s.pushes {
		if emotion := slices.Index(table.Emotions, push.emotion); emotion >= 0 && push.amount != 0 && !e.isNeverReported(push) {
			table.Pushes = append(table.Pushes, moods.Push{Emotion: emotion, Cause: push.cause, Amount: push.amount})
		}
	}
	if len(table.Pushes) == 0 {
		return nil
	}
	return table
}

func (e *Experiment) isNeverReported(push writtenPush) bool {
	return e.Outside != nil && push.cause.On == moods.Event
}

package social

import (
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// The words of a condition, in the order of the measures from ofTie on.
var (
	pairWords = []string{"tie", "importance", "same_group"}
	prefixes  = []string{"is", "has", "in", "was", "did", "saw", "other"}
)

// conditions reads a map from a quantity to its range. Without a pair, none may concern another.
func (r *reader) conditions(table *document.Node, ofPair bool) (all conditions) {
	for _, entry := range r.Entries(table) {
		c, bounds := r.quantity(keyOf(entry))
		if !ofPair && c.concernsAnother() {
			r.OK(entry.KeyPlace.Errorf("%s concerns another NPC, and there is none here", entry.Key))
		}
		if is, err := entry.Flag(); err == nil {
			c.flag, c.high = true, oneIf(is)
		} else if entry.Kind != document.List || len(entry.Children) != 2 {
			r.OK(entry.Expected("a range such as [0.2, 1], or true or false"))
		} else {
			r.Number(&c.low, entry.Children[0], bounds.Min, bounds.Max)
			r.Number(&c.high, entry.Children[1], bounds.Min, bounds.Max)
		}
		if c.low > c.high && !r.isClock(c) {
			r.OK(entry.Place.Errorf("this range runs backwards, which only the time of day may"))
		}
		all = append(all, c)
	}
	return all
}

// someConditions refuses none at all, which would always hold.
func (r *reader) someConditions(table *document.Node, ofPair bool) conditions {
	all := r.conditions(table, ofPair)
	if len(all) == 0 {
		r.OK(table.KeyPlace.Errorf("%s needs a condition, such as {joy: [0.5, 1]}", table.Key))
	}
	return all
}

func (r *reader) isClock(c condition) bool {
	return c.measure == ofValue && r.words.Clock != "" && r.names[c.index] == r.words.Clock
}

func (r *reader) quantity(word people.Word) (c condition, bounds arenas.Range) {
	path := strings.SplitN(word.Text, ".", 2)
	if len(path) == 2 && input.Fold(path[0]) == "other" {
		c.side, path = 1, strings.SplitN(path[1], ".", 2)
	}
	word.Text = path[0]
	if len(path) == 1 {
		c.index = r.find("name", word, slices.Concat(r.names, pairWords))
		if c.index < len(r.names) {
			r.used[c.index] = true
			return c, r.ranges[c.index]
		}
		c.measure = ofTie + measure(c.index-len(r.names))
		if c.measure == ofTie {
			return c, signedRange
		}
		return c, shareRange
	}
	c.measure = ofIs + measure(r.find("prefix", word, prefixes))
	word.Text = path[1]
	switch c.measure {
	case ofIs, ofHas:
		c.index = r.find("role", word, namesOf(r.roles))
	case ofIn:
		c.index = r.group(word)
	case ofWas, ofDid:
		c.index = r.find("action", word, namesOf(r.actions))
	case ofSaw:
		c.index = r.find("message", word, namesOf(r.messages))
	default:
		r.OK(word.Place.Errorf("a name may start with other only once"))
	}
	return c, shareRange
}

// effect reads changes to basic emotions, to needs, and to the ties that are named, into ties.
func (r *reader) effect(table *document.Node, tieNames ...string) (e effect, ties [2]float64) {
	emotions, needs := r.names[r.firstEmotion:r.firstSense], r.names[r.firstStress:r.worstStress]
	for _, entry := range r.Entries(table) {
		amount := r.NumberOr(entry, 0, -2, 2)
		switch index := r.find("emotion, need or tie", keyOf(entry), slices.Concat(emotions, needs, tieNames)); {
		case r.Err != nil:
		case index < len(emotions):
			value := r.basicValue("emotion", keyOf(entry), r.firstEmotion, r.firstSense, r.emotions)
			e.emotions = append(e.emotions, change{slices.IndexFunc(r.basics, func(b basic) bool { return b.value == value }), amount})
		case index < len(emotions)+len(needs):
			e.strains = append(e.strains, change{index - len(emotions), amount})
		default:
			ties[index-len(emotions)-len(needs)] = amount
		}
	}
	e.tie = ties[0]
	return e, ties
}

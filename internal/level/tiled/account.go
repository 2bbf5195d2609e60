package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// mostNamesShown limits the names in one warning, or on one line of the table of layers.
const mostNamesShown = 12

// A tally counts ignored objects by the name that would give them a meaning.
type tally struct {
	names  []string
	counts map[string]int
	total  int
	first  input.Place
}

func (t *tally) add(l *layer, o *object) {
	if t.total == 0 {
		t.first, t.counts = o.place, map[string]int{}
	}
	name := cmp.Or(o.className(), o.name, l.path)
	if t.counts[name] == 0 {
		t.names = append(t.names, name)
	}
	t.counts[name]++
	t.total++
}

func (t *tally) String() string {
	var parts []string
	for _, name := range t.names[:min(len(t.names), mostNamesShown)] {
		part := input.Quote(name)
		if t.counts[name] > 1 {
			part += fmt.Sprintf(" (%d)", t.counts[name])
		}
		parts = append(parts, part)
	}
	if len(t.names) > mostNamesShown {
		parts = append(parts, "and others")
	}
	return strings.Join(parts, ", ")
}

// account says what each layer gave, and warns of what found no use.
func (c *converter) account(mappings []Mapping, g *glossary) {
	gives := map[*layer][]string{}
	for _, p := range c.pieces {
		if names := gives[p.layer]; len(names) == mostNamesShown {
			gives[p.layer] = append(names, "…")
		} else if len(names) < mostNamesShown && !slices.Contains(names, p.name) {
			gives[p.layer] = append(names, p.name)
		}
	}
	known := slices.Clone(c.ignored.names)
	for _, l := range c.layers {
		described := l.describe()
		described.Gives = append(described.Gives, gives[l]...)
		c.Layers, known = append(c.Layers, described), append(known, l.name)
	}
	for _, entry := range mappings {
		if !g.used[input.Fold(entry.Name.Text)] {
			c.warn(entry.Name.Place, "no object, class or layer of %s is named %s%s", c.place.File, input.Quote(entry.Name.Text), suggest(entry.Name.Text, known, ""))
		}
	}
	if c.ignored.total > 0 {
		c.warn(c.ignored.first, "ignored %s with no meaning: %s (--markers for genie map, or map.markers in an experiment, gives one)", counted(c.ignored.total, "object"), &c.ignored)
	}
}

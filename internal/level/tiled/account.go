package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A tally counts ignored objects by the name that would give them a meaning.
type tally struct {
	names  []string
	counts map[string]int
	total  int
	first  input.Place
}

func (t *tally) add(l *layer, o *object) {
	if t.total++; t.total == 1 {
		t.first, t.counts = o.place, map[string]int{}
	}
	name := cmp.Or(o.className(), o.name, l.path)
	if t.counts[name]++; t.counts[name] == 1 {
		t.names = append(t.names, name)
	}
}

func (t *tally) String() string {
	const mostNames = 12
	var parts []string
	for _, name := range t.names[:min(len(t.names), mostNames)] {
		part := input.Quote(name)
		if t.counts[name] > 1 {
			part += fmt.Sprintf(" (%d)", t.counts[name])
		}
		parts = append(parts, part)
	}
	if len(t.names) > mostNames {
		parts = append(parts, "and others")
	}
	return strings.Join(parts, ", ")
}

// account says what each layer gave, and warns of what found no use.
func (c *converter) account(mappings []Mapping, g *glossary) {
	const mostNames = 12
	gives := map[*layer][]string{}
	for _, p := range c.pieces {
		if names := gives[p.layer]; len(names) == mostNames {
			gives[p.layer] = append(names, "…")
		} else if len(names) < mostNames && !slices.Contains(names, p.name) {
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

package tiled

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A Layer says what became of one of a map's layers.
type Layer struct {
	Name  string   `json:"name"` // after those of its groups
	Kind  string   `json:"kind"`
	Count int      `json:"count"` // of tiles or objects
	Gives []string `json:"gives"` // terrains and markers
}

func (l *layer) describe() Layer {
	return Layer{Name: l.path, Kind: l.kind, Count: l.count, Gives: []string{}}
}

// Table lists layers, a line each.
func Table(layers []Layer) (lines []string) {
	const maxLines = 60
	shown, width := layers[:min(len(layers), maxLines)], 0
	for _, l := range shown {
		width = max(width, len([]rune(l.Name)))
	}
	for _, l := range shown {
		holds := l.Kind
		if l.Kind == tileLayer || l.Kind == objectLayer {
			holds = counted(l.Count, strings.TrimSuffix(l.Kind, "s"))
		}
		lines = append(lines, strings.TrimRight(fmt.Sprintf("  %-*s  %-13s %s", width, l.Name, holds, strings.Join(l.Gives, ", ")), " "))
	}
	if len(layers) > len(shown) {
		lines = append(lines, fmt.Sprintf("  and %d more", len(layers)-len(shown)))
	}
	return lines
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

func table(layers []*layer) string {
	var described []Layer
	for _, l := range layers {
		described = append(described, l.describe())
	}
	return "\n" + strings.Join(Table(described), "\n")
}

func (m *Map) layersWhere(wanted func(*layer) bool) []*layer {
	return slices.DeleteFunc(slices.Clone(m.layers), func(l *layer) bool { return !wanted(l) })
}

// named returns the layers that fit a name best: by whole path before by its
// end, and as typed before in another letter case.
func (m *Map) named(name string) []*layer {
	for _, spell := range []func(string) string{strings.Clone, input.Fold} {
		name := spell(name)
		if found := m.layersWhere(func(l *layer) bool { return spell(l.path) == name }); len(found) > 0 {
			return found
		}
		if found := m.layersWhere(func(l *layer) bool { return strings.HasSuffix(spell(l.path), "/"+name) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// wallLayers finds the layers or groups that the user named.
func (m *Map) wallLayers(names []Name) (walls []*layer, err error) {
	for _, name := range names {
		parts := []string{name.Text}
		if len(m.named(name.Text)) == 0 {
			parts = strings.Split(name.Text, ",")
		}
		for _, part := range parts {
			if len(parts) > 1 {
				part = strings.TrimSpace(part)
			}
			l, err := m.wallLayer(part, name.Place)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(walls, l) {
				walls = append(walls, l)
			}
		}
	}
	return walls, nil
}

func (m *Map) wallLayer(name string, at input.Place) (*layer, error) {
	switch found := m.named(name); {
	case len(found) == 0:
		var known []string
		for _, l := range m.layers {
			known = append(known, l.path, l.name)
		}
		return nil, at.Errorf("%s has no layer %s%s Its layers are:%s", m.place.File, input.Quote(name), suggest(name, known, "."), table(m.layers))
	case len(found) > 1:
		return nil, at.Errorf("%s is ambiguous in %s; write Group/Layer, or rename one of:%s", input.Quote(name), m.place.File, table(found))
	case found[0].kind == imageLayer:
		return nil, at.Errorf("%s is an image layer, and walls come from tiles or objects. The layers of %s are:%s", input.Quote(name), m.place.File, table(m.layers))
	default:
		return found[0], nil
	}
}

// suggest ends a sentence with the known name that was probably meant, if there is one.
func suggest(name string, known []string, otherwise string) string {
	const longest, most = 100, 2000 // the search costs their product
	known = slices.DeleteFunc(slices.Clone(known), func(k string) bool { return k == "" || len(k) > longest })
	if nearest, isNear := input.Nearest(name, known[:min(len(known), most)]); isNear {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return otherwise
}

var wallWord = regexp.MustCompile(`(?i:wall|collision|collider|obstacle)[sS]?($|[^a-z])`)

// guessWalls takes the only layer whose name speaks of walls or, if none does, the only one that holds anything.
func (m *Map) guessWalls() (*layer, error) {
	found := m.namedAsWalls()
	if len(found) == 0 {
		found = m.layersWhere(func(l *layer) bool { return l.count > 0 })
	}
	if len(found) != 1 {
		return nil, m.place.Errorf("which layers are the walls? Name them with --walls for genie map, or map.walls in an experiment. The layers are:%s", table(m.layers))
	}
	return found[0], nil
}

func (m *Map) namedAsWalls() []*layer {
	return m.layersWhere(func(l *layer) bool { return l.kind != imageLayer && wallWord.MatchString(l.name) })
}

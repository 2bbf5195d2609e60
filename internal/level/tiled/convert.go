package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A Name is a word that the user typed, and where.
type Name struct {
	Text  string
	Place input.Place
}

// A Mapping says what a name of objects, of their class or of a layer means.
type Mapping struct{ Name, Means Name }

// Options say how to understand a map.
type Options struct {
	Walls   []Name // layers or groups; without any, the map's own must be plain to see
	Markers []Mapping
	Known   []string // the arena's markers
}

// A Conversion is a level, with a summary of how it was made.
type Conversion struct {
	Level    *grid.Level
	Origin   grid.Point // the tile of the map that is the level's top left cell
	Layers   []Layer
	Warnings []string
	// Misplaced has an error for each object whose marker nobody could stand on. The level lacks those.
	Misplaced []error
}

// A piece is an object, or else a whole tile layer, that means something.
type piece struct {
	meaning
	layer  *layer
	object *object
}

type converter struct {
	*Map
	Conversion
	pieces  []piece // in drawing order
	ignored ignoredObjects
}

// Convert makes a level of the map.
func (m *Map) Convert(options Options) (*Conversion, error) {
	const maxNames = 200
	if len(options.Walls)+len(options.Markers) > maxNames {
		return nil, m.place.Errorf("more names of walls and markers than the limit of %d", maxNames)
	}
	c := &converter{Map: m}
	walls, err := m.wallLayers(options.Walls)
	if err != nil {
		return nil, err
	}
	names, err := newNameTable(m, options)
	if err != nil {
		return nil, err
	}
	if len(walls) == 0 && m.needsGuess(names) {
		guess, err := m.guessWalls()
		if err != nil {
			return nil, err
		}
		walls = []*layer{guess}
		c.warn(guess.place, "no layer is named as the walls, so they are taken from %s", input.Quote(guess.path))
	}
	for _, l := range m.layers {
		c.interpret(l, names, slices.ContainsFunc(walls, l.within))
	}
	for _, step := range []func() error{c.makeLevel, c.paint, c.placeMarkers} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	c.summarise(options.Markers, names)
	return &c.Conversion, nil
}

func (c *converter) warn(at input.Place, format string, args ...any) {
	c.Warnings = append(c.Warnings, at.Sprintf(format, args...))
}

// interpret finds the pieces of a layer. A mapping for the object comes first, then one for
// its layer, and last the object's own name.
func (c *converter) interpret(l *layer, g *nameTable, isWalls bool) {
	wall, ofLayer := terrainMeaning(grid.Wall), g.ofLayer(l)
	if l.kind == tileLayer {
		if isWalls {
			ofLayer = cmp.Or(ofLayer, wall)
		}
		if ofLayer.name != "" && ofLayer.name != ignore {
			c.pieces = append(c.pieces, piece{meaning: ofLayer, layer: l})
		}
	}
	for i := range l.objects {
		o := &l.objects[i]
		found := cmp.Or(g.givenTo(o), ofLayer)
		switch {
		case found.name != "" || o.shape == label:
		case isWalls && !o.isPoint():
			found = wall
		default:
			found = g.impliedBy(o)
		}
		if found.name == "" {
			c.ignored.add(l, o)
		} else if found.name != ignore {
			c.pieces = append(c.pieces, piece{found, l, o})
		}
	}
}

// paint lays the walls first, so that doors and bridges open them whatever the order of the layers.
func (c *converter) paint() error {
	canvas := &canvas{Level: c.Level}
	outside := map[*layer]int{}
	for _, walls := range []bool{true, false} {
		for _, p := range c.pieces {
			if !p.paints || (p.terrain == grid.Wall) != walls {
				continue
			}
			if p.object == nil {
				missed := 0
				for cell := range c.cells(p.layer) {
					if !canvas.paintCell(cell, p.terrain) {
						missed++
					}
				}
				outside[p.layer] += missed
			} else if !canvas.paintShape(c.corners(p), p.object.shape != polyline, p.terrain) {
				outside[p.layer]++
			}
			if canvas.cost > maxPaintCost {
				return p.object.place.Errorf("the objects up to this one are larger or more jagged than the limit; draw them on a tile layer instead")
			}
		}
	}
	for _, l := range c.layers {
		if outside[l] > 0 {
			c.warn(l.place, "the map's edge cuts off %d of the %s of %s", outside[l], l.kind, input.Quote(l.path))
		}
	}
	return nil
}

// maxNamesShown limits the names in one warning, or on one line of the table of layers.
const maxNamesShown = 12

// ignoredObjects counts the objects that have no meaning, by the name that a user would map
// to give them one.
type ignoredObjects struct {
	names  []string
	counts map[string]int
	total  int
	first  input.Place
}

func (t *ignoredObjects) add(l *layer, o *object) {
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

func (t *ignoredObjects) String() string {
	var parts []string
	for _, name := range t.names[:min(len(t.names), maxNamesShown)] {
		part := input.Quote(name)
		if t.counts[name] > 1 {
			part += fmt.Sprintf(" (%d)", t.counts[name])
		}
		parts = append(parts, part)
	}
	if len(t.names) > maxNamesShown {
		parts = append(parts, "and others")
	}
	return strings.Join(parts, ", ")
}

// summarise records what each layer gave, and warns of unused mappings and ignored objects.
func (c *converter) summarise(mappings []Mapping, g *nameTable) {
	gives := map[*layer][]string{}
	for _, p := range c.pieces {
		if names := gives[p.layer]; len(names) == maxNamesShown {
			gives[p.layer] = append(names, "…")
		} else if len(names) < maxNamesShown && !slices.Contains(names, p.name) {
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

package experiments

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/document"
	"github.com/npc-emotion-lab/genie/internal/grid"
)

// Levels returns the experiment's level files, in the order that [Match.Level]
// counts them. An arena that makes its own levels has none.
func (e *Experiment) Levels() []arenas.Level {
	levels := slices.Clone(e.levels)
	for i := range levels {
		levels[i].Data = slices.Clone(levels[i].Data)
	}
	return levels
}

// readLevels takes a path, {file, seed} where file may be a list, or a list of either.
func (r *reader) readLevels(file *document.Node) {
	for _, entry := range file.Get("map").Items() {
		paths, seed := entry, uint64(0)
		if entry.Kind == document.Map {
			r.ok(entry.Only("file", "seed"))
			r.seedFrom(&seed, entry.Get("seed"))
			paths = entry.Get("file")
		}
		if len(paths.Items()) == 0 {
			r.ok(entry.Place.Errorf("this map names no file"))
		}
		for _, path := range paths.Items() {
			if len(r.levels) == maxLevels {
				r.ok(path.Place.Errorf("more levels than the limit of %d", maxLevels))
				return
			}
			if level, err := r.file(path, grid.MaxBytes); r.ok(err) {
				r.levels = append(r.levels, arenas.Level{Name: level.name, Data: level.data, Seed: seed})
			}
		}
	}
}

func (e *Experiment) levelsText(files *copies) string {
	var y yamlText
	if len(e.levels) == 1 {
		y.line("or a list of these", "map:")
		y.line("our level format, or a Moving AI .map", "  file: %s", yamlString(files.add(e.levels[0].Name, e.levels[0].Data)))
		y.line("places any markers that the level lacks", "  seed: %d", e.levels[0].Seed)
	} else if len(e.levels) > 1 {
		y.line("episodes take these in turn", "map:")
		for _, level := range e.levels {
			y.line("", "  - {file: %s, seed: %d}", yamlString(files.add(level.Name, level.Data)), level.Seed)
		}
	}
	return y.String()
}

package calibrate

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
	"github.com/npc-emotion-lab/genie/internal/level/tiled"
)

const randomCast = "random"

// A level is what a cell of the level column names.
type level struct {
	id         uint64
	experiment *config.Experiment
	only       []int // positions among the experiment's levels; nil takes them all
}

// A cast is what a cell of the cast column names. Its genomes are nil for random ones.
type cast struct {
	id      uint64
	genomes config.Cast
}

// idOf hashes the content of a level or a cast. So two spellings of one add up, and
// neither a file's name nor the order of the rows decides an episode's seed.
func idOf(content any) uint64 {
	sum := sha256.Sum256(fmt.Append(nil, content)) // fmt prints maps in key order
	return binary.BigEndian.Uint64(sum[:])
}

// A finder finds what the cells of a sheet name, reading each once.
type finder struct {
	dir        string
	experiment *config.Experiment
	reload     Loader
	levels     map[string]*level
	casts      map[string]*cast
	warnings   []string
}

func (f *finder) path(cell string) string {
	path := filepath.FromSlash(strings.ReplaceAll(cell, `\`, "/")) // sheets travel between systems
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.dir, path)
}

func (f *finder) cast(cell string) (*cast, error) {
	if cell == "" || input.Fold(cell) == randomCast {
		return &cast{}, nil
	}
	if f.casts[cell] == nil {
		if _, err := os.Stat(f.path(cell)); err != nil {
			return nil, input.Errorf("cannot find the cast %s; give a population.json or its folder, relative to this file, or %q", f.path(cell), randomCast)
		}
		genomes, err := f.experiment.ReadCast(f.path(cell))
		if err != nil {
			return nil, err
		}
		f.casts[cell] = &cast{id: idOf(genomes), genomes: genomes}
	}
	return f.casts[cell], nil
}

func (f *finder) level(cell string) (_ *level, err error) {
	if f.levels[cell] == nil {
		f.levels[cell], err = f.findLevel(cell)
	}
	return f.levels[cell], err
}

// findLevel takes a cell as one of the experiment's levels, by name or by content, or else as a file to load.
func (f *finder) findLevel(cell string) (*level, error) {
	if cell == "" {
		return f.own(nil), nil
	}
	own := f.experiment.Levels
	named := positions(own, func(l arenas.Level) bool { return input.Index(namesOf(l), cell) >= 0 })
	for _, i := range named {
		if first := own[named[0]]; textOf(own[i].Data) != textOf(first.Data) {
			return nil, input.Errorf("the level %s could be %s or %s; give its path", input.Quote(cell), first.Name, own[i].Name)
		}
	}
	path := f.path(cell)
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		if named == nil {
			return nil, unknownLevel(cell, path, own)
		}
		return f.own(named), nil
	}
	data, err := input.ReadFile(path, grid.MaxBytes)
	if err != nil {
		return nil, err
	}
	if tiled.IsMap(data) && len(f.experiment.Spec().Markers) > 0 {
		return f.fromTiled(path)
	}
	text := textOf(data)
	if same := positions(own, func(l arenas.Level) bool { return textOf(l.Data) == text }); same != nil {
		return f.own(same), nil
	}
	if named != nil {
		return nil, input.Errorf("the level %s could be the experiment's or %s, which differs; write ./%s for the file, or leave off the extension for the experiment's", input.Quote(cell), path, cell)
	}
	return f.other("map", path, text)
}

// own returns some of the experiment's levels, or for nil all.
func (f *finder) own(only []int) *level {
	if len(only) == len(f.experiment.Levels) {
		only = nil
	}
	return &level{id: idOf(only), experiment: f.experiment, only: only}
}

// fromTiled reads a Tiled map with the experiment's map.walls and map.markers.
func (f *finder) fromTiled(path string) (*level, error) {
	own := f.experiment.Levels
	file, _ := os.Stat(path)
	if same := positions(own, func(l arenas.Level) bool {
		info, err := os.Stat(l.Name)
		return err == nil && os.SameFile(info, file)
	}); same != nil {
		return f.own(same), nil
	}
	return f.other("map.file", path, "")
}

// other loads the experiment with a level that it does not have.
func (f *finder) other(key, path, text string) (*level, error) {
	e, err := f.reload(key + "=" + strconv.Quote(filepath.ToSlash(path)))
	if err != nil {
		return nil, err
	}
	for _, warning := range e.Warnings() {
		if !slices.Contains(f.experiment.Warnings(), warning) && !slices.Contains(f.warnings, warning) {
			f.warnings = append(f.warnings, warning)
		}
	}
	if levels := e.Levels; len(levels) > 0 {
		text = textOf(levels[0].Data) // which for a Tiled map is not the file's
	}
	return &level{id: idOf(text), experiment: e}, nil
}

func unknownLevel(cell, path string, own []arenas.Level) error {
	if len(own) == 0 {
		return input.Errorf("cannot find the level %s; leave it blank for the levels that the arena makes", path)
	}
	var names []string
	for _, l := range own {
		names = append(names, namesOf(l)[min(1, len(filepath.Ext(cell)))])
	}
	return input.Errorf("%s (and there is no file %s)", input.Unknown("level", cell, slices.Compact(names)), path)
}

// namesOf returns a level's file name, without its extension and with it.
func namesOf(l arenas.Level) []string {
	name := filepath.Base(l.Name)
	return []string{strings.TrimSuffix(name, filepath.Ext(name)), name}
}

func positions(levels []arenas.Level, wanted func(arenas.Level) bool) (found []int) {
	for i, l := range levels {
		if wanted(l) {
			found = append(found, i)
		}
	}
	return found
}

// textOf keeps a checkout's line endings from making another level.
func textOf(data []byte) string {
	if text, err := input.Text("", data); err == nil {
		return text
	}
	return string(data)
}

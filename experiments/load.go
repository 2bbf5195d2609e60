package experiments

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/outside"
)

const (
	experimentFile   = "experiment.yaml"
	experimentFormat = 1
)

// LoadOptions change or add to what an experiment file says.
type LoadOptions struct {
	// Set overrides keys, each as "dotted.key=value". Its paths are relative to
	// the working folder.
	Set []string
	// Score, if set, scores every life instead of the experiment's table.
	Score fitness.Delegate
	// Arenas are the caller's own games, which the experiment may name.
	Arenas []arenas.Arena
	// ReadFile, if set, reads the experiment and every file that it names, in
	// place of the disk. An editor can thus load what it has not saved.
	ReadFile func(path string) ([]byte, error)
	// NoCommands refuses whatever would start an outside game. A run folder still
	// loads, since it holds the game's spec.
	NoCommands bool
	// Warn, if set, is told once of each odd thing that an outside game does, now
	// or in later play, from any goroutine.
	Warn func(warning string)
	// Context, if set, can stop the wait for an outside game's spec.
	Context context.Context
}

func (o LoadOptions) read(path string, limit int) ([]byte, error) {
	if o.ReadFile == nil {
		return input.ReadFile(path, limit)
	}
	data, err := o.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return data, input.CheckSize(path, data, limit)
}

// Load reads a preset by name, an experiment file, or a folder that holds an
// experiment.yaml. Whatever a file leaves out comes from its arena's preset.
// If the file names an outside game, Load runs that command to ask for its spec.
func Load(name string, options LoadOptions) (*Experiment, error) {
	options.Warn = outside.Once(options.Warn)
	return loadSwept(name, options, nil, nil)
}

// loadSwept reads one combination of a sweep, unless that is nil. The game is
// an outside one's spec, if it has already been asked for.
func loadSwept(name string, options LoadOptions, combination []document.Override, game *outside.Spec) (*Experiment, error) {
	known := slices.Concat(options.Arenas, Arenas())
	file, err := options.readExperimentFile(name, arenaNames(known))
	if err != nil {
		return nil, err
	}
	var overrides []document.Override
	for _, text := range options.Set {
		override, err := document.ParseOverride(text, input.Place{File: "--set " + text})
		if err != nil {
			return nil, err
		}
		if input.Fold(override.Path[0]) != "arena" {
			overrides = append(overrides, override)
		} else if err := file.Apply(override); err != nil {
			return nil, err
		}
	}
	r := reader{Experiment: &Experiment{delegate: options.Score}, options: options, userFile: file.Place.File}
	if r.readArena(file, known, game); r.Err != nil {
		return nil, r.Err
	}
	if r.outside != nil {
		game = r.outside.Spec
	}
	merged, err := r.layOverPreset(file, slices.Concat(overrides, combination))
	if err != nil {
		return nil, err
	}
	if combination != nil {
		merged.Take("sweep")
	}
	r.reload = func(combination []document.Override) (*Experiment, error) {
		return loadSwept(name, options, combination, game)
	}
	if err := r.read(merged); err != nil {
		return nil, err
	}
	for _, override := range overrides {
		if slices.ContainsFunc(r.axes, func(a axis) bool { return a.replaces(override.Path) }) {
			r.warn(override.Value.Place, "this key is swept, so a run takes the sweep's values instead")
		}
	}
	return r.Experiment, nil
}

func (r *reader) readArena(file *document.Node, known []arenas.Arena, game *outside.Spec) {
	arena := file.Get("arena")
	switch r.arenaPlace = placeOf(arena); {
	case arena == nil:
		r.OK(file.Place.Errorf("the key arena is missing; choose from %s, or give an outside game's {command: [...]}", strings.Join(arenaNames(known), ", ")))
	case arena.Kind == document.Map:
		r.readOutside(arena, game)
	default:
		chosen, err := arena.Choice("arena", arenaNames(known))
		r.arena, _ = known[chosen], r.OK(err)
	}
}

func (o LoadOptions) readExperimentFile(name string, presets []string) (*document.Node, error) {
	if input.Index(presets, name) >= 0 {
		file := &document.Node{}
		file.Put(&document.Node{Kind: document.Scalar, Key: "arena", Text: name})
		return file, nil
	}
	info, err := os.Stat(name)
	switch {
	case err == nil && info.IsDir():
		name = filepath.Join(name, experimentFile)
	case err != nil && !strings.ContainsAny(name, `./\`):
		return nil, input.Errorf("%s (and no file has that name)", input.Unknown("preset", name, presets))
	}
	data, err := o.read(name, document.MaxYAMLBytes)
	if err != nil {
		return nil, err
	}
	file, err := document.Parse(name, data)
	if err != nil {
		return nil, err
	}
	if err := file.CheckFormat(experimentFormat); err != nil {
		return nil, err
	}
	return file, file.Only(experimentKeys...)
}

func (r *reader) layOverPreset(file *document.Node, overrides []document.Override) (*document.Node, error) {
	merged, err := r.readPreset()
	if err != nil {
		return nil, err
	}
	// A scoring table is a whole: an override changes the table in use, and none
	// of the preset's terms lingers in a table that replaces it.
	if scoring := merged.Take("scoring"); scoring != nil && file.Get("scoring") == nil {
		file.Put(scoring)
	}
	openMoods(file, merged)
	for _, override := range overrides {
		r.openSheets(file, override.Path, overrides)
		if !r.OK(checkPersonKnown(file, override)) || !r.OK(file.Apply(spellOutMoods(override))) {
			return nil, r.Err
		}
	}
	r.openSheets(file, nil, overrides)
	r.openSheets(merged, nil, nil)
	closeMoods(file, merged)
	merged.Merge(file)
	return merged, r.Err
}

// A layer is where a value was given. Later layers win.
type layer int

const (
	presetLayer layer = iota
	sheetLayer        // a CSV file replaces a whole table, so any other value in that table came later
	fileLayer
	overrideLayer
)

func (r *reader) layerOf(node *document.Node) layer {
	switch at := node.Place; {
	case at.File == r.userFile:
		return fileLayer
	case strings.HasPrefix(at.File, r.presetName("")):
		return presetLayer
	case at.Line > 0: // a flag has no lines
		return sheetLayer
	}
	return overrideLayer
}

// file reads the file that a value names, from wherever that value was given.
func (r *reader) file(node *document.Node, limit int) (sourceFile, error) {
	if node.Kind != document.Scalar || node.Text == "" {
		return sourceFile{}, node.Expected("the path of a file")
	}
	path := r.pathOf(node)
	if r.layerOf(node) == presetLayer {
		return r.presetFile(path)
	}
	data, err := r.options.read(path, limit)
	if err == nil && limit < document.MaxJSONBytes {
		err = r.spend(len(data), node.Place)
	}
	return sourceFile{name: path, data: data}, node.Place.Claim(err)
}

// storedFile also takes a folder that holds a file of that name.
func (r *reader) storedFile(node *document.Node, name string) (sourceFile, error) {
	if info, err := os.Stat(r.pathOf(node)); node.Text != "" && err == nil && info.IsDir() {
		node = node.Clone()
		node.Text = filepath.Join(node.Text, name)
	}
	return r.file(node, document.MaxJSONBytes)
}

func (r *reader) pathOf(node *document.Node) string {
	path := strings.ReplaceAll(node.Text, `\`, "/") // experiments travel between systems
	if r.layerOf(node) == presetLayer {
		return path
	}
	if path = filepath.FromSlash(path); r.layerOf(node) == fileLayer && !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.userFile), path)
	}
	return path
}

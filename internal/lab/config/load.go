package config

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
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const experimentFormat = 1

// A Loader says how experiments are loaded. One is passed to all that loads, and
// each user changes its own copy. LoadOptions in package experiments explains most fields.
type Loader struct {
	// BuiltIn are genie's own arenas. The first lends its sizes and breeding to an arena with no preset.
	BuiltIn []arenas.Arena
	// Own are the caller's arenas, which outrank built-in ones of the same name.
	Own        []arenas.Arena
	Set        []string
	Score      fitness.Delegate
	ReadFile   func(path string) ([]byte, error)
	OnRead     func(path string) // if set, is told of each file that is read
	NoCommands bool
	// KnownSpec, if set, is taken as the spec of an outside game, which is then not started to ask for it.
	KnownSpec *outside.Spec
	Unscored  bool // the caller scores no life, so the experiment needs no scoring
	Warn      func(warning string)
	Context   context.Context
	// Resumes is the folder that the experiment will continue, if any. One that the first
	// release began keeps that release's preset, and its reading of a Tiled map.
	Resumes string
}

// Arenas lists all that an experiment may name.
func (l Loader) Arenas() []arenas.Arena { return slices.Concat(l.Own, l.BuiltIn) }

// ArenaNames lists their names, which are also those of their presets.
func (l Loader) ArenaNames() []string { return arenaNames(l.Arenas()) }

func arenaNames(list []arenas.Arena) (names []string) {
	for _, arena := range list {
		names = append(names, arena.Spec.Name)
	}
	return names
}

func (l Loader) read(path string, limit int) ([]byte, error) {
	if l.OnRead != nil {
		l.OnRead(path)
	}
	if l.ReadFile == nil {
		return input.ReadFile(path, limit)
	}
	data, err := l.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return data, input.CheckSize(path, data, limit)
}

// Load reads a preset by name, an experiment file, or a folder that holds an experiment.yaml.
func (l Loader) Load(name string) (*Experiment, error) {
	l.Warn = outside.WarnOnce(l.Warn)
	return l.loadSwept(name, nil, l.KnownSpec)
}

// loadSwept applies the overrides of one combination of a sweep, if they are not nil.
// Given an outside game's spec, it does not start the game to ask again.
func (l Loader) loadSwept(name string, combination []document.Override, game *outside.Spec) (*Experiment, error) {
	file, overrides, err := l.readWithArenaSet(name)
	if err != nil {
		return nil, err
	}
	r := reader{Experiment: &Experiment{Delegate: l.Score, Warn: l.Warn, folder: filepath.Dir(file.Place.File)}, loader: l, userFile: file.Place.File}
	r.readArena(file, game)
	if r.Err != nil {
		return nil, r.Err
	}
	if r.Outside != nil {
		game = r.Outside.Spec
	}
	merged, err := r.layOverPreset(file, slices.Concat(overrides, combination))
	if err != nil {
		return nil, err
	}
	if combination != nil {
		merged.Take("sweep")
	}
	r.reload = func(combination []document.Override) (*Experiment, error) {
		return l.loadSwept(name, combination, game)
	}
	r.reloadToResume = func(dir string) (*Experiment, error) {
		resuming := l
		resuming.Resumes = dir
		return resuming.loadSwept(name, combination, game)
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

// readWithArenaSet reads an experiment file, applies the overrides of its arena, and returns the others.
func (l Loader) readWithArenaSet(name string) (file *document.Node, others []document.Override, err error) {
	if file, err = l.readExperimentFile(name); err != nil {
		return nil, nil, err
	}
	for _, text := range l.Set {
		override, err := document.ParseOverride(text, input.Place{File: "--set " + text})
		if err != nil {
			return nil, nil, err
		}
		if input.Fold(override.Path[0]) != "arena" {
			others = append(others, override)
		} else if err := file.Apply(override); err != nil {
			return nil, nil, err
		}
	}
	return file, others, nil
}

// FindArena returns the arena that an experiment file names.
func (l Loader) FindArena(file *document.Node) (arenas.Arena, error) {
	names := l.ArenaNames()
	if file.Get("arena") == nil {
		return arenas.Arena{}, file.Place.Errorf("the key arena is missing; choose from %s, or give an outside game's {command: [...]}", strings.Join(names, ", "))
	}
	chosen, err := file.Get("arena").Choice("arena", names)
	return l.Arenas()[chosen], err
}

func (r *reader) readArena(file *document.Node, game *outside.Spec) {
	node := file.Get("arena")
	r.arenaPlace = placeOf(node)
	if node != nil && node.Kind == document.Map {
		r.readOutside(node, game)
	} else {
		r.Arena, r.Err = r.loader.FindArena(file)
	}
}

func (l Loader) readExperimentFile(name string) (*document.Node, error) {
	presets := l.ArenaNames()
	if input.Index(presets, name) >= 0 {
		file := &document.Node{}
		file.Put(&document.Node{Kind: document.Scalar, Key: "arena", Text: name})
		return file, nil
	}
	info, err := os.Stat(name)
	switch {
	case err == nil && info.IsDir():
		name = filepath.Join(name, store.ExperimentFile)
	case err != nil && !strings.ContainsAny(name, `./\`):
		return nil, input.Errorf("%s (and no file has that name)", input.Unknown("preset", name, presets))
	}
	data, err := l.read(name, document.MaxYAMLBytes)
	if err != nil {
		return nil, err
	}
	file, err := parse(sourceFile{name: name, data: data})
	if err != nil {
		return nil, err
	}
	if err := file.CheckFormat(experimentFormat); err != nil {
		return nil, err
	}
	return file, file.Only(topLevelKeys()...)
}

// parse reads an experiment or a mind. The copy in a result folder stays as it was
// played, even if it has a count such as 2.000.
func parse(file sourceFile) (*document.Node, error) {
	root, err := document.Parse(file.name, file.data)
	if err == nil && isStored(file) {
		root.MarkStored()
	}
	return root, err
}

func isStored(file sourceFile) bool { return store.KindOf(filepath.Dir(file.name)) != nil }

func (r *reader) layOverPreset(file *document.Node, overrides []document.Override) (*document.Node, error) {
	merged, err := r.loader.Preset(r.Arena, r.arenaPlace)
	if err != nil {
		return nil, err
	}
	if err := r.applyLatest(merged, overrides); err != nil {
		return nil, err
	}
	// The file's scoring replaces the preset's whole, and is not merged with it. If the
	// file has none it takes the preset's, so that an override changes the table in use.
	if scoring := merged.Take("scoring"); scoring != nil && file.Get("scoring") == nil {
		file.Put(scoring)
	}
	expandMoods(file, merged)
	for _, override := range overrides {
		r.expandSheets(file, override.Path, overrides)
		if !r.OK(checkPersonKnown(file, override)) || !r.OK(file.Apply(spellOutMoods(override))) {
			return nil, r.Err
		}
	}
	r.expandSheets(file, nil, overrides)
	r.expandSheets(merged, nil, nil)
	dropPresetPushes(file, merged)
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
	case strings.HasPrefix(at.File, presetName(r.Arena, "")):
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
	data, err := r.loader.read(path, limit)
	if err == nil && limit < document.MaxJSONBytes {
		err = r.countBytes(len(data), node.Place)
	}
	return sourceFile{name: path, data: data}, node.Place.Locate(err)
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
	path = filepath.FromSlash(path)
	if r.layerOf(node) == fileLayer && !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.userFile), path)
	}
	return path
}

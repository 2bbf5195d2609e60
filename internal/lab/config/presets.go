package config

import (
	"io/fs"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Preset returns an arena's default experiment. An arena with none takes its classes
// from its spec, as if they were written at the given place, and the rest from the first built-in arena.
func (l Loader) Preset(arena arenas.Arena, at input.Place) (*document.Node, error) {
	source := arena.Preset
	if source == nil {
		source = l.BuiltIn[0].Preset
	}
	data, err := fs.ReadFile(source, store.ExperimentFile)
	if err != nil {
		return nil, err
	}
	preset, err := document.Parse(presetName(arena, store.ExperimentFile), data)
	if err != nil || arena.Preset != nil {
		return preset, err
	}
	for _, key := range []string{"player", "map", "emotions", "moods", "classes", "scoring"} {
		preset.Take(key)
	}
	classes := &document.Node{Key: "classes", Place: at, KeyPlace: at}
	for _, class := range arena.Spec.Classes {
		classes.Put(&document.Node{Kind: document.Map, Key: class.Name, Place: at, KeyPlace: at})
	}
	preset.Put(classes)
	return preset, nil
}

func (r *reader) presetFile(name string) (sourceFile, error) {
	data, err := fs.ReadFile(r.Arena.Preset, name)
	return sourceFile{name: presetName(r.Arena, name), data: data}, err
}

// presetName is how messages name a file of a preset.
func presetName(arena arenas.Arena, file string) string {
	return "(" + arena.Spec.Name + " preset)/" + file
}

// PresetHas reports whether a preset, which may be nil, has a file.
func PresetHas(preset fs.FS, name string) bool {
	if preset == nil {
		return false
	}
	_, err := fs.Stat(preset, name)
	return err == nil
}

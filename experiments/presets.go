package experiments

import (
	"io/fs"

	"github.com/npc-emotion-lab/genie/arenas/fps"
	"github.com/npc-emotion-lab/genie/internal/base/document"
)

// readPreset returns the arena's default experiment. An arena with none takes
// its classes and emotions from its spec, and the sizes and the breeding from fps.
func (r *reader) readPreset() (*document.Node, error) {
	source := r.arena.Preset
	if source == nil {
		source = fps.Arena().Preset
	}
	data, err := fs.ReadFile(source, experimentFile)
	if err != nil {
		return nil, err
	}
	preset, err := document.Parse(r.presetName(experimentFile), data)
	if err != nil || r.arena.Preset != nil {
		return preset, err
	}
	for _, key := range []string{"player", "map", "emotions", "moods", "classes", "scoring"} {
		preset.Take(key)
	}
	at := r.arenaPlace
	classes := &document.Node{Key: "classes", Place: at, KeyPlace: at}
	for _, class := range r.arena.Spec.Classes {
		classes.Put(&document.Node{Kind: document.Map, Key: class.Name, Place: at, KeyPlace: at})
	}
	preset.Put(classes)
	return preset, nil
}

func (r *reader) presetFile(name string) (sourceFile, error) {
	data, err := fs.ReadFile(r.arena.Preset, name)
	return sourceFile{name: r.presetName(name), data: data}, err
}

func (r *reader) presetName(file string) string { return "(" + r.arena.Spec.Name + " preset)/" + file }

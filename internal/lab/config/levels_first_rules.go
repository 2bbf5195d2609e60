package config

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/level/grid"
	"github.com/npc-emotion-lab/genie/internal/level/tiled"
)

// FirstRulesInput is among a summary's inputs if genie's first release read one of the maps differently.
const FirstRulesInput = "map" + FirstRulesSuffix

// The hash travels as a note in the level, so that a run repeated from its folder has it too.
const firstRulesNote = "// The first release of genie read the map differently, and hashed it as "

var firstRulesLine = regexp.MustCompile(firstRulesNote + `([0-9a-f]{16})\r?\n`)

// byFirstRules returns a map's level as the first release made it, or nil if it made none.
func byFirstRules(source *tiled.Map, options tiled.Options) *tiled.Conversion {
	if len(options.Solid) > 0 {
		return nil
	}
	converted, err := source.ConvertByFirstRules(options)
	if err != nil || len(converted.Misplaced) > 0 {
		return nil
	}
	return converted
}

// resumesLevel reports whether the folder being resumed, or a run of its sweep, holds a level.
func (r *reader) resumesLevel(text []byte) bool {
	if r.loader.Resumes == "" {
		return false
	}
	folder := os.DirFS(r.loader.Resumes)
	own, _ := fs.Glob(folder, "*.level")
	swept, _ := fs.Glob(folder, "run-*/*.level")
	return slices.ContainsFunc(slices.Concat(own, swept), func(name string) bool { return normalised(r.resumedFile(name)) == string(text) })
}

// resumedFile returns a file of the folder being resumed, or nil.
func (r *reader) resumedFile(name string) []byte {
	if r.loader.Resumes == "" {
		return nil
	}
	data, _ := r.loader.read(filepath.Join(r.loader.Resumes, name), grid.MaxBytes)
	return data
}

// noteFirstRules marks the first level that has an earlier text, given by position, which differs.
func (e *Experiment) noteFirstRules(earlier map[int][]byte) {
	levels, changed := slices.Clone(e.Levels), -1
	for i, level := range slices.Backward(e.Levels) {
		if text := earlier[i]; text != nil && !bytes.Equal(text, level.Data) {
			levels[i].Data, changed = text, i
		}
	}
	if changed >= 0 {
		note := "\n" + firstRulesNote + hashLevels(levels) + "\n"
		e.Levels[changed].Data = bytes.Replace(e.Levels[changed].Data, []byte("\n"), []byte(note), 1)
	}
}

func (e *Experiment) hashFirstRules(inputs map[string]string) {
	for _, level := range e.Levels {
		if note := firstRulesLine.FindSubmatch(level.Data); note != nil {
			inputs[FirstRulesInput] = string(note[1])
		}
	}
}

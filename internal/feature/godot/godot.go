// Package godot holds the Godot 4 add-on, and a small game that uses it. Both are typed
// GDScript, which init copies into a folder. docs/engines/godot.md is their manual.
package godot

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	// Name stands for a preset in genie init.
	Name = "godot"
	// AddonFolder is where the add-on goes in a project.
	AddonFolder = "addons/genie"

	projectFile = "project.godot"
	// ignoreFile keeps the editor from importing results, whose tables it would take for translations.
	ignoreFile = "runs/.gdignore"
)

var (
	//go:embed addon all:game
	sources embed.FS
	//go:embed starter.yaml
	starterExperiment []byte
)

// IsProject reports whether a folder already holds a Godot project.
func IsProject(dir string) bool { return store.Holds(dir, projectFile) }

// Loads reports whether a folder is where a project's add-on looks for an export, unless it is told otherwise.
func Loads(dir string) bool {
	return filepath.Base(dir) == "npcs" && store.Holds(filepath.Dir(filepath.Clean(dir)), filepath.Join("addons", "genie", "arena.gd"))
}

// Write adds the add-on to a project, with an experiment if it has none. To any other folder it
// also adds the game. It overwrites nothing, and passes over what an interrupted call has written.
func Write(dir string) error {
	files := filesFor(dir)
	var missing []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if present, err := os.ReadFile(filepath.Join(dir, name)); err == nil && bytes.Equal(present, files[name]) {
			continue
		}
		if err := store.RefuseExisting(dir, name); err != nil && strings.HasPrefix(name, AddonFolder) {
			return input.Errorf("%s holds another version of the add-on, which is never overwritten; to replace it, delete %s first", dir, AddonFolder)
		} else if err != nil {
			return err
		}
		missing = append(missing, name)
	}
	if len(missing) == 0 {
		return input.Errorf("%s already holds this add-on and an experiment", dir)
	}
	// The folder becomes a project last, so that a retry still knows to write the game.
	if i := slices.Index(missing, projectFile); i >= 0 {
		missing = append(slices.Delete(missing, i, i+1), projectFile)
	}
	for _, name := range missing {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), output.WriteBytes(path, files[name])); err != nil {
			return err
		}
	}
	return nil
}

// filesFor returns what a folder needs, by paths with slashes.
func filesFor(dir string) map[string][]byte {
	files := map[string][]byte{}
	copyFolder(files, "addon", AddonFolder)
	if !IsProject(dir) {
		copyFolder(files, "game", ".")
		files[store.ExperimentFile] = withProgram(files[store.ExperimentFile])
		return files
	}
	if !store.Holds(dir, store.ExperimentFile) {
		files[store.ExperimentFile] = withProgram(starterExperiment)
	}
	if !store.Holds(dir, filepath.Dir(ignoreFile)) {
		files[ignoreFile] = nil
	}
	return files
}

func copyFolder(files map[string][]byte, from, to string) {
	_ = fs.WalkDir(sources, from, func(path string, entry fs.DirEntry, _ error) error { // embedded files cannot fail to be read
		if !entry.IsDir() {
			files[strings.TrimPrefix(to+strings.TrimPrefix(path, from), "./")], _ = sources.ReadFile(path)
		}
		return nil
	})
}

// withProgram makes the present $GODOT an experiment's default, so that it need not be set again.
func withProgram(experiment []byte) []byte {
	program := os.Getenv("GODOT")
	if program == "" {
		return experiment
	}
	if absolute, err := filepath.Abs(program); err == nil && filepath.Base(program) != program {
		program = absolute
	}
	return bytes.Replace(experiment, []byte(`"${GODOT:-godot4}"`), []byte(document.QuoteJSON("${GODOT:-"+filepath.ToSlash(program)+"}")), 1)
}

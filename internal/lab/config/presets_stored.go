package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// wasPlayedAsReleased reports whether a result folder holds an experiment of this arena that has none of the
// preset's later changes. A key that is overridden would have its value either way, so it tells nothing.
func (e *Experiment) wasPlayedAsReleased(dir string, overrides []document.Override) bool {
	read := func(name string) []byte {
		data, _ := input.ReadFile(filepath.Join(dir, name), document.MaxYAMLBytes) // a lost file matches nothing
		return data
	}
	file, err := document.Parse(store.ExperimentFile, read(store.ExperimentFile))
	if err != nil || store.KindOf(dir) == nil || file.Get("arena") == nil || file.Get("arena").Text != e.Arena.Spec.Name {
		return false
	}
	stored, overridden := settingValues("", file, read), map[string]string{}
	for _, override := range overrides {
		maps.Copy(overridden, settingValues(input.Fold(strings.Join(override.Path, ".")), override.Value, func(string) []byte { return nil }))
	}
	telling := slices.DeleteFunc(slices.Clone(e.presetChanges), func(change presetChange) bool {
		_, isOverridden := overridden[change.key]
		return isOverridden && !isMindKey(change.key) // a mind that is named may be the latest or the released one
	})
	return len(telling) > 0 && !slices.ContainsFunc(telling, func(change presetChange) bool { return stored[change.key] == change.latest })
}

// Resuming returns the experiment with which to resume the run in a folder. That is this one,
// unless it is a bare preset that has changed since the run began.
func (e *Experiment) Resuming(dir string) (*Experiment, error) {
	if !e.tookLatest {
		return e, nil
	}
	return e.reloadToResume(dir)
}

// WarnIfMadeAsReleased warns if the experiment has its preset's later changes, and a population or
// a ladder, given by its file or folder, was made without them.
func (e *Experiment) WarnIfMadeAsReleased(path string) {
	if len(e.latestHeld()) == 0 {
		return
	}
	dir := path
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		dir = filepath.Dir(path)
	}
	if !store.Holds(dir, store.ExperimentFile) && store.KindOf(filepath.Join(dir, "..")) == store.Tune { // it is one target's cast
		dir = filepath.Join(dir, "..")
	}
	if e.wasPlayedAsReleased(dir, nil) {
		e.Warn(fmt.Sprintf("%s was made with the preset %s as first released, which has changed since, so its figures may not hold; make it again, or give %s as the experiment",
			path, e.Arena.Spec.Name, filepath.Join(dir, store.ExperimentFile)))
	}
}

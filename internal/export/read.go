package export

import (
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Read gathers what a folder of run, tune or adapt holds, and starts no game.
// A run's chosen replicates are pooled, or all if none is chosen.
func Read(loader config.Loader, dir string, replicates []int) (*Bundle, error) {
	source, err := sourceOf(dir)
	if err != nil {
		return nil, err
	}
	if len(replicates) > 0 && source != store.Run {
		return nil, input.Errorf("%s is from genie %s, which has no replicates to choose from", dir, source.Name)
	}
	// Nothing is scored here, but a folder that Go code scored loads only with a delegate.
	loader.NoCommands, loader.Score = true, fitness.Table{}.Score
	e, err := loader.Load(filepath.Join(dir, store.ExperimentFile))
	if err != nil {
		return nil, err
	}
	b, err := describe(e)
	if err != nil {
		return nil, err
	}
	b.Source = source.Name
	return b, b.readCasts(e, dir, replicates)
}

func sourceOf(dir string) (*store.Kind, error) {
	const wanted = "export takes the folder that genie run, tune or adapt wrote"
	info, err := os.Stat(dir)
	switch kind := store.KindOf(dir); {
	case err != nil:
		return nil, input.Errorf("there is no folder %s; %s", dir, wanted)
	case !info.IsDir():
		return nil, input.Errorf("%s is a file; %s", dir, wanted)
	case kind == store.Sweep:
		return nil, input.Errorf("%s is a sweep; export one of its runs, such as %s", dir, filepath.Join(dir, "run-000"))
	case kind == store.Tune, kind == store.Adapt:
		return kind, nil
	case kind == store.Run:
		return kind, checkFinalCast(dir)
	case store.Holds(dir, store.PopulationFile) && store.KindOf(filepath.Join(dir, "..")) == store.Tune:
		return nil, input.Errorf("%s is one cast of a ladder; export %s, which has them all", dir, filepath.Join(dir, ".."))
	case store.Holds(dir, store.ExperimentFile):
		return nil, input.Errorf("%s holds an experiment but no cast; %s", dir, wanted)
	}
	return nil, input.Errorf("%s holds nothing to export; %s", dir, wanted)
}

// checkFinalCast accepts a run whose files were edited or pruned after it finished, which resuming would undo.
func checkFinalCast(dir string) error {
	status, err := store.ReadStatus(dir)
	if err != nil || status.State == store.Finished && store.Holds(dir, store.PopulationFile) && store.Holds(dir, store.SummaryFile) {
		return err
	}
	return input.Errorf("the run in %s is not finished; genie run %s --resume finishes it", dir, output.ShellWord(dir))
}

package export

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/adapt"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
)

// The commands whose folders can be exported.
const fromRun, fromTune, fromAdapt = "run", "tune", "adapt"

// Read gathers what a folder of run, tune or adapt holds, and starts no game.
// A run's chosen replicates are pooled, or all if none is chosen.
func Read(dir string, replicates []int) (*Bundle, error) {
	source, err := sourceOf(dir)
	if err != nil {
		return nil, err
	}
	if len(replicates) > 0 && source != fromRun {
		return nil, input.Errorf("%s is from genie %s, which has no replicates to choose from", dir, source)
	}
	// Nothing is scored here, but a folder that Go code scored loads only with a delegate.
	options := experiments.LoadOptions{NoCommands: true, Score: fitness.Table{}.Score}
	e, err := experiments.Load(filepath.Join(dir, "experiment.yaml"), options)
	if err != nil {
		return nil, err
	}
	b, err := describe(e)
	if err != nil {
		return nil, err
	}
	b.Source = source
	return b, b.readCasts(e, dir, replicates)
}

func sourceOf(dir string) (string, error) {
	const wanted = "export takes the folder that genie run, tune or adapt wrote"
	info, err := os.Stat(dir)
	switch {
	case err != nil:
		return "", input.Errorf("there is no folder %s; %s", dir, wanted)
	case !info.IsDir():
		return "", input.Errorf("%s is a file; %s", dir, wanted)
	case sweep.Holds(dir):
		return "", input.Errorf("%s is a sweep; export one of its runs, such as %s", dir, filepath.Join(dir, "run-000"))
	case tune.Holds(dir):
		return fromTune, nil
	case adapt.Holds(dir):
		return fromAdapt, nil
	case hasFinalCast(dir):
		return fromRun, nil
	case output.Exists(dir, "run.json"):
		return "", input.Errorf("the run in %s is not finished; genie run %s --resume finishes it", dir, output.ShellWord(dir))
	case output.Exists(dir, "population.json") && tune.Holds(filepath.Join(dir, "..")):
		return "", input.Errorf("%s is one cast of a ladder; export %s, which has them all", dir, filepath.Join(dir, ".."))
	case output.Exists(dir, "experiment.yaml"):
		return "", input.Errorf("%s holds an experiment but no cast; %s", dir, wanted)
	}
	return "", input.Errorf("%s holds nothing to export; %s", dir, wanted)
}

// hasFinalCast accepts a run whose files were edited or pruned after it finished, which resuming would undo.
func hasFinalCast(dir string) bool {
	var run struct{ Status string }
	data, _ := os.ReadFile(filepath.Join(dir, "run.json")) // one that cannot be read is not finished
	return json.Unmarshal(data, &run) == nil && run.Status == "finished" && output.Exists(dir, "population.json") && output.Exists(dir, "summary.json")
}

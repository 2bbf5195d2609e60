package export

import (
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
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
	b, err := newBundle(e)
	if err != nil {
		return nil, err
	}
	b.Source = source.Name
	return b, b.readCasts(dir, replicates)
}

// sourceOf returns the kind of a folder that can be exported. For any other, the error says what to export instead.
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
	case kind == store.Balance:
		return nil, input.Errorf("%s holds rules, which no export carries; copy them to your game, and export the tune whose cast was balanced", dir)
	case kind == store.Exploit, kind == store.Suggest, store.KindOf(filepath.Join(dir, "..")) == store.Suggest:
		return nil, input.Errorf("%s is from a search over trees, and its cast was not tuned for what that found; tune the experiment that you want to ship, and export that", dir)
	case store.Holds(dir, store.ExperimentFile):
		return nil, input.Errorf("%s holds an experiment but no cast; %s", dir, wanted)
	}
	return nil, input.Errorf("%s holds nothing to export; %s", dir, wanted)
}

// checkFinalCast refuses an unfinished run. It accepts one whose files were edited or
// pruned after it finished, since resuming that would undo the changes.
func checkFinalCast(dir string) error {
	status, err := store.ReadStatus(dir)
	if err != nil || status.State == store.Finished && store.Holds(dir, store.PopulationFile) && store.Holds(dir, store.SummaryFile) {
		return err
	}
	return input.Errorf("the run in %s is not finished; genie run %s --resume finishes it", dir, output.ShellWord(dir))
}

// readCasts also chooses the pool's options, which follow from the casts.
func (b *Bundle) readCasts(dir string, replicates []int) (err error) {
	options := genome.DefaultPoolOptions()
	switch b.Source {
	case store.Run.Name:
		err = b.readPopulation(dir, replicates)
	case store.Tune.Name:
		err = b.readLadder(dir)
	default:
		stored, hasLadder, readErr := store.ReadPool(dir)
		options, err = stored.For(b.experiment.Plan()), readErr
		if hasLadder {
			err = b.readLadder(dir)
		}
	}
	if err != nil {
		return err
	}
	if b.Source != store.Adapt.Name {
		options.WinRate = b.medianWinRate()
	}
	b.Pool = Pool{options.WinRate, options.Size, options.Pace, options.Turnover}
	_, err = genome.NewPool(b.ladder(), options)
	return input.Place{File: dir}.Locate(err)
}

// medianWinRate is a target that the casts can meet, and that a pool accepts.
func (b *Bundle) medianWinRate() float64 {
	var rates []float64
	for _, cast := range b.Casts {
		rates = append(rates, cast.PoolWinRate())
	}
	return min(max(math.Round(100*stats.Median(rates))/100, 0.05), 0.95)
}

func (b *Bundle) readPopulation(dir string, replicates []int) error {
	genomes, err := b.experiment.ReadCast(filepath.Join(dir, store.PopulationFile), replicates...)
	if err != nil {
		return err
	}
	summary, err := store.ReadSummary(dir)
	if err != nil {
		return err
	}
	if !store.HasFinishedRun(dir) {
		b.Warnings = append(b.Warnings, "files in "+dir+" have changed since the run finished, so its win rate may not be this cast's")
	}
	cast := Cast{Name: "evolved", Genomes: genomes}
	var sum, count float64
	for number, replicate := range summary.Replicates {
		if rate, measured := replicate.Metrics["player_win_rate"]; measured && (len(replicates) == 0 || slices.Contains(replicates, number)) {
			sum, count = sum+rate, count+1
		}
	}
	if count > 0 {
		cast.WinRate = new(sum / count)
	}
	measured, err := b.experiment.ReadCast(filepath.Join(dir, store.PopulationFile))
	b.addArchetypes(&cast, dir, measured)
	b.Casts = append(b.Casts, cast)
	return err
}

// readLadder keeps each gene within its bounds, as playing the cast would.
func (b *Bundle) readLadder(dir string) error {
	rungs, err := store.ReadLadder(b.experiment.Plan(), dir)
	for _, rung := range rungs {
		cast := Cast{Name: rung.Name, WinRate: &rung.WinRate, Genomes: map[string][]genome.Genome{}}
		for _, class := range b.Classes {
			cast.Genomes[class.Name] = rung.Cast[class.Name]
			for _, genes := range rung.Cast[class.Name] {
				for gene, bounds := range class.Bounds {
					genes[gene] = min(max(genes[gene], bounds.Min), bounds.Max)
				}
			}
		}
		if b.Source == store.Tune.Name {
			b.addArchetypes(&cast, rungFolder(dir, rung.Name, len(rungs)), cast.Genomes)
		}
		b.Casts = append(b.Casts, cast)
	}
	return err
}

// rungFolder is the tune's own for a lone cast that was given no name.
func rungFolder(dir, name string, rungs int) string {
	if rungs == 1 && store.Holds(dir, store.BehaviourFile) {
		return dir
	}
	return filepath.Join(dir, name)
}

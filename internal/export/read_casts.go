package export

import (
	"math"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// readCasts also chooses the pool's options, which follow from the casts.
func (b *Bundle) readCasts(e *config.Experiment, dir string, replicates []int) (err error) {
	options := genome.DefaultPoolOptions()
	switch b.Source {
	case store.Run.Name:
		err = b.readPopulation(e, dir, replicates)
	case store.Tune.Name:
		err = b.readLadder(e, dir)
	default:
		stored, hasLadder, readErr := store.ReadPool(dir)
		options, err = stored.For(e.Plan()), readErr
		if hasLadder {
			err = b.readLadder(e, dir)
		}
	}
	if err != nil {
		return err
	}
	if b.Source != store.Adapt.Name {
		options.WinRate = b.middleWinRate()
	}
	b.Pool = Pool{options.WinRate, options.Size, options.Pace, options.Turnover}
	_, err = genome.NewPool(b.ladder(), options)
	return input.Place{File: dir}.Locate(err)
}

// middleWinRate is a target that the casts can meet, and that a pool accepts.
func (b *Bundle) middleWinRate() float64 {
	var rates []float64
	for _, cast := range b.Casts {
		rates = append(rates, cast.PoolWinRate())
	}
	return min(max(math.Round(100*stats.Median(rates))/100, 0.05), 0.95)
}

func (b *Bundle) readPopulation(e *config.Experiment, dir string, replicates []int) error {
	genomes, err := e.ReadCast(filepath.Join(dir, store.PopulationFile), replicates...)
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
	cast, sum, count := Cast{Name: "evolved", Genomes: genomes}, 0.0, 0.0
	for number, replicate := range summary.Replicates {
		if rate, measured := replicate.Metrics["player_win_rate"]; measured && (len(replicates) == 0 || slices.Contains(replicates, number)) {
			sum, count = sum+rate, count+1
		}
	}
	if count > 0 {
		cast.WinRate = new(sum / count)
	}
	b.Casts = append(b.Casts, cast)
	return nil
}

// readLadder keeps each gene within its bounds, as playing the cast would.
func (b *Bundle) readLadder(e *config.Experiment, dir string) error {
	rungs, err := store.ReadLadder(e.Plan(), dir)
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
		b.Casts = append(b.Casts, cast)
	}
	return err
}

package evolve

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A history reads the generations of a run back from its folder, which it never changes.
type history struct {
	experiment *config.Experiment
	dir        string
	status     *store.Status
	episodes   [][]int     // by replicate, how many each recorded generation played
	winRates   [][]float64 // likewise
	variety    measure.PendingVariety
}

func readHistory(ctx context.Context, e *config.Experiment, dir string) (*history, error) {
	status, err := store.ReadStatus(dir)
	if err != nil {
		return nil, err
	}
	if status == nil {
		return nil, input.Errorf("%s holds no run", dir)
	}
	settings, err := e.Settings()
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(settings)), slices.Sorted(maps.Keys(status.Settings))) {
		if settings[key] != status.Settings[key] {
			return nil, input.Errorf("%s has changed since the run in %s, so its episodes cannot be played again", key, dir)
		}
	}
	h := &history{experiment: e, dir: dir, status: status, episodes: make([][]int, e.Replicates), winRates: make([][]float64, e.Replicates)}
	h.variety = func() (*measure.Variety, error) {
		return eval.With(e, result.Options{}, func(evaluator *eval.Evaluator) (*measure.Variety, error) { return measure.NewVariety(ctx, evaluator) })
	}
	return h, h.read(store.GenerationsFile, generationsHeader(e), func(t *table) error {
		for replicate := range h.episodes {
			for number := range e.Generations + 1 {
				rows, found := t.take(&generation{replicate: replicate, number: number}, len(e.Classes))
				if !found {
					break
				}
				winRate, count := outcomeIn(rows[0])
				h.episodes[replicate] = append(h.episodes[replicate], min(count, mostEpisodes(e)))
				h.winRates[replicate] = append(h.winRates[replicate], winRate)
			}
		}
		return nil
	})
}

// read opens a table for taking rows. A missing one has none.
func (h *history) read(name string, header []string, use func(*table) error) error {
	rows, err := readEarlier(filepath.Join(h.dir, name), header, h.status.IsWhole(h.dir))
	if err != nil {
		return err
	}
	if rows.fault == nil {
		err = use(&table{earlier: []*earlierFile{rows}})
	}
	return errors.Join(cmp.Or(rows.fault, err), rows.close())
}

// generation breeds up to a generation from the recorded scores, as resuming
// does. It also returns that generation's own, if they were recorded.
func (h *history) generation(replicate, number int) (g *generation, recorded [][]genome.Scored, err error) {
	g = firstGeneration(h.experiment, replicate)
	err = h.read(store.IndividualsFile, individualsHeader(h.experiment), func(t *table) (err error) {
		for {
			var s scores
			rows, found := t.take(g, size(h.experiment))
			if found {
				s, found = g.scoresIn(rows)
				if !found {
					return h.mismatch(g)
				}
				g.bredFrom = nil
			}
			recorded = s.scored
			if g.number == number {
				return g.completeBreeding(h.variety)
			}
			if !found {
				return input.Errorf("%s ends before replicate %d, generation %d; resume the run, or choose an earlier generation",
					filepath.Join(h.dir, store.IndividualsFile), replicate, g.number)
			}
			if g.number < len(h.episodes[replicate]) {
				s.winRate, s.episodes = h.winRates[replicate][g.number], h.episodes[replicate][g.number]
			}
			g.scores = s
			if g, err = g.breed(); err != nil {
				return err
			}
		}
	})
	return g, recorded, err
}

func (h *history) mismatch(g *generation) error {
	return input.Errorf("replicate %d, generation %d does not come out as %s records it; the file was edited, or genie %s, which made it, played differently",
		g.replicate, g.number, filepath.Join(h.dir, store.IndividualsFile), h.status.Version)
}

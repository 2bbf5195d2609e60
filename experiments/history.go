package experiments

import (
	"bufio"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A history reads the generations of a run back from its folder, which it never changes.
type history struct {
	*Experiment
	dir      string
	version  string  // of the genie that made it
	episodes [][]int // by replicate, how many each recorded generation played
}

func (e *Experiment) readHistory(dir string) (*history, error) {
	status, err := readStatus(dir)
	if err != nil {
		return nil, err
	}
	if status == nil {
		return nil, input.Errorf("%s holds no run", dir)
	}
	settings, err := e.settings()
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(settings)), slices.Sorted(maps.Keys(status.Settings))) {
		if settings[key] != status.Settings[key] {
			return nil, input.Errorf("%s has changed since the run in %s, so its episodes cannot be played again", key, dir)
		}
	}
	h := &history{Experiment: e, dir: dir, version: status.Version, episodes: make([][]int, e.replicates)}
	return h, h.read(generationsFile, e.generationsHeader(), func(t *table) error {
		for replicate := range h.episodes {
			for number := range e.generations + 1 {
				rows, found := t.take(&generation{replicate: replicate, number: number}, len(e.classes))
				if !found {
					break
				}
				count, _ := strconv.Atoi(rows[0][slices.Index(generationColumns, "episodes")])
				h.episodes[replicate] = append(h.episodes[replicate], min(count, len(e.classes)*e.population*e.maxTurns()))
			}
		}
		return nil
	})
}

// read opens a table for taking rows. A missing one has none.
func (h *history) read(name string, header []string, use func(*table) error) error {
	file, err := os.Open(filepath.Join(h.dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return use(&table{})
	} else if err != nil {
		return err
	}
	rows := &earlierFile{file: file, lines: bufio.NewReader(file), columns: len(header)}
	if rows.advance(); !slices.Equal(rows.next, header) {
		return errors.Join(input.Errorf("%s does not start with the columns that the run wrote", file.Name()), file.Close())
	}
	rows.advance()
	return errors.Join(use(&table{earlier: []*earlierFile{rows}}), file.Close())
}

// generation breeds up to a generation from the recorded scores, as resuming
// does. It also returns that generation's own, if they were recorded.
func (h *history) generation(replicate, number int) (g *generation, recorded [][]genome.Scored, err error) {
	g = h.firstGeneration(replicate)
	err = h.read(individualsFile, h.individualsHeader(), func(t *table) (err error) {
		for {
			recorded = nil
			rows, found := t.take(g, len(h.classes)*h.population)
			if found {
				if recorded, _, found = g.scoresIn(rows); !found {
					return h.misfit(g)
				}
			}
			if g.number == number {
				return nil
			}
			if !found {
				return input.Errorf("%s ends before replicate %d, generation %d; resume the run, or choose an earlier generation",
					filepath.Join(h.dir, individualsFile), replicate, g.number)
			}
			g.scored = recorded
			if g, err = g.breed(); err != nil {
				return err
			}
		}
	})
	return g, recorded, err
}

func (h *history) misfit(g *generation) error {
	return input.Errorf("replicate %d, generation %d does not come out as %s records it; the file was edited, or genie %s, which made it, played differently",
		g.replicate, g.number, filepath.Join(h.dir, individualsFile), h.version)
}

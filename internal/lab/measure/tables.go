package measure

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// LifeColumns are those of lives.csv that a run and a play share.
func LifeColumns(e *config.Experiment) []string {
	return slices.Concat([]string{"episode_seed", "level", "place", "outcome", "lifespan", "score", "barred"},
		prefixed("event_", arenas.Names(e.Arena.Spec.Events)), prefixed("action_", arenas.Names(e.Arena.Spec.Actions)))
}

// LifeCells fill the [LifeColumns] for one slot.
func LifeCells(t *eval.Trial, r *eval.Result, slot int) []string {
	life, npc := &r.Lives[slot], &r.NPCs[slot]
	cells := []string{
		strconv.Itoa(int(t.Seed)), strconv.Itoa(t.Level), strconv.Itoa(slot), r.Outcome.String(),
		output.Number(life.Lifespan), output.Number(npc.Score.Points), flagCell(npc.Score.Barred),
	}
	cells = appendNumbers(cells, life.Events)
	for _, count := range npc.Actions {
		cells = append(cells, strconv.Itoa(count))
	}
	return cells
}

func prefixed(prefix string, names []string) (columns []string) {
	for _, name := range names {
		columns = append(columns, prefix+name)
	}
	return columns
}

func flagCell(holds bool) string {
	if holds {
		return "1"
	}
	return "0"
}

func appendNumbers(cells []string, values []float64) []string {
	for _, value := range values {
		cells = append(cells, output.Number(value))
	}
	return cells
}

// playTables write a row for each episode of a play, and for each life.
type playTables struct {
	experiment      *config.Experiment
	episodes, lives *output.Table
	count           int
}

func createPlayTables(e *config.Experiment, dir string) (t *playTables, err error) {
	t = &playTables{experiment: e}
	header := []string{"episode", "episode_seed", "level", "outcome", "player_won", "seconds", "lives", "fitness"}
	if len(e.Endings()) > 0 {
		header = append(header, "ending")
	}
	if t.episodes, err = output.CreateTable(filepath.Join(dir, store.EpisodesFile), append(header, prefixed("event_", arenas.Names(e.Arena.Spec.Events))...)); err != nil {
		return nil, err
	}
	header = slices.Concat([]string{"episode", "class", "genome"}, LifeColumns(e), prefixed("gene_", e.Emotions.Names()))
	if t.lives, err = output.CreateTable(filepath.Join(dir, store.LivesFile), header); err != nil {
		t.episodes.Discard()
		return nil, err
	}
	return t, nil
}

func (p *playTables) add(t *eval.Trial, r *eval.Result) {
	e, number := p.experiment, strconv.Itoa(p.count)
	p.count++
	points, lives := TotalPoints(r)
	events := make([]float64, len(e.Arena.Spec.Events))
	for slot, life := range r.Lives {
		if !life.Reached {
			continue
		}
		linear.AddScaled(events, life.Events, 1)
		row := []string{number, output.TextCell(e.Classes[e.Stage.Roster[slot]].Name), strconv.Itoa(t.Members[slot])}
		p.lives.Add(appendNumbers(append(row, LifeCells(t, r, slot)...), t.Genomes[slot]))
	}
	won := ""
	if e.Arena.Spec.HasPlayer() {
		won = flagCell(r.Outcome == arenas.PlayerWon)
	}
	row := []string{
		number, strconv.Itoa(int(t.Seed)), strconv.Itoa(t.Level), r.Outcome.String(), won,
		output.Number(r.Seconds), strconv.Itoa(lives), output.NumberCell(points/float64(max(1, lives)), lives > 0),
	}
	if endings := e.Endings(); len(endings) > 0 {
		row = append(row, output.TextCell(endings[r.Ending]))
	}
	p.episodes.Add(appendNumbers(row, events))
}

func (p *playTables) commit() error { return errors.Join(p.episodes.Commit(), p.lives.Commit()) }

// discard does nothing after a commit.
func (p *playTables) discard() {
	p.episodes.Discard()
	p.lives.Discard()
}

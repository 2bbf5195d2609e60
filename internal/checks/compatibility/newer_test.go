package compatibility

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/export"
	adaptreport "github.com/npc-emotion-lab/genie/internal/feature/adapt/report"
	"github.com/npc-emotion-lab/genie/internal/feature/calibrate"
	"github.com/npc-emotion-lab/genie/internal/feature/gate"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	tunereport "github.com/npc-emotion-lab/genie/internal/feature/tune/report"
	"github.com/npc-emotion-lab/genie/internal/feature/village"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
	"github.com/npc-emotion-lab/genie/reports"
)

// An opener takes the path of a file.
type opener func(path string) error

func file[T any](open func(string) (T, error)) opener {
	return func(path string) error {
		_, err := open(path)
		return err
	}
}

func folder[T any](open func(string) (T, error)) opener {
	return func(path string) error { return file(open)(filepath.Dir(path)) }
}

func TestANewerVersionIsRefusedByName(t *testing.T) {
	experiment := folder(func(dir string) (any, error) { return experiments.Load(dir, experiments.LoadOptions{NoCommands: true}) })
	inTown := func(key string) opener {
		return file(func(path string) (any, error) {
			return experiments.Load("town", experiments.LoadOptions{Set: []string{key + "=" + path}})
		})
	}
	typed := load(t, sample("typed"))
	resume := folder(func(dir string) (any, error) {
		return typed.Run(t.Context(), dir, experiments.RunOptions{Resume: true})
	})
	exportFrom := folder(func(dir string) (any, error) { return export.Read(labtest.Loader(), dir, nil) })
	openers := map[string][]opener{
		"typed/experiment.yaml":       {experiment},
		"typed/soldier.yaml":          {experiment},
		"typed/yard.level":            {experiment},
		"typed/rates.yaml":            {file(func(path string) (any, error) { return village.LoadRates(path) })},
		"town/utility.yaml":           {inTown("classes.villager.mind")},
		"town/planning.yaml":          {inTown("classes.villager.mind")},
		"town/social.yaml":            {inTown("classes.villager.mind")},
		"town/feelings.yaml":          {inTown("feelings")},
		"village/village.json":        {inTown("village")},
		"outside/game.json":           {experiment},
		"run/run.json":                {resume, folder(reports.Plot), exportFrom},
		"run/summary.json":            {folder(reports.Plot)},
		"run/population.json":         {file(func(path string) (any, error) { return typed.ReadCast(path) })},
		"run/behaviour.json":          {folder(behaviour.Read)},
		"town-run/schedule.json":      {folder(behaviour.ReadSchedule)},
		"baseline.json":               {file(gate.ReadBaseline)},
		"sweep/sweep.json":            {folder(sweep.Open)},
		"trace.json":                  {file(replay.Read)},
		"tune/tune.json":              {folder(tunereport.Redraw)},
		"tune/archive.json":           {folder(tunereport.Redraw)},
		"tune/command.json":           {folder(tunereport.Redraw)},
		"tune/ladder.json":            {exportFrom},
		"adapt/adapt.json":            {folder(adaptreport.Redraw), exportFrom},
		"adapt/plot.json":             {folder(adaptreport.Redraw)},
		"calibration/players.json":    {file(calibrate.ReadPlayers)},
		"pool.json":                   {file(func(path string) (any, error) { return genome.RestorePool(path, strings.NewReader(read(t, path))) })},
		"export/export-manifest.json": {folder(func(dir string) (any, error) { return new(export.Export).Write(dir, true, nil) })},
	}
	root, version := copyOf(t, "."), regexp.MustCompile(`(format"?: ?|genie level )1\b`)
	for name, ways := range openers {
		path := filepath.Join(root, name)
		stored := read(t, path)
		end := version.FindStringIndex(stored)[1]
		check(t, os.WriteFile(path, []byte(stored[:end]+"000"+stored[end:]), 0o666))
		for _, open := range ways {
			err := open(path)
			if !errors.Is(err, experiments.ErrBadInput) || !strings.Contains(err.Error(), "format 1000 is from a newer genie") || !strings.Contains(err.Error(), filepath.Base(name)) {
				t.Errorf("%s: %v", name, err)
			}
		}
		check(t, os.WriteFile(path, []byte(stored), 0o666))
	}
}

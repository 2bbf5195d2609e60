package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	tunereport "github.com/npc-emotion-lab/genie/internal/feature/tune/report"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// mostExamplePages are written with a tune. Past those, its report gives the command.
const mostExamplePages = 16

// A shownArchetype is the one whose example a replay shows. It is nil for any other replay.
type shownArchetype behaviour.Archetype

func (a *shownArchetype) address() string {
	if a == nil {
		return ""
	}
	return a.Example.Address()
}

// traceArchetype plays again the episode that a folder keeps as the example of an archetype.
func traceArchetype(c *cli.Context, dir string) (_ *replay.Trace, stem string, _ *shownArchetype, err error) {
	if err := refuseFlags(c, "--archetype already names the episode", "seed", "episode", "ending", "replicate", "generation", "opponent", "set"); err != nil {
		return nil, "", nil, err
	}
	record, archetype, err := readArchetype(dir, c.String("archetype"))
	if err != nil {
		return nil, "", nil, err
	}
	home := dir
	if store.KindOf(dir) == nil { // a rung or a scenario; a rung of a curve has an experiment of its own, but with one level
		home = filepath.Join(dir, "..")
	}
	experiment, err := loadFolder(c, home)
	if err != nil {
		return nil, "", nil, err
	}
	spec, err := measure.ExampleEpisode(experiment, record.Episodes[archetype.Example.Episode])
	if err != nil {
		return nil, "", nil, input.Place{File: filepath.Join(dir, store.BehaviourFile)}.Locate(err)
	}
	trace, err := replay.RecordEpisode(c.Context, experiment, spec)
	if trace == nil {
		return nil, "", nil, err
	}
	if trace.NPCs[archetype.Example.NPC].Lifespan != archetype.Example.Lifespan {
		warn(c, "the episode went otherwise than when it was measured, so the NPC may not do what its name says; has the game or the experiment changed?")
	}
	archetype.Example.Tick = trace.FirstAlert(archetype.Example.NPC)
	return trace, filepath.Join(dir, fmt.Sprintf("replay-%d-npc-%d", spec.Seed, archetype.Example.NPC)), (*shownArchetype)(archetype), nil
}

func readArchetype(dir, id string) (*behaviour.Record, *behaviour.Archetype, error) {
	if err := refuseManyCasts(dir); err != nil {
		return nil, nil, err
	}
	if !store.Holds(dir, store.BehaviourFile) {
		return nil, nil, input.Errorf("%s holds no %s; --archetype takes the folder of a run, a tuned cast, or a scenario of an adapt", dir, store.BehaviourFile)
	}
	record, err := behaviour.Read(dir)
	if err != nil {
		return nil, nil, err
	}
	var ids []string
	for _, a := range record.Archetypes() {
		ids = append(ids, a.ID)
	}
	switch position := input.Index(ids, id); {
	case strings.Join(ids, "") == "":
		return nil, nil, input.Errorf("%s keeps no examples of archetypes; to get them, repeat the command at the end of its report", dir)
	case position < 0:
		return nil, nil, input.Errorf("%s", input.Unknown("archetype", id, ids))
	case record.Archetypes()[position].Example == nil:
		return nil, nil, input.Errorf("%s keeps no example of %s, since too few of its lives were watched; --episode shows the whole cast", dir, ids[position])
	default:
		return record, record.Archetypes()[position], nil
	}
}

// saveTuneWithReplays writes the pages of the examples first, so that the report links to those that exist.
func saveTuneWithReplays(c *cli.Context, e *config.Experiment) func(*tune.Report, string) error {
	return func(report *tune.Report, dir string) error {
		if mayPlayExamples(c, e) {
			_, err := eval.With(e, result.Options{Workers: 1}, func(evaluator *eval.Evaluator) (any, error) {
				return nil, saveExamples(c.Context, evaluator, report.Casts, dir)
			})
			if err != nil {
				warn(c, "the report lacks replays of some archetypes: "+err.Error())
			}
		}
		return tunereport.Save(report, dir)
	}
}

// mayPlayExamples spares an outside game if a budget caps its episodes, if it cannot simply be started here, or if it would not repeat them.
func mayPlayExamples(c *cli.Context, e *config.Experiment) bool {
	return e.Outside == nil || !c.IsSet("budget") && c.String("on") != onSlurm && e.Outside.Listen == 0 && !e.Plan().Nondeterministic
}

func saveExamples(ctx context.Context, evaluator *eval.Evaluator, casts []tune.Cast, dir string) error {
	pages := 0
	for _, cast := range casts {
		record := cast.Behaviour()
		for number, episode := range record.Episodes {
			pages++
			if pages > mostExamplePages {
				return nil
			}
			spec, err := measure.ExampleEpisode(evaluator.Experiment, episode)
			if err != nil {
				return err
			}
			trace, err := replay.RecordOn(ctx, evaluator, spec)
			if err != nil {
				return err
			}
			for _, a := range record.Archetypes() {
				if a.Example != nil && a.Example.Episode == number {
					a.Example.Tick = trace.FirstAlert(a.Example.NPC)
				}
			}
			folder := filepath.Join(dir, cast.Target.Name)
			if err := cmp.Or(os.MkdirAll(folder, 0o777), saveReplayPage(trace, filepath.Join(folder, episode.Page()), "")); err != nil {
				return err
			}
		}
	}
	return nil
}

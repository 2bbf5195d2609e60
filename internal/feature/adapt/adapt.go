// Package adapt plays the live pool against a player whose skill changes, beside
// a cast that stays as it began. The pool is told what a game would tell it:
// each NPC's score, and whether the player won.
package adapt

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

const (
	maxPlaythroughs = 2000
	maxEncounters   = 2000
	maxFreeze       = 100_000
	maxCast         = 1000

	ladderFile = "ladder.json"
	// NoLadder stands in place of a ladder's path, to start the pool from random genomes.
	NoLadder = "none"
)

// Purposes keep random streams apart. They start above those of the experiments.
const (
	forPool uint64 = 200 + iota
	forEncounters
	forFrozen
)

// Options say what the pool aims at, and whom it meets.
type Options struct {
	experiments.Options `json:"-"`
	WinRate             float64       `json:"win_rate"`
	Ladder              []genome.Rung `json:"-"` // nil starts from random genomes
	Scenarios           []string      `json:"-"`
	Change              float64       `json:"change"`     // in skill, from the experiment's
	StepAfter           int           `json:"step_after"` // the last encounter before a step
	Encounters          int           `json:"encounters"`
	Playthroughs        int           `json:"playthroughs"`
	Freeze              int           `json:"freeze"` // episodes for each last cast, or 0
	Pace                float64       `json:"pace"`
	Turnover            float64       `json:"turnover"`
}

type lab struct {
	Options
	plan     experiments.Plan
	referee  *backstage.Referee
	ladder   genome.Ladder
	progress experiments.Progress
}

// Run plays every scenario. All start from the same pools, and meet the same episodes.
func Run(ctx context.Context, e *experiments.Experiment, options Options) (_ *Report, err error) {
	if err := options.Check(e); err != nil {
		return nil, err
	}
	l := &lab{Options: options, plan: e.Plan()}
	scenarios, _ := scenariosNamed(options.Scenarios) // checked above
	if l.referee, err = backstage.Of(e).NewReferee(options.Workers); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, l.referee.Close()) }()
	l.ladder = genome.Ladder{Classes: map[string]genome.Set{}, Rungs: l.Ladder}
	for class, name := range l.plan.Classes {
		l.ladder.Classes[name] = l.referee.Sets[class]
	}
	l.progress.Total = len(scenarios) * (l.Playthroughs*(2*l.Encounters+l.Freeze) + l.watchedEpisodes())
	l.advance(0)
	report := l.newReport(e)
	for _, s := range scenarios {
		course, err := l.play(ctx, s)
		if err != nil {
			return nil, err
		}
		report.Courses = append(report.Courses, course)
	}
	return report, nil
}

// Check refuses options that cannot be played, whatever the ladder.
func (o Options) Check(e *experiments.Experiment) error {
	switch {
	case !e.Spec().HasPlayer():
		return input.Errorf("the arena %s has no player, so a pool has no one to follow", e.Spec().Name)
	case !(o.WinRate > 0 && o.WinRate < 1):
		return input.Errorf("a pool's win rate must be above 0 and below 1, not %v", o.WinRate)
	case o.Playthroughs < 2 || o.Playthroughs > maxPlaythroughs:
		return input.Errorf("the number of playthroughs must be from 2 to %d, not %d", maxPlaythroughs, o.Playthroughs)
	case o.Encounters < 2 || o.Encounters > maxEncounters:
		return input.Errorf("the number of encounters must be from 2 to %d, not %d", maxEncounters, o.Encounters)
	case o.StepAfter < 0 || o.StepAfter >= o.Encounters:
		return input.Errorf("the step must come after 0 to %d encounters, not %d", o.Encounters-1, o.StepAfter)
	case o.Freeze < 0 || o.Freeze > maxFreeze:
		return input.Errorf("a frozen cast can play 0 to %d episodes, not %d", maxFreeze, o.Freeze)
	case !(o.Change > 0 && o.Change <= 1):
		return input.Errorf("the change in skill must be above 0 and at most 1, not %v", o.Change)
	case !(o.Pace > 0 && o.Pace <= 1 && o.Turnover > 0 && o.Turnover <= 1):
		return input.Errorf("the pace and the turnover must be above 0 and at most 1, not %v and %v", o.Pace, o.Turnover)
	}
	_, err := scenariosNamed(o.Scenarios)
	return err
}

func (l *lab) advance(episodes int) {
	if l.progress.Done += episodes; l.Progress != nil {
		l.Progress(l.progress)
	}
}

// ReadLadder reads the ladder.json of a tune folder, which must be of the same classes and emotions.
func ReadLadder(e *experiments.Experiment, path string) ([]genome.Rung, error) {
	path = document.FileIn(path, ladderFile)
	data, err := input.ReadFile(path, document.MaxJSONBytes)
	if err != nil {
		return nil, err
	}
	ladder, err := genome.ReadLadder(path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if len(ladder.Rungs) == 0 {
		return nil, input.Place{File: path}.Errorf("this ladder has no rungs")
	}
	plan := e.Plan()
	for _, class := range plan.Classes {
		if !slices.Equal(ladder.Classes[class].Names(), plan.Emotions) {
			return nil, input.Place{File: path}.Errorf("this ladder has no class %s with the emotions %s; tune it from the same experiment", class, strings.Join(plan.Emotions, ", "))
		}
	}
	return ladder.Rungs, nil
}

// ReadPool returns the options of the pools that were played for a folder, and whether they had a ladder.
func ReadPool(e *experiments.Experiment, dir string) (options genome.PoolOptions, hasLadder bool, err error) {
	var r Report
	if err := document.DecodeFile(filepath.Join(dir, reportFile), reportFormat, &r); err != nil {
		return options, false, err
	}
	return r.pool(e.Plan()), r.Start != startRandom, nil
}

func (o Options) pool(plan experiments.Plan) genome.PoolOptions {
	return genome.PoolOptions{WinRate: o.WinRate, Size: min(plan.Population, maxCast), Pace: o.Pace, Turnover: o.Turnover}
}

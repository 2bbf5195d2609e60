package experiments

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// PlayOptions say who plays, and for how long.
type PlayOptions struct {
	Options
	Episodes int  // 0 uses the experiment's evaluate.episodes
	Cast     Cast // nil plays random genomes, or a village's own
	// Pin holds emotions fixed, over the cast and the experiment's own pins. A
	// key is an emotion or, for one class only, "class.emotion".
	Pin         map[string]float64
	Out         string // if set, a folder for summary.json, and for schedule.json if the arena keeps a clock
	SkipVariety bool   // saves the episodes that sample its situations
}

// Play measures a cast without evolving it. The summary has one replicate.
// Plays of one experiment meet the same episodes and the same random genomes.
func (e *Experiment) Play(ctx context.Context, options PlayOptions) (_ *Summary, err error) {
	c, err := e.newCrew(options.Workers)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, c.close()) }()
	return c.playAndSum(ctx, options, nil)
}

func (r *referee) Measure(ctx context.Context, episodes int, pin map[string]float64, observe func(*backstage.Record)) (map[string]float64, error) {
	r.crew.stopMetering()
	summary, err := r.crew.playAndSum(ctx, PlayOptions{Episodes: episodes, Pin: pin, SkipVariety: true}, observe)
	if err != nil {
		return nil, err
	}
	return summary.Replicates[0].Metrics, nil
}

func (c *crew) playAndSum(ctx context.Context, options PlayOptions, observe func(*backstage.Record)) (*Summary, error) {
	e := c.Experiment
	if options.Episodes == 0 {
		options.Episodes = e.freshEpisodes
	}
	if options.Episodes < 1 || options.Episodes > maxEpisodes {
		return nil, input.Errorf("the number of episodes must be from 1 to %d, not %d", maxEpisodes, options.Episodes)
	}
	seed := e.playSeed()
	genomes, err := e.populationsOf(options.Cast, options.Pin, seed)
	if err != nil {
		return nil, err
	}
	if options.Out != "" {
		if err := output.RefuseExisting(options.Out, summaryFile, statusFile); err != nil {
			return nil, err
		}
	}
	defer c.playAs(e.fixedUnder(options.Pin))()
	var result Replicate
	play := func(situations pendingBank) (err error) {
		result, err = c.playCast(ctx, situations, genomes, seed, options, observe)
		return err
	}
	if options.SkipVariety {
		err = play(func() (bank, error) { return make(bank, len(c.classes)), nil })
	} else {
		err = c.withBank(ctx, play)
	}
	if err != nil {
		return nil, err
	}
	summary := e.newSummary(kindPlay)
	summary.Replicates = []Replicate{result}
	// Random genomes are the seed's doing, and no input.
	summary.Inputs["cast"] = hash(options.Cast, options.Pin)
	if options.Out == "" {
		return summary, nil
	}
	if err := os.MkdirAll(options.Out, 0o777); err != nil {
		return nil, err
	}
	if err := c.writeSchedule(ctx, options.Out, seed, options.Episodes, namedPopulations{"as played", genomes}); err != nil {
		return nil, err
	}
	return summary, output.WriteJSON(filepath.Join(options.Out, summaryFile), summary)
}

func (c *crew) playCast(ctx context.Context, situations pendingBank, genomes populations, seed uint64, options PlayOptions, observe func(*backstage.Record)) (Replicate, error) {
	progress, spec, classes := Progress{Total: options.Episodes}, &c.arena.Spec, len(c.classes)
	record := backstage.Record{Decisions: newRows[int](classes, len(spec.Actions)), Events: newRows[float64](classes, len(spec.Events)), Lives: make([]int, classes)}
	parts := blocks{size: options.Episodes / blockCount}
	figures, err := c.measure(ctx, situations, genomes, seed, options.Episodes, func(m *match, t *tally) {
		parts.add(t)
		if progress.Done++; options.Progress != nil {
			options.Progress(progress)
		}
		if observe != nil {
			m.fill(&record, c.stage.Roster)
			observe(&record)
		}
	})
	return Replicate{Seed: seed, Figures: figures, Blocks: parts.metrics(figures)}, c.nameGenomes(err, genomes, byPosition)
}

func (m *match) fill(r *backstage.Record, roster []int) {
	r.Seed, r.Outcome = m.seed, m.result.Outcome
	clear(r.Lives)
	for class := range r.Lives {
		clear(r.Decisions[class])
		clear(r.Events[class])
	}
	for place, class := range roster {
		for action, count := range m.choices[place] {
			r.Decisions[class][action] += count
		}
		if life := &m.result.Lives[place]; life.Reached {
			r.Lives[class]++
			for event, amount := range life.Events {
				r.Events[class][event] += amount
			}
		}
	}
}

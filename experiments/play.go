package experiments

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/output"
	"github.com/npc-emotion-lab/genie/internal/random"
)

// PlayOptions say who plays, and for how long.
type PlayOptions struct {
	RunOptions
	Episodes int // 0 uses the experiment's evaluate.episodes
	// Population is a population.json, or the run folder that holds one. Without
	// it the genomes are random.
	Population string
	Replicates []int              // which of that file's replicates play; none means all, pooled
	Pin        map[string]float64 // emotions held fixed, over the experiment's own pins
	Out        string             // if set, a folder for summary.json
}

// Play measures a population without evolving it. The summary has one replicate.
func (e *Experiment) Play(ctx context.Context, options PlayOptions) (*Summary, error) {
	if options.Episodes == 0 {
		options.Episodes = e.freshEpisodes
	}
	if options.Episodes < 1 || options.Episodes > maxEpisodes {
		return nil, input.Errorf("the number of episodes must be from 1 to %d, not %d", maxEpisodes, options.Episodes)
	}
	seed := random.Derive(e.seed, forPlay) >> 11
	genomes, err := e.castFor(options, seed)
	if err != nil {
		return nil, err
	}
	if options.Out != "" {
		if err := refuseExisting(options.Out, summaryFile, statusFile); err != nil {
			return nil, err
		}
	}
	c, err := e.newCrew(options.Workers)
	if err != nil {
		return nil, err
	}
	figures, err := c.playCast(ctx, genomes, seed, options)
	if err := errors.Join(err, c.close()); err != nil {
		return nil, err
	}
	summary := e.newSummary(kindPlay)
	summary.Replicates = []Replicate{{Seed: seed, Figures: figures}}
	summary.Inputs["cast"] = hashCast(genomes, options)
	if options.Out == "" {
		return summary, nil
	}
	if err := os.MkdirAll(options.Out, 0o777); err != nil {
		return nil, err
	}
	return summary, output.WriteJSON(filepath.Join(options.Out, summaryFile), summary)
}

// hashCast leaves random genomes out, as they are the seed's doing and no input.
func hashCast(genomes populations, options PlayOptions) string {
	if options.Population == "" {
		return hash(options.Pin)
	}
	return hash(genomes)
}

func (e *Experiment) castFor(options PlayOptions, seed uint64) (_ populations, err error) {
	set := e.emotions
	for _, name := range slices.Sorted(maps.Keys(options.Pin)) {
		if set, err = set.Pin(name, options.Pin[name]); err != nil {
			return nil, input.Place{File: "--emotions"}.Claim(err)
		}
	}
	if options.Population != "" {
		return e.readPopulation(options.Population, set, options.Replicates)
	}
	if len(options.Replicates) > 0 {
		return nil, input.Errorf("a replicate is chosen from a population file, but none is given")
	}
	return e.randomPopulations(set, randomCast, seed), nil
}

func (c *crew) playCast(ctx context.Context, genomes populations, seed uint64, options PlayOptions) (Figures, error) {
	situations, err := c.sampleBank(ctx)
	if err != nil {
		return Figures{}, err
	}
	progress := Progress{Total: options.Episodes}
	figures, err := c.measure(ctx, situations, genomes, seed, options.Episodes, func() {
		if progress.Done++; options.Progress != nil {
			options.Progress(progress)
		}
	})
	return figures, c.nameGenomes(err, genomes, byPosition)
}

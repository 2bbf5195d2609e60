package comparison

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// A search stops at the first of these limits, or where the baseline's own episodes end.
const (
	maxEpisodes        = 200
	maxOutsideEpisodes = 20 // each may take seconds
	maxNPCTicks        = 1_000_000
)

// Search plays the baseline's episodes and genomes under both experiments, so that a difference is due to
// the experiments alone. If there is none and the casts differ, it searches again with each side's own cast.
func Search(ctx context.Context, before, after *Side) (*Finding, error) {
	for _, side := range []*Side{before, after} {
		if err := side.checkRepeats(); err != nil {
			return nil, err
		}
	}
	s := &search{sides: [2]*Side{before, after}}
	if err := s.shareSeed(); err != nil {
		return nil, err
	}
	one := result.Options{Workers: 1}
	return eval.With(before.experiment, one, func(first *eval.Evaluator) (*Finding, error) {
		return eval.With(s.sides[1].experiment, one, func(second *eval.Evaluator) (*Finding, error) {
			s.evaluators = [2]*eval.Evaluator{first, second}
			return s.run(ctx)
		})
	})
}

func (s *Side) checkRepeats() error {
	switch game := s.experiment.Outside; {
	case game == nil:
	case s.experiment.Plan().Nondeterministic:
		return fmt.Errorf("%s is of a game that is declared non-deterministic, so one seed may play differently with no change at all", s.name)
	case game.Listen != 0:
		return fmt.Errorf("the game of %s is started by hand, and this needs to start it once for each side", s.name)
	case s.loader.NoCommands:
		return fmt.Errorf("%s is of an outside game, so a replay would %s; if you trust both folders, add --allow-command", s.name, game.Describe())
	}
	return nil
}

type search struct {
	sides       [2]*Side
	evaluators  [2]*eval.Evaluator
	notes       []string
	castsDiffer bool
}

// shareSeed loads the candidate again with the baseline's seed, from which generated levels follow too.
func (s *search) shareSeed() (err error) {
	before, after := s.sides[0], *s.sides[1]
	if before.experiment.Seed == after.experiment.Seed {
		return nil
	}
	s.notes = append(s.notes, fmt.Sprintf("The experiments have different seeds, so both play with that of %s.", before.name))
	after.experiment, err = after.load(fmt.Sprint("seed=", before.experiment.Seed))
	s.sides[1] = &after
	return err
}

func (s *search) run(ctx context.Context) (*Finding, error) {
	before, after := s.sides[0], s.sides[1]
	if before.experiment.Outside.StartsLike(after.experiment.Outside) {
		s.notes = append(s.notes, "Both sides start the same program, as it is now, so a change to the game's own code does not show here.")
	}
	found, err := s.firstEpisode(ctx, true)
	if err != nil {
		return nil, err
	}
	switch {
	case found.First == nil && s.castsDiffer:
		s.notes = append(s.notes, fmt.Sprintf("With the genomes of %s on both sides, nothing differs in %s. So here each side plays its own cast.", before.name, page.Count(found.Searched, "episode")))
		if found, err = s.firstEpisode(ctx, false); err != nil {
			return nil, err
		}
	case before.isRun():
		s.notes = append(s.notes, fmt.Sprintf("Both sides play the last generation of replicate 0 of %s, on its fresh episodes.", before.name))
	case s.castsDiffer:
		s.notes = append(s.notes, fmt.Sprintf("The casts differ, so both sides play the genomes of %s.", before.name))
	}
	found.notes = s.notes
	return found, nil
}

func (s *search) firstEpisode(ctx context.Context, sameGenomes bool) (_ *Finding, err error) {
	var samplers [2]*eval.Sampler
	for i, side := range s.sides {
		if samplers[i], err = side.sampler(); err != nil {
			return nil, err
		}
	}
	limit := min(maxEpisodes, s.sides[0].summary.Replicates[0].Episodes)
	if s.sides[0].experiment.Outside != nil {
		limit = min(limit, maxOutsideEpisodes)
	}
	found := &Finding{SameGenomes: sameGenomes}
	for npcTicks := 0; found.Searched < limit && npcTicks < maxNPCTicks; {
		episode := found.Searched
		var specs [2]eval.EpisodeSpec
		for i, sampler := range samplers {
			specs[i].About = fmt.Sprintf("episode %d, as in %s", episode, s.sides[i].name)
			sampler.Next(&specs[i].Trial)
		}
		if sameGenomes {
			s.copyGenomes(specs[0].Trial, specs[1].Trial)
		}
		traces, err := s.record(ctx, specs)
		if err != nil {
			return nil, err
		}
		found.Searched++
		if difference := replay.FirstDifference(traces[0], traces[1]); difference != nil {
			found.First, found.traces = &First{episode, specs[0].Seed, difference}, traces
			return found, s.checkRepeated(ctx, specs, traces)
		}
		npcTicks += len(traces[0].NPCs) * traces[0].LastTick
	}
	return found, nil
}

// record keeps an episode that failed on one side, since that is a difference worth watching.
func (s *search) record(ctx context.Context, specs [2]eval.EpisodeSpec) (traces [2]*replay.Trace, _ error) {
	var failures [2]error
	for i := range specs {
		traces[i], failures[i] = replay.RecordOn(ctx, s.evaluators[i], &specs[i])
		if traces[i] == nil {
			return traces, failures[i]
		}
	}
	if failures[1] != nil {
		return traces, failures[0]
	}
	return traces, nil
}

// checkRepeated plays an episode again, so that a game's own randomness is not blamed on the change.
func (s *search) checkRepeated(ctx context.Context, specs [2]eval.EpisodeSpec, traces [2]*replay.Trace) error {
	again, err := s.record(ctx, specs)
	if err != nil {
		return err
	}
	if replay.FirstDifference(traces[0], again[0]) != nil || replay.FirstDifference(traces[1], again[1]) != nil {
		return errors.New("the game played one seed in two ways with no change at all, so it is not deterministic")
	}
	return nil
}

// copyGenomes matches NPCs by class and by order within it, and genes by name. Whatever the baseline
// lacks stays the candidate's own. The candidate's bounds and people's traits hold, being part of its experiment.
func (s *search) copyGenomes(from, to eval.Trial) {
	before, after := s.sides[0].experiment, s.sides[1].experiment
	fixed, oldSlots, oldEmotions := after.FixedUnder(s.sides[0].pins), before.Slots(), before.Emotions.Names()
	for class, slots := range after.Slots() {
		oldClass := slices.Index(before.ClassNames(), after.Classes[class].Name)
		if oldClass < 0 {
			continue
		}
		for i, slot := range slots[:min(len(slots), len(oldSlots[oldClass]))] {
			genes := slices.Clone(to.Genomes[slot])
			for gene, name := range after.Emotions.Names() {
				if old := slices.Index(oldEmotions, name); old >= 0 {
					genes[gene] = from.Genomes[oldSlots[oldClass][i]][old]
				}
				if low, high := after.Classes[class].Genes.Bounds(name); !s.hasSameBounds(oldClass, name, low, high) {
					genes[gene] = min(max(genes[gene], low), high)
				}
			}
			genes = fixed.AsPlayed(genes, slot)
			s.castsDiffer = s.castsDiffer || !slices.Equal(genes, to.Genomes[slot])
			to.Genomes[slot] = genes
		}
	}
}

// hasSameBounds tells when a gene needs no confining. A play's pin may lie outside bounds that both sides have.
func (s *search) hasSameBounds(oldClass int, emotion string, low, high float64) bool {
	oldLow, oldHigh := s.sides[0].experiment.Classes[oldClass].Genes.Bounds(emotion)
	return oldLow == low && oldHigh == high
}

package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A Cast is a population picked for play: genomes by class, each in the order
// of the plan's emotions.
type Cast = map[string][]genome.Genome

// Populations holds the genomes of each class, in the order of [Experiment.Classes].
type Populations [][]genome.Genome

// RandomCastSize is so large that the draw hardly shows in a figure.
const RandomCastSize = 2000

// PopulationsOf copies a cast, or for nil draws a random one from the seed, and applies the bounds and pins.
func (e *Experiment) PopulationsOf(cast Cast, pins map[string]float64, seed uint64) (Populations, error) {
	sets, err := e.pinnedSets(pins)
	if err != nil {
		return nil, err
	}
	genomes := make(Populations, len(e.Classes))
	if cast == nil && e.Villagers != nil {
		cast = Cast{e.Classes[0].Name: e.Villagers}
	}
	if cast == nil {
		genomes = e.DrawPopulations(sets, RandomCastSize, seed)
	} else if len(cast) != len(e.Classes) {
		return nil, input.Errorf("the cast has %d classes, but the experiment has %s", len(cast), strings.Join(e.ClassNames(), ", "))
	}
	emotions := e.Emotions.Names()
	for class, name := range e.ClassNames() {
		for _, genes := range cast[name] {
			if err := CheckGenes("the cast's "+name, genes, emotions); err != nil {
				return nil, err
			}
			genomes[class] = append(genomes[class], slices.Clone(genes))
		}
		if len(genomes[class]) == 0 {
			return nil, input.Errorf("the cast has no genomes for the class %s", name)
		}
		confine(genomes[class], sets[class])
	}
	return genomes, nil
}

// CastOf names each class's genomes.
func (e *Experiment) CastOf(genomes Populations) Cast {
	cast := Cast{}
	for class, name := range e.ClassNames() {
		cast[name] = genomes[class]
	}
	return cast
}

// CheckGenes refuses a genome that lacks a gene from 0 to 1 for each emotion.
func CheckGenes(what string, genes genome.Genome, emotions []string) error {
	if len(genes) != len(emotions) || !isShare(slices.Min(genes)) || !isShare(slices.Max(genes)) {
		return input.Errorf("%s %v must have a gene from 0 to 1 for each of %s", what, genes, strings.Join(emotions, ", "))
	}
	return nil
}

func isShare(value float64) bool { return value >= 0 && value <= 1 }

// confine moves each gene that is out of its bounds to the nearer one.
func confine(population []genome.Genome, set genome.Set) {
	for gene, emotion := range set.Names() {
		low, high := set.Bounds(emotion)
		for _, genes := range population {
			genes[gene] = min(max(genes[gene], low), high)
		}
	}
}

// Sets returns each class's emotions, with its bounds.
func (e *Experiment) Sets() []genome.Set {
	sets := make([]genome.Set, len(e.Classes))
	for i, c := range e.Classes {
		sets[i] = c.Genes
	}
	return sets
}

// pinnedSets returns each class's emotions. A class's own pin outranks a general one.
func (e *Experiment) pinnedSets(pins map[string]float64) (_ []genome.Set, err error) {
	sets := e.Sets()
	keys := slices.Sorted(maps.Keys(pins))
	slices.SortStableFunc(keys, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })
	for _, key := range keys {
		only, emotion := -1, key
		if dot := strings.LastIndex(key, "."); dot >= 0 {
			only, emotion = input.Index(e.ClassNames(), key[:dot]), key[dot+1:]
			if only < 0 {
				return nil, input.Errorf("cannot pin %s: %s", key, input.Unknown("class", key[:dot], e.ClassNames()))
			}
		}
		for class := range sets {
			if only >= 0 && only != class {
				continue
			}
			if sets[class], err = sets[class].Pin(emotion, pins[key]); err != nil {
				if len(e.Plan().Signed) > 0 && pins[key] < 0 {
					err = fmt.Errorf("%w; a trait that reports show from -1 to 1 is given from 0 to 1, with 0.5 for neutral", err)
				}
				return nil, input.Errorf("cannot pin %s: %v", key, err)
			}
		}
	}
	return sets, nil
}

// NewLadder returns a ladder of the experiment's classes, with their bounds.
func (e *Experiment) NewLadder(rungs ...genome.Rung) genome.Ladder {
	ladder := genome.Ladder{Classes: map[string]genome.Set{}, Rungs: rungs}
	for _, c := range e.Classes {
		ladder.Classes[c.Name] = c.Genes
	}
	return ladder
}

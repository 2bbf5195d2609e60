package experiments

import (
	"maps"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/input"
)

// A Cast is a population picked for play: genomes by class, each in the order
// of the plan's emotions.
type Cast map[string][]genome.Genome

// populationsOf copies a cast, or draws a random one, and applies the pins.
func (e *Experiment) populationsOf(cast Cast, pins map[string]float64, seed uint64) (populations, error) {
	sets, err := e.pinnedSets(pins)
	if err != nil {
		return nil, err
	}
	genomes := make(populations, len(e.classes))
	if cast == nil {
		genomes = e.randomPopulations(e.emotions, randomCast, seed)
	} else if len(cast) != len(e.classes) {
		return nil, input.Errorf("the cast has %d classes, but the experiment has %s", len(cast), strings.Join(e.classNames(), ", "))
	}
	emotions := e.emotions.Names()
	for class, name := range e.classNames() {
		for _, genes := range cast[name] {
			if len(genes) != len(emotions) || !(slices.Min(genes) >= 0 && slices.Max(genes) <= 1) {
				return nil, input.Errorf("the cast's %s %v must have a gene from 0 to 1 for each of %s", name, genes, strings.Join(emotions, ", "))
			}
			genomes[class] = append(genomes[class], slices.Clone(genes))
		}
		if len(genomes[class]) == 0 {
			return nil, input.Errorf("the cast has no genomes for the class %s", name)
		}
		for gene, emotion := range emotions {
			if value, isPinned := sets[class].Pinned(emotion); isPinned {
				for _, genes := range genomes[class] {
					genes[gene] = value
				}
			}
		}
	}
	return genomes, nil
}

// pinnedSets returns each class's emotions. A class's own pin outranks a general one.
func (e *Experiment) pinnedSets(pins map[string]float64) (_ []genome.Set, err error) {
	sets := slices.Repeat([]genome.Set{e.emotions}, len(e.classes))
	keys := slices.Sorted(maps.Keys(pins))
	slices.SortStableFunc(keys, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })
	for _, key := range keys {
		only, emotion := -1, key
		if dot := strings.LastIndex(key, "."); dot >= 0 {
			if only, emotion = input.Index(e.classNames(), key[:dot]), key[dot+1:]; only < 0 {
				return nil, input.Errorf("cannot pin %s: %s", key, input.Unknown("class", key[:dot], e.classNames()))
			}
		}
		for class := range sets {
			if only >= 0 && only != class {
				continue
			}
			if sets[class], err = sets[class].Pin(emotion, pins[key]); err != nil {
				return nil, input.Errorf("cannot pin %s: %v", key, err)
			}
		}
	}
	return sets, nil
}

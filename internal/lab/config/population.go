package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const populationFormat = 1

// A PopulationWriter writes population.json a replicate at a time, with a
// genome on each line. Its file reports any failure when flushed.
type PopulationWriter struct {
	experiment *Experiment
	file       *output.File
}

// CreatePopulationFile starts one. The caller must commit or discard it.
func (e *Experiment) CreatePopulationFile(path string) (*PopulationWriter, error) {
	file, err := output.Create(path)
	if err != nil {
		return nil, err
	}
	w := &PopulationWriter{e, file}
	w.printf("{\n  \"format\": %d,\n  \"arena\": %s,\n  \"replicates\": [", populationFormat, document.QuoteJSON(e.Arena.Spec.Name))
	return w, nil
}

// Add writes the next replicate.
func (w *PopulationWriter) Add(replicate int, genomes Populations) error {
	names := w.experiment.Emotions.Names()
	w.printf("%s\n    {\"classes\": {", comma(replicate))
	for class, population := range genomes {
		w.printf("%s\n      %s: [", comma(class), document.QuoteJSON(w.experiment.Classes[class].Name))
		for position, genes := range population {
			pairs := make([]string, len(genes))
			for gene, value := range genes {
				pairs[gene] = document.QuoteJSON(names[gene]) + ": " + output.Number(value)
			}
			w.printf("%s\n        {%s}", comma(position), strings.Join(pairs, ", "))
		}
		w.printf("\n      ]")
	}
	w.printf("\n    }}")
	return w.file.Flush()
}

// Discard removes what was written. After Commit it does nothing.
func (w *PopulationWriter) Discard() { w.file.Discard() }

// Commit puts the finished file in place.
func (w *PopulationWriter) Commit() error {
	w.printf("\n  ]\n}\n")
	return w.file.Commit()
}

func (w *PopulationWriter) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(w.file, format, args...)
}

func comma(index int) string { return strings.Repeat(",", min(index, 1)) }

// WriteCast writes a cast as a population.json, replacing any file at that path.
func (e *Experiment) WriteCast(path string, cast Cast) error {
	genomes, err := e.PopulationsOf(cast, nil, e.PlaySeed())
	if err != nil {
		return err
	}
	w, err := e.CreatePopulationFile(path)
	if err != nil {
		return err
	}
	defer w.Discard()
	if err := w.Add(0, genomes); err != nil {
		return err
	}
	return w.Commit()
}

// genomeDepth is how deep a genome lies in a population: in a class, in the classes of a replicate, in the replicates.
const genomeDepth = 5

// ReadCast reads a population.json, or that of a run folder. It pools the chosen
// replicates, or all if none is chosen. The file may leave out pinned emotions.
func (e *Experiment) ReadCast(path string, chosen ...int) (Cast, error) {
	file, err := document.ReadOutline(document.FileIn(path, store.PopulationFile), populationFormat, genomeDepth)
	if err != nil {
		return nil, err
	}
	e.WarnIfMadeAsReleased(path)
	return e.castIn(file.Node, chosen)
}

func (e *Experiment) castIn(file *document.Node, chosen []int) (Cast, error) {
	if err := file.Only("format", "arena", "replicates"); err != nil {
		return nil, err
	}
	if arena := file.Get("arena"); arena != nil && input.Fold(arena.Text) != input.Fold(e.Arena.Spec.Name) {
		return nil, arena.Place.Errorf("this population is for the arena %s, not %s", input.Quote(arena.Text), e.Arena.Spec.Name)
	}
	replicates := file.Get("replicates").Items()
	if len(replicates) == 0 {
		return nil, file.Place.Errorf(`this population has no "replicates"`)
	}
	for _, number := range chosen {
		if number < 0 || number >= len(replicates) {
			return nil, input.Errorf("%s has the replicates 0 to %d, not %d", file.Place.File, len(replicates)-1, number)
		}
	}
	genomes := Cast{}
	for number, replicate := range replicates {
		if len(chosen) == 0 || slices.Contains(chosen, number) {
			if err := e.readReplicate(replicate, genomes); err != nil {
				return nil, err
			}
		}
	}
	return genomes, nil
}

func (e *Experiment) readReplicate(replicate *document.Node, into Cast) error {
	classes := replicate.Get("classes")
	if err := replicate.Only("classes"); err != nil {
		return err
	}
	entries, err := classes.Entries()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if input.Index(e.ClassNames(), entry.Key) < 0 {
			return entry.KeyPlace.Errorf("%s (play the experiment that this population came from)", input.Unknown("class", entry.Key, e.ClassNames()))
		}
	}
	for class, name := range e.ClassNames() {
		items := classes.Get(name).Items()
		if len(items) == 0 {
			return replicate.Place.Errorf("there are no genomes here for the class %s", name)
		}
		for _, item := range items {
			genes, err := readGenome(item, e.Classes[class].Genes)
			if err != nil {
				return err
			}
			into[name] = append(into[name], genes)
		}
		confine(into[name], e.Classes[class].Genes)
	}
	return nil
}

func readGenome(item *document.Node, set genome.Set) (genome.Genome, error) {
	names := set.Names()
	entries, err := item.Entries()
	if err != nil {
		return nil, err
	}
	genes := slices.Repeat(genome.Genome{-1}, len(names))
	for _, entry := range entries {
		gene := input.Index(names, entry.Key)
		if gene < 0 {
			return nil, entry.KeyPlace.Errorf("%s", input.Unknown("emotion", entry.Key, names))
		}
		if genes[gene], err = entry.Number(0, 1); err != nil {
			return nil, err
		}
	}
	for gene, name := range names {
		if value, isPinned := set.Pinned(name); isPinned {
			genes[gene] = value
		} else if genes[gene] < 0 {
			return nil, item.Place.Errorf("this genome has no value for %s", name)
		}
	}
	return genes, nil
}

package config

import (
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Limits on totals, which can be too large even if each key is within its own limit.
const (
	maxGenomes    = 1_000_000
	maxLivesInAll = 1e11
	maxNamedBytes = 32 * input.MiB
)

// countBytes counts a level, a mind or a sheet, each time that it is named.
func (r *reader) countBytes(bytes int, at input.Place) error {
	r.namedBytes += bytes
	if r.namedBytes > maxNamedBytes {
		return at.Errorf("with this file the levels, minds and sheets add up to more than the limit of %d MiB", maxNamedBytes/input.MiB)
	}
	return nil
}

func (r *reader) checkProducts(file *document.Node) {
	genomes := r.Population * len(r.Classes)
	lives := float64(genomes) * float64(r.Lives) * float64(r.Generations+1) * float64(r.Replicates)
	for _, a := range r.axes {
		lives *= float64(len(a.values))
	}
	switch {
	case genomes > maxGenomes:
		r.OK(r.lastGiven(file, "population", "classes").Errorf("a population of %d in each of %d classes is more genomes than the limit of %d", r.Population, len(r.Classes), maxGenomes))
	case lives > maxLivesInAll:
		r.OK(r.lastGiven(file, "population", "episodes", "generations", "replicates", "sweep").Errorf(
			"population × classes × episodes × generations × replicates × combinations is %.0f lives, more than the limit of %.0f", lives, maxLivesInAll))
	}
}

// lastGiven returns the place of whichever key is in the latest layer.
func (r *reader) lastGiven(file *document.Node, keys ...string) input.Place {
	at, latest := input.Place{File: r.userFile}, fileLayer
	for _, key := range keys {
		if node := file.Get(key); node != nil && r.layerOf(node) >= latest {
			at, latest = node.KeyPlace, r.layerOf(node)
		}
	}
	return at
}

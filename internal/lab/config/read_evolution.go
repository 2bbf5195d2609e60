package config

import (
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func (r *reader) readEvolution(file *document.Node) {
	section := file.Get("evolution")
	r.readKeys(section, "evolution")
	if r.replacement == steadyState {
		r.Breeding.SurvivorShare = r.survivorShare
	}
	if r.OK(placeOf(section.Get("islands")).Locate(r.Breeding.Check(r.Population))) {
		r.warnOfConflicts(section)
	}
}

// warnOfConflicts points out settings that undo the search or its control.
func (r *reader) warnOfConflicts(keys *document.Node) {
	b := r.Breeding
	if r.Search == RandomSearch && b != genome.DefaultBreeding() {
		r.warn(placeOf(keys.Get("search")), "random search breeds nothing, so the other settings of evolution do nothing")
	}
	if b.Selection == genome.Random && b.Elites > 0 {
		r.warn(placeOf(keys.Get("elites")), "elites are chosen by score, so with them selection: random is no longer a control")
	}
}

// readStart reads the population that generation 0 is drawn from, if there is one.
func (r *reader) readStart(file *document.Node) {
	start := file.Get("start")
	if start == nil || !r.OK(start.Only("file")) {
		return
	}
	if start.Get("file") == nil {
		r.OK(start.KeyPlace.Errorf("start needs the file of a population"))
		return
	}
	source, err := r.storedFile(start.Get("file"), store.PopulationFile)
	if !r.OK(err) {
		return
	}
	parsed, err := document.ParseOutline(source.name, source.data, populationFormat, genomeDepth)
	if !r.OK(err) {
		return
	}
	if cast, err := r.castIn(parsed.Node, nil); r.OK(err) {
		r.startFile, r.Start = source, cast
	}
}

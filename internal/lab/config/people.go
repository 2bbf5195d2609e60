package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
	"github.com/npc-emotion-lab/genie/internal/minds/social"
)

// residents are the named NPCs of an experiment, and what social minds make of them.
type residents struct {
	People      []people.Person
	households  []arenas.Resident
	peopleNode  *document.Node // as written
	endingsNode *document.Node
	villageFile sourceFile
	FixedGenes  FixedGenes
	Villagers   []genome.Genome   // their own, if the people are a village's
	Community   *social.Community // nil unless a class has a social mind
}

// FixedGenes hold, for each listed person, the genes that its traits replace in whichever genome plays it.
type FixedGenes []map[int]float64

// Endings lists how a story can end, if the experiment has endings.
func (e *Experiment) Endings() []string {
	if e.Community == nil {
		return nil
	}
	return e.Community.Endings()
}

// Names gives each NPC of an episode its name, if the experiment has people or a village.
func (e *Experiment) Names() []string {
	var names []string
	for _, p := range e.People {
		names = append(names, p.Name)
	}
	return names
}

// FixedUnder leaves out the genes that a play pins, since a pin outranks a person's trait.
func (e *Experiment) FixedUnder(pins map[string]float64) (fixed FixedGenes) {
	for _, own := range e.FixedGenes {
		own = maps.Clone(own)
		for key := range pins {
			delete(own, input.Index(e.Emotions.Names(), key[strings.LastIndex(key, ".")+1:]))
		}
		fixed = append(fixed, own)
	}
	return fixed
}

// AsPlayed returns the genome with the traits that are fixed for a slot.
func (fixed FixedGenes) AsPlayed(genes genome.Genome, slot int) genome.Genome {
	if fixed == nil {
		return genes
	}
	genes = slices.Clone(genes)
	for gene, value := range fixed[slot] {
		genes[gene] = value
	}
	return genes
}

func (e *Experiment) peopleText(files *copies) string {
	var y yamlText
	if e.Villagers != nil {
		y.line("its living adults play, and are generation 0", "village: %s", yamlString(files.add(e.villageFile.name, e.villageFile.data)))
	}
	for _, node := range []*document.Node{e.peopleNode, e.endingsNode} {
		if node == nil || len(node.Children) == 0 {
			continue
		}
		y.line("", "%s:", input.Fold(node.Key))
		for _, entry := range node.Children {
			y.line("", "  %s: %s", yamlString(entry.Key), oneLineText(entry))
		}
	}
	return y.String()
}

func (e *Experiment) hashPeople(inputs map[string]string) {
	if e.Villagers != nil {
		inputs["village"] = Hash(normalised(e.villageFile.data))
	}
	for _, node := range []*document.Node{e.peopleNode, e.endingsNode} {
		if node != nil && len(node.Children) > 0 {
			inputs[input.Fold(node.Key)] = Hash(oneLineText(node))
		}
	}
}

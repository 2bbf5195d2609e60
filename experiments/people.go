package experiments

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

// A township is the named NPCs of an experiment, and what social minds make of them.
type township struct {
	people      []people.Person
	residents   []arenas.Resident
	peopleNode  *document.Node // as written
	endingsNode *document.Node
	villageFile sourceFile
	fixedGenes  fixedGenes
	villagers   []genome.Genome   // their own, if the people are a village's
	community   *social.Community // nil unless a class has a social mind
}

// fixedGenes hold, for each listed person, the genes that its traits replace in whichever genome plays it.
type fixedGenes []map[int]float64

// endings is empty unless the experiment has some.
func (e *Experiment) endings() []string {
	if e.community == nil {
		return nil
	}
	return e.community.Endings()
}

func (e stagehand) Names() []string {
	var names []string
	for _, p := range e.people {
		names = append(names, p.Name)
	}
	return names
}

// fixedUnder leaves out the genes that a play pins, since a pin outranks a person's trait.
func (e *Experiment) fixedUnder(pins map[string]float64) (fixed fixedGenes) {
	for _, own := range e.fixedGenes {
		own = maps.Clone(own)
		for key := range pins {
			delete(own, input.Index(e.emotions.Names(), key[strings.LastIndex(key, ".")+1:]))
		}
		fixed = append(fixed, own)
	}
	return fixed
}

// asPlayed returns the genome with the traits that are fixed for a place.
func (fixed fixedGenes) asPlayed(genes genome.Genome, place int) genome.Genome {
	if fixed == nil {
		return genes
	}
	genes = slices.Clone(genes)
	for gene, value := range fixed[place] {
		genes[gene] = value
	}
	return genes
}

// playAs changes what is fixed, until its result is called.
func (c *crew) playAs(fixed fixedGenes) (restore func()) {
	c.fixed = fixed
	return func() { c.fixed = c.fixedGenes }
}

func (e *Experiment) peopleText(files *copies) string {
	var y yamlText
	if e.villagers != nil {
		y.line("its living adults play, and are generation 0", "village: %s", yamlString(files.add(e.villageFile.name, e.villageFile.data)))
	}
	for _, node := range []*document.Node{e.peopleNode, e.endingsNode} {
		if node == nil || len(node.Children) == 0 {
			continue
		}
		y.line("", "%s:", input.Fold(node.Key))
		for _, entry := range node.Children {
			y.line("", "  %s: %s", yamlString(entry.Key), flowText(entry, func(n *document.Node) string { return n.Text }))
		}
	}
	return y.String()
}

func (e *Experiment) hashPeople(inputs map[string]string) {
	if e.villagers != nil {
		inputs["village"] = hash(sameOnEverySystem(e.villageFile.data))
	}
	for _, node := range []*document.Node{e.peopleNode, e.endingsNode} {
		if node != nil && len(node.Children) > 0 {
			inputs[input.Fold(node.Key)] = hash(flowText(node, func(n *document.Node) string { return n.Text }))
		}
	}
}

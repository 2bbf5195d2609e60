package config

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
	"github.com/npc-emotion-lab/genie/internal/minds/social"
)

func (r *reader) readPeople(file *document.Node) {
	list, village := file.Get("people"), file.Get("village")
	given := cmp.Or(village, list)
	var err error
	switch {
	case given == nil:
		return
	case len(r.Arena.Spec.Jobs) == 0:
		err = given.KeyPlace.Errorf("the arena %s has no named people; the town has", r.Arena.Spec.Name)
	case village != nil && len(r.Entries(list)) > 0:
		err = village.KeyPlace.Errorf("an experiment has people or a village, not both")
	case len(r.Classes) > 1:
		err = given.KeyPlace.Errorf("named people are all of one class, but %d classes play", len(r.Classes))
	case village != nil:
		err = r.readVillage(village, file.Get("population"))
	default:
		r.peopleNode = list
		r.People, err = people.Read(list)
	}
	if r.OK(err) {
		r.placePeople()
	}
}

// readVillage makes the population as large as the village, unless the user has chosen its size.
func (r *reader) readVillage(node, population *document.Node) (err error) {
	if r.villageFile, err = r.storedFile(node, people.VillageFile); err != nil {
		return err
	}
	if r.People, err = people.FromVillage(r.villageFile.name, r.villageFile.data); err != nil {
		return err
	}
	if len(r.People) > MaxPopulation {
		return node.Place.Errorf("the village has %d living adults, past the limit of %d", len(r.People), MaxPopulation)
	}
	if population == nil || r.layerOf(population) == presetLayer {
		r.Population = len(r.People)
	}
	// Any genes besides the five factors are drawn, and do not depend on the experiment's seed.
	r.Villagers = r.Classes[0].Genes.Random(len(r.People), uint64(len(r.People)))
	return nil
}

func (r *reader) placePeople() {
	const steps = 1e6 // as many decimals as any other gene
	jobs, genes := arenas.Names(r.Arena.Spec.Jobs), r.Emotions.Names()
	homes, households := map[string]int{}, 0
	for slot, p := range r.People {
		resident := arenas.Resident{Job: 1 + input.Index(jobs, p.Job.Text), Household: households}
		if resident.Job == 0 && p.Job.Text != "" && r.Villagers == nil {
			r.OK(p.Job.Place.Errorf("%s", input.Unknown("job", p.Job.Text, jobs)))
		}
		if shared, exists := homes[p.Home]; exists && p.Home != "" {
			resident.Household = shared
		} else {
			homes[p.Home], households = households, households+1
		}
		for _, t := range p.Ties {
			resident.Ties = append(resident.Ties, arenas.Tie{To: arenas.NPC(t.To), Opinion: (t.Strength() + 1) / 2})
		}
		own := map[int]float64{}
		for _, trait := range p.Traits {
			if gene := input.Index(genes, trait.Text); gene >= 0 && !slices.Contains(r.pinned, genes[gene]) {
				own[gene] = math.Round((trait.Value+1)*steps/2) / steps
			}
		}
		r.households = append(r.households, resident)
		if r.Villagers == nil {
			r.FixedGenes = append(r.FixedGenes, own)
			continue
		}
		for gene, value := range own {
			r.Villagers[slot][gene] = value
		}
		r.People[slot].Traits = nil
	}
	confine(r.Villagers, r.Classes[0].Genes)
}

// buildCommunity joins the people and the endings to the social mind, if a class has one.
func (r *reader) buildCommunity(file *document.Node) {
	r.warnOfHeadCount(file)
	var design *social.Design
	var source sourceFile
	r.endingsNode = file.Get("endings")
	for _, c := range r.Classes {
		own, isSocial := c.Design.(*social.Design)
		if isSocial && design != nil && !bytes.Equal(source.data, c.mindFile.data) {
			r.OK(placeOf(file.Get("classes")).Errorf("social minds act on each other, so they share one file, but there are two: %s and %s", source.name, c.mindFile.name))
		} else if isSocial {
			design, source = own, c.mindFile
		}
	}
	switch {
	case design == nil:
		r.checkWithoutSociety()
	case len(r.Stage.Roster) > social.MaxMembers:
		r.OK(r.likelyCause(file).Errorf("%d NPCs are past the limit of %d for a social mind", len(r.Stage.Roster), social.MaxMembers))
	default:
		if r.Rules["detail.radius"] > 0 {
			r.warn(placeOf(file.Get("rules")), "beyond detail.radius nobody meets, so social minds can do little there")
		}
		if community, err := design.NewCommunity(r.People, r.endingsNode); r.OK(err) {
			r.Community, r.warnings = community, append(r.warnings, community.Warnings()...)
		}
	}
}

func (r *reader) warnOfHeadCount(file *document.Node) {
	for _, rule := range r.Arena.Spec.Rules {
		if count := r.ruleValue(rule); rule.Name == "villagers" && len(r.People) > 0 && count != rule.Default {
			r.warn(placeOf(file.Get("rules")), "the %d people play, not the %v of rules.villagers", len(r.People), count)
		}
	}
}

// checkPersonKnown keeps a misspelt name in an override or a sweep from adding a person.
func checkPersonKnown(file *document.Node, override document.Override) error {
	if len(override.Path) < 3 || input.Fold(override.Path[0]) != "people" || file.Get("people").Get(override.Path[1]) != nil {
		return nil
	}
	var keys []string
	if list := file.Get("people"); list != nil {
		for _, entry := range list.Children {
			keys = append(keys, entry.Key)
		}
	}
	return override.Value.Place.Errorf("%s (to add one, give the whole entry, as in people.%s={})", input.Unknown("person", override.Path[1], keys), override.Path[1])
}

func (r *reader) checkWithoutSociety() {
	if len(r.Entries(r.endingsNode)) > 0 {
		r.OK(r.endingsNode.KeyPlace.Errorf("endings need a social mind; set classes.%s.mind to social", r.Classes[0].Name))
	}
	for _, p := range r.People {
		for _, trait := range p.Traits {
			if input.Index(r.Emotions.Names(), trait.Text) < 0 {
				r.OK(trait.Place.Errorf("%s", input.Unknown("trait", trait.Text, r.Emotions.Names())))
			}
		}
	}
	if r.peopleNode != nil && len(r.People) > 0 {
		r.warn(r.peopleNode.KeyPlace, "only a social mind reads roles, groups, memories and emotions; this one gets jobs, homes, traits and the strengths of ties")
	}
}

package experiments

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
	case len(r.arena.Spec.Jobs) == 0:
		err = given.KeyPlace.Errorf("the arena %s has no named people; the town has", r.arena.Spec.Name)
	case village != nil && len(r.Entries(list)) > 0:
		err = village.KeyPlace.Errorf("an experiment has people or a village, not both")
	case len(r.classes) > 1:
		err = given.KeyPlace.Errorf("named people are all of one class, but %d classes play", len(r.classes))
	case village != nil:
		err = r.readVillage(village, file.Get("population"))
	default:
		r.peopleNode = list
		r.people, err = people.Read(list)
	}
	if r.OK(err) {
		r.settlePeople()
	}
}

// readVillage makes the population as large as the village, unless the user has chosen its size.
func (r *reader) readVillage(node, population *document.Node) (err error) {
	if r.villageFile, err = r.storedFile(node, people.VillageFile); err != nil {
		return err
	}
	if r.people, err = people.FromVillage(r.villageFile.name, r.villageFile.data); err != nil {
		return err
	}
	if len(r.people) > maxPopulation {
		return node.Place.Errorf("the village has %d living adults, past the limit of %d", len(r.people), maxPopulation)
	}
	if population == nil || r.layerOf(population) == presetLayer {
		r.population = len(r.people)
	}
	// Any genes besides the five factors are drawn, and do not depend on the experiment's seed.
	r.villagers = r.classes[0].genes.Random(len(r.people), uint64(len(r.people)))
	return nil
}

func (r *reader) settlePeople() {
	const steps = 1e6 // as many decimals as any other gene
	jobs, genes, homes := arenas.Names(r.arena.Spec.Jobs), r.emotions.Names(), map[string]int{}
	households := 0
	for place, p := range r.people {
		resident := arenas.Resident{Job: 1 + input.Index(jobs, p.Job.Text), Household: households}
		if resident.Job == 0 && p.Job.Text != "" && r.villagers == nil {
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
		if r.residents = append(r.residents, resident); r.villagers == nil {
			r.fixedGenes = append(r.fixedGenes, own)
			continue
		}
		for gene, value := range own {
			r.villagers[place][gene] = value
		}
		r.people[place].Traits = nil
	}
	confine(r.villagers, r.classes[0].genes)
}

// gatherSociety joins the people and the endings to the social mind, if a class has one.
func (r *reader) gatherSociety(file *document.Node) {
	r.warnOfHeadCount(file)
	var design *social.Design
	var source sourceFile
	r.endingsNode = file.Get("endings")
	for _, c := range r.classes {
		own, isSocial := c.design.(*social.Design)
		if isSocial && design != nil && !bytes.Equal(source.data, c.mindFile.data) {
			r.OK(placeOf(file.Get("classes")).Errorf("social minds act on each other, so they share one file, but there are two: %s and %s", source.name, c.mindFile.name))
		} else if isSocial {
			design, source = own, c.mindFile
		}
	}
	switch {
	case design == nil:
		r.checkWithoutSociety()
	case len(r.stage.Roster) > social.MostMembers:
		r.OK(r.blame(file).Errorf("%d NPCs are past the limit of %d for a social mind", len(r.stage.Roster), social.MostMembers))
	default:
		if r.rules["detail.radius"] > 0 {
			r.warn(placeOf(file.Get("rules")), "beyond detail.radius nobody meets, so social minds can do little there")
		}
		if community, err := design.Gather(r.people, r.endingsNode); r.OK(err) {
			r.community, r.warnings = community, append(r.warnings, community.Warnings()...)
		}
	}
}

func (r *reader) warnOfHeadCount(file *document.Node) {
	for _, rule := range r.arena.Spec.Rules {
		if count := r.ruleValue(rule); rule.Name == "villagers" && len(r.people) > 0 && count != rule.Default {
			r.warn(placeOf(file.Get("rules")), "the %d people play, not the %v of rules.villagers", len(r.people), count)
		}
	}
}

// checkPersonKnown keeps a slip in an override or a sweep from adding someone.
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
		r.OK(r.endingsNode.KeyPlace.Errorf("endings need a social mind; set classes.%s.mind to social", r.classes[0].Name))
	}
	for _, p := range r.people {
		for _, trait := range p.Traits {
			if input.Index(r.emotions.Names(), trait.Text) < 0 {
				r.OK(trait.Place.Errorf("%s", input.Unknown("trait", trait.Text, r.emotions.Names())))
			}
		}
	}
	if r.peopleNode != nil && len(r.people) > 0 {
		r.warn(r.peopleNode.KeyPlace, "only a social mind reads roles, groups, memories and emotions; this one gets jobs, homes, traits and the strengths of ties")
	}
}

package village

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// letterPairs are the four axes of a Myers-Briggs type.
var letterPairs = [...][]string{{"E", "I"}, {"S", "N"}, {"T", "F"}, {"J", "P"}}

func (s *simulation) conceive() {
	for _, p := range s.living {
		// The birth is next year, when she is a year older.
		if p.Sex == Female && p.spouse != nil && p.Age < s.oldestMother &&
			max(len(p.Children), len(p.spouse.Children)) < s.maxChildren && s.rng.Chance(s.conception) {
			p.expecting = p.spouse
		}
	}
}

func (s *simulation) giveBirth() {
	for _, mother := range s.living {
		if mother.expecting == nil {
			continue
		}
		baby := s.addBaby(mother, mother.expecting)
		mother.expecting = nil
		if s.rng.Chance(s.motherDies) {
			s.die(mother, childbirth)
			if s.rng.Chance(s.babyDiesToo) {
				s.die(baby, stillbirth)
			}
		}
	}
}

func (s *simulation) addBaby(mother, father *resident) *resident {
	baby := &resident{mother: mother, father: father, Villager: Villager{
		Sex: s.drawSex(), Surname: father.Surname, Mother: mother.ID, Father: father.ID, Generation: max(mother.Generation, father.Generation) + 1,
	}}
	for i := range letterPairs {
		baby.MBTI += random.Pick(&s.rng, []*resident{mother, father}).MBTI[i : i+1]
	}
	s.nameBaby(baby)
	s.add(baby)
	mother.Children, father.Children = append(mother.Children, baby.ID), append(father.Children, baby.ID)
	s.now.Births++
	return baby
}

func (s *simulation) drawSex() string { return random.Pick(&s.rng, []string{Female, Male}) }

func (r *Rates) forenames(sex string) []string {
	if sex == Female {
		return r.female
	}
	return r.male
}

func (s *simulation) nameBaby(baby *resident) {
	isSiblings := func(name string) bool {
		hasName := func(id int) bool { return s.byID(id).Forename == name }
		return slices.ContainsFunc(baby.mother.Children, hasName) || slices.ContainsFunc(baby.father.Children, hasName)
	}
	if s.rng.Chance(s.ancestorName) {
		// Flynn's choice is first. The others serve where it is unknown or taken.
		namesakes := []*resident{baby.father.father, baby.mother.father, baby.father}
		if baby.Sex == Female {
			namesakes = []*resident{baby.mother.mother, baby.father.mother, baby.mother}
		}
		for _, namesake := range namesakes {
			if namesake != nil && !isSiblings(namesake.Forename) {
				baby.Forename, baby.NamedAfter = namesake.Forename, namesake.ID
				return
			}
		}
	}
	// A short list may hold no name that is new to the family.
	const tries = 10
	for range tries {
		name := random.Pick(&s.rng, s.forenames(baby.Sex))
		if !isSiblings(name) && !baby.anyInLineage(2, func(p *resident) bool { return p.Forename == name }) {
			baby.Forename = name
			return
		}
	}
	baby.Forename = random.Pick(&s.rng, s.forenames(baby.Sex))
}

package village

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

var letterPairs = [...][]string{{"E", "I"}, {"S", "N"}, {"T", "F"}, {"J", "P"}}

func (s *simulation) conceive() {
	for _, p := range s.living {
		// The birth is next year, when she is a year older.
		if p.Sex == Female && p.spouse != nil && p.Age < s.oldestMother &&
			max(len(p.Children), len(p.spouse.Children)) < s.mostChildren && s.dice.Chance(s.conception) {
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
		if s.dice.Chance(s.motherDies) {
			s.die(mother, childbirth)
			if s.dice.Chance(s.babyDiesToo) {
				s.die(baby, stillbirth)
			}
		}
	}
}

func (s *simulation) addBaby(mother, father *life) *life {
	baby := &life{mother: mother, father: father, Villager: Villager{
		Sex: s.drawSex(), Surname: father.Surname, Mother: mother.ID, Father: father.ID, Generation: max(mother.Generation, father.Generation) + 1,
	}}
	for i := range letterPairs {
		baby.MBTI += random.Pick(&s.dice, []*life{mother, father}).MBTI[i : i+1]
	}
	s.christen(baby)
	s.add(baby)
	mother.Children, father.Children = append(mother.Children, baby.ID), append(father.Children, baby.ID)
	s.now.Births++
	return baby
}

func (s *simulation) drawSex() string { return random.Pick(&s.dice, []string{Female, Male}) }

func (r *Rates) forenames(sex string) []string {
	if sex == Female {
		return r.female
	}
	return r.male
}

func (s *simulation) christen(baby *life) {
	isSiblings := func(name string) bool {
		hasName := func(id int) bool { return s.life(id).Forename == name }
		return slices.ContainsFunc(baby.mother.Children, hasName) || slices.ContainsFunc(baby.father.Children, hasName)
	}
	if s.dice.Chance(s.ancestorName) {
		// Flynn's choice is first. The others serve where it is unknown or taken.
		namesakes := []*life{baby.father.father, baby.mother.father, baby.father}
		if baby.Sex == Female {
			namesakes = []*life{baby.mother.mother, baby.father.mother, baby.mother}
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
		name := random.Pick(&s.dice, s.forenames(baby.Sex))
		if !isSiblings(name) && !baby.inLine(2, func(p *life) bool { return p.Forename == name }) {
			baby.Forename = name
			return
		}
	}
	baby.Forename = random.Pick(&s.dice, s.forenames(baby.Sex))
}

package village

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// introductions bounds a year's search, so that a village's cost is linear in its size.
const introductions = 8

func (m meeting) allows(a, b *life) bool {
	return a != b && min(a.Age, b.Age) >= m.age && max(a.Age-b.Age, b.Age-a.Age) <= m.ageGap
}

func (s *simulation) befriend() {
	for _, p := range s.living {
		if !s.dice.Chance(s.friends.chance) || !s.hasRoomForAFriend(p) {
			continue
		}
		for range introductions {
			other := random.Pick(&s.dice, s.living)
			if !s.friends.allows(p, other) || !s.hasRoomForAFriend(other) || other == p.spouse || areKin(p, other, 1) ||
				slices.ContainsFunc(p.Friends, func(b Bond) bool { return b.With == other.ID }) {
				continue
			}
			if s.dice.Intn(len(letterPairs)+1) <= sharedLetters(p, other) {
				p.Friends = append(p.Friends, Bond{With: other.ID, From: s.now.Year})
				other.Friends = append(other.Friends, Bond{With: p.ID, From: s.now.Year})
			}
			break
		}
	}
}

func (s *simulation) hasRoomForAFriend(p *life) bool {
	living := 0
	for _, b := range p.Friends {
		if b.Until == 0 {
			living++
		}
	}
	return living < s.mostFriends
}

func sharedLetters(a, b *life) (shared int) {
	for i := range letterPairs {
		if a.MBTI[i] == b.MBTI[i] {
			shared++
		}
	}
	return shared
}

// isFree holds the widowed back for the year of the death, and until any child is born.
func (s *simulation) isFree(p *life) bool {
	return p.spouse == nil && p.expecting == nil && p.Alive() && p.Age >= s.marriage.age &&
		(len(p.Marriages) == 0 || p.Marriages[len(p.Marriages)-1].Until < s.now.Year)
}

func (s *simulation) marry() {
	var men, women []*life
	for _, p := range s.living {
		switch {
		case !s.isFree(p):
		case p.Sex == Male:
			men = append(men, p)
		case s.dice.Chance(s.marriage.chance):
			women = append(women, p)
		}
	}
	if len(men) == 0 {
		return
	}
	for _, bride := range women {
		if groom := s.findGroom(bride, men); groom != nil {
			bride.spouse, groom.spouse = groom, bride
			bride.Marriages = append(bride.Marriages, Bond{With: groom.ID, From: s.now.Year})
			groom.Marriages = append(groom.Marriages, Bond{With: bride.ID, From: s.now.Year})
		}
	}
}

func (s *simulation) findGroom(bride *life, men []*life) *life {
	for _, friend := range bride.Friends {
		if man := s.life(friend.With); s.mayMarry(bride, man) {
			return man
		}
	}
	for range introductions {
		if man := random.Pick(&s.dice, men); s.mayMarry(bride, man) {
			return man
		}
	}
	return nil
}

func (s *simulation) mayMarry(bride, man *life) bool {
	return man.Sex == Male && s.isFree(man) && s.marriage.allows(bride, man) && !areKin(bride, man, s.kinGenerations) &&
		!isStepParent(bride, man) && !isStepParent(man, bride)
}

func isStepParent(p, child *life) bool {
	return slices.ContainsFunc(p.Marriages, func(b Bond) bool { return b.With == child.Mother || b.With == child.Father })
}

// areKin reports whether two villagers' lines meet within some generations of each.
func areKin(a, b *life, generations int) bool {
	return a.inLine(generations, func(ancestor *life) bool {
		return b.inLine(generations, func(other *life) bool { return other == ancestor })
	})
}

// inLine reports whether the villager or a recent ancestor matches.
func (p *life) inLine(generations int, matches func(*life) bool) bool {
	return p != nil && (matches(p) || generations > 0 && (p.mother.inLine(generations-1, matches) || p.father.inLine(generations-1, matches)))
}

func bondIDs(bonds []Bond) []int {
	ids := make([]int, len(bonds))
	for i, b := range bonds {
		ids[i] = b.With
	}
	return ids
}

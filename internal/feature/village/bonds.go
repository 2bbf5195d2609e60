package village

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// maxCandidates limits how many people a villager tries in a year as a friend or a spouse,
// so that a village's cost is linear in its size.
const maxCandidates = 8

func (m bondRule) allows(a, b *resident) bool {
	return a != b && min(a.Age, b.Age) >= m.age && max(a.Age-b.Age, b.Age-a.Age) <= m.ageGap
}

func (s *simulation) befriend() {
	for _, p := range s.living {
		if !s.rng.Chance(s.friends.chance) || !s.hasRoomForAFriend(p) {
			continue
		}
		for range maxCandidates {
			other := random.Pick(&s.rng, s.living)
			if !s.friends.allows(p, other) || !s.hasRoomForAFriend(other) || other == p.spouse || areKin(p, other, 1) ||
				slices.ContainsFunc(p.Friends, func(b Bond) bool { return b.With == other.ID }) {
				continue
			}
			if s.rng.Intn(len(letterPairs)+1) <= sharedLetters(p, other) {
				p.Friends = append(p.Friends, Bond{With: other.ID, From: s.now.Year})
				other.Friends = append(other.Friends, Bond{With: p.ID, From: s.now.Year})
			}
			break
		}
	}
}

func (s *simulation) hasRoomForAFriend(p *resident) bool {
	living := 0
	for _, b := range p.Friends {
		if b.Until == 0 {
			living++
		}
	}
	return living < s.maxFriends
}

func sharedLetters(a, b *resident) (shared int) {
	for i := range letterPairs {
		if a.MBTI[i] == b.MBTI[i] {
			shared++
		}
	}
	return shared
}

// isFree reports whether someone may marry. The widowed wait until the year after the death,
// and until any child is born.
func (s *simulation) isFree(p *resident) bool {
	return p.spouse == nil && p.expecting == nil && p.Alive() && p.Age >= s.marriage.age &&
		(len(p.Marriages) == 0 || p.Marriages[len(p.Marriages)-1].Until < s.now.Year)
}

func (s *simulation) marry() {
	var men, women []*resident
	for _, p := range s.living {
		switch {
		case !s.isFree(p):
		case p.Sex == Male:
			men = append(men, p)
		case s.rng.Chance(s.marriage.chance):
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

func (s *simulation) findGroom(bride *resident, men []*resident) *resident {
	for _, friend := range bride.Friends {
		if man := s.byID(friend.With); s.mayMarry(bride, man) {
			return man
		}
	}
	for range maxCandidates {
		if man := random.Pick(&s.rng, men); s.mayMarry(bride, man) {
			return man
		}
	}
	return nil
}

func (s *simulation) mayMarry(bride, man *resident) bool {
	return man.Sex == Male && s.isFree(man) && s.marriage.allows(bride, man) && !areKin(bride, man, s.kinGenerations) &&
		!isStepParent(bride, man) && !isStepParent(man, bride)
}

func isStepParent(p, child *resident) bool {
	return slices.ContainsFunc(p.Marriages, func(b Bond) bool { return b.With == child.Mother || b.With == child.Father })
}

// areKin reports whether two villagers share an ancestor, or one descends from the other,
// within that many generations.
func areKin(a, b *resident, generations int) bool {
	return a.anyInLineage(generations, func(ancestor *resident) bool {
		return b.anyInLineage(generations, func(other *resident) bool { return other == ancestor })
	})
}

// anyInLineage reports whether the villager or a recent ancestor matches.
func (p *resident) anyInLineage(generations int, matches func(*resident) bool) bool {
	return p != nil && (matches(p) || generations > 0 && (p.mother.anyInLineage(generations-1, matches) || p.father.anyInLineage(generations-1, matches)))
}

func bondIDs(bonds []Bond) []int {
	ids := make([]int, len(bonds))
	for i, b := range bonds {
		ids[i] = b.With
	}
	return ids
}

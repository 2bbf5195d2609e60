package village

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// The kinds of wound, from the least to the worst.
const (
	scar = iota
	burn
	cripple
	sever
)

var (
	woundKinds = [...]string{"scar", "burn", "cripple", "sever"}
	bodyParts  = []string{"head", "torso", "left arm", "right arm", "left leg", "right leg"}
)

type woundChances [len(woundKinds)]float64

// maybeWound gives at most one wound, by one draw against the cumulative chances, the worst
// kind first.
func (s *simulation) maybeWound(p *resident, chances woundChances, factor float64, cause string) {
	draw, chance := s.rng.Float(), 0.0
	for kind := sever; kind >= scar; kind-- {
		chance += float64(factor * chances[kind])
		if draw < chance {
			s.wound(p, kind, cause)
			return
		}
	}
}

func (s *simulation) wound(p *resident, kind int, cause string) {
	if p.Age < s.workingAge {
		kind = min(kind, cripple) // Flynn's children lose no limbs
	}
	part := random.Pick(&s.rng, bodyParts)
	if slices.ContainsFunc(p.Wounds, func(w Wound) bool { return w.Part == part && w.Kind == woundKinds[sever] }) {
		return
	}
	p.Wounds = append(p.Wounds, Wound{s.now.Year, woundKinds[kind], part, cause})
	p.frailty += s.frailty[kind]
	if part == "head" && kind >= cripple || part == "torso" && kind == sever {
		s.die(p, cause)
	}
}

// nameCalamity takes a name that is still free, so that dialogue does not give one calamity two years.
func (s *simulation) nameCalamity(names []string) string {
	first := s.rng.Intn(len(names))
	for _, name := range slices.Concat(names[first:], names[:first]) {
		if !slices.ContainsFunc(s.village.Calamities, func(c Calamity) bool { return c.Name == name }) {
			return name
		}
	}
	return names[first]
}

func (s *simulation) sufferCalamities() {
	for _, h := range s.hazards {
		if !s.rng.Chance(h.chance) {
			continue
		}
		name, deaths := s.nameCalamity(h.names), s.now.Deaths
		for _, p := range s.living {
			exposure := 1.0
			if slices.Contains(h.worstFor, p.job) {
				exposure = h.factor
			}
			switch {
			case !p.Alive():
			case s.rng.Chance(h.kills * exposure):
				s.die(p, h.kind)
			default:
				s.maybeWound(p, h.wounds, exposure, h.kind)
			}
		}
		s.village.Calamities = append(s.village.Calamities, Calamity{s.now.Year, h.kind, name, s.now.Deaths - deaths})
	}
}

func (s *simulation) dieNaturally() {
	for _, p := range s.living {
		if s.deathFrom+s.rng.Intn(s.deathSpan) < p.Age+p.frailty/2 {
			s.die(p, naturalCauses)
		}
	}
}

func (s *simulation) die(p *resident, cause string) {
	p.DeathYear, p.DeathCause = s.now.Year, cause
	s.now.Deaths++
	if p.spouse != nil {
		s.endBonds(p.Marriages, p.spouse.ID)
		s.endBonds(p.spouse.Marriages, p.ID)
		p.spouse.spouse, p.spouse = nil, nil
	}
	for _, friend := range p.Friends {
		s.endBonds(p.Friends, friend.With)
		s.endBonds(s.byID(friend.With).Friends, p.ID)
	}
}

func (s *simulation) endBonds(bonds []Bond, with int) {
	for i, b := range bonds {
		if b.With == with && b.Until == 0 {
			bonds[i].Until = s.now.Year
		}
	}
}

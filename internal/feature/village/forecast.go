package village

import (
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A forecast runs a few pilots: small weighted samples of the village, simulated to its last year.
// Each choice below errs toward letting a village go on, since the limit itself is still checked.
const (
	pilots       = 5
	pilotSize    = 500           // living villagers, at most
	pilotMargin  = 1.5           // every pilot must add this many times the lives that there is room for
	forecastFrom = 4 * pilotSize // a smaller village is cheap, and its own luck matters too much
)

// foreseeLimit reports whether the village will plainly pass MaxVillagers before its last year.
// It looks again whenever the lives have doubled, and never changes the village's history.
func (s *simulation) foreseeLimit(o Options) bool {
	// With Until, good luck may end the history early and bad luck prolong it, so no side is safe to err on.
	if o.Until != 0 {
		return false
	}
	// Halving needs deaths, and there can be none in the year of the founding.
	if s.now.Year == s.firstYear || len(s.living) < forecastFrom || len(s.everyone) < 2*s.livesAtForecast {
		return false
	}
	s.livesAtForecast = len(s.everyone)
	room := float64(MaxVillagers - len(s.everyone))
	for i := range pilots {
		rng := random.New(s.village.Seed, forecastStream, uint64(s.now.Year), uint64(i))
		pilot := s.fork(rng.Uint64())
		if !pilot.addsLives(pilotMargin*room, s.firstYear+o.Years, &rng) {
			return false
		}
	}
	return true
}

// fork returns a copy that has a future of its own.
func (s *simulation) fork(seed uint64) *simulation {
	rates := *s.Rates
	rates.hazards = slices.Clone(rates.hazards)
	f := &simulation{Rates: &rates, village: &Village{Seed: seed}, now: s.now, everyone: slices.Clone(s.everyone)}
	for _, p := range s.living { // the dead are shared, since nothing changes them
		twin := *p
		twin.Marriages, twin.Friends = slices.Clone(p.Marriages), slices.Clone(p.Friends)
		twin.Children, twin.Wounds = slices.Clone(p.Children), slices.Clone(p.Wounds)
		f.everyone[p.ID-1], f.living = &twin, append(f.living, &twin)
	}
	for _, p := range f.living {
		if p.expecting != nil && !p.expecting.Alive() { // except that a dead father gains his child
			father := *p.expecting
			father.Children = slices.Clone(father.Children)
			f.everyone[father.ID-1] = &father
		}
		for _, relative := range []**resident{&p.mother, &p.father, &p.spouse, &p.expecting} {
			if *relative != nil {
				*relative = f.byID((*relative).ID)
			}
		}
	}
	return f
}

// addsLives runs a pilot until it stands for more than that many new lives, and reports whether it does so by the last year.
func (s *simulation) addsLives(wanted float64, lastYear int, rng *random.Stream) bool {
	hazards, struck := slices.Clone(s.hazards), make([]float64, len(s.hazards))
	weight, lives := 1.0, 0.0
	for year := 1.0; s.now.Year < lastYear && len(s.living) > 0 && lives <= wanted; year++ {
		for len(s.living) > pilotSize {
			s.halve(rng)
			weight *= 2
		}
		// A calamity strikes everyone at once, so its luck does not average out in a large village. A pilot
		// suffers each kind at once, and then stays three standard deviations above the expected count.
		for i, h := range hazards {
			expected := float64(h.chance * year)
			s.hazards[i].chance = 0
			if h.chance > 0 && struck[i] < 1+expected+float64(3*math.Sqrt(expected)) {
				s.hazards[i].chance = 1
				struck[i]++
			}
		}
		s.passYear()
		lives += float64(weight * float64(s.now.Births+s.now.Arrivals))
	}
	return lives > wanted
}

// halve removes each couple, and each single villager, with a chance of one half.
func (s *simulation) halve(rng *random.Stream) {
	for _, p := range s.living {
		spouse := p.spouse
		if !p.Alive() || spouse != nil && spouse.ID < p.ID || rng.Chance(0.5) {
			continue
		}
		s.die(p, naturalCauses)
		if spouse != nil {
			s.die(spouse, naturalCauses)
		}
	}
	s.living = slices.DeleteFunc(s.living, func(p *resident) bool { return !p.Alive() })
}

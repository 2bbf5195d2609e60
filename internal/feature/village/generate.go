package village

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// Limits, which keep village.json small enough to read back.
const (
	MaxFounders  = 20_000
	MaxYears     = 1000
	MaxVillagers = 150_000 // the dead included
)

// Options say which village to make from some rates.
type Options struct {
	Founders, Years int
	Seed            uint64
	Until           int // if not 0, stop in the year that ends with this many alive
	LivingOnly      bool
}

func (o Options) check() error {
	switch {
	case o.Founders < 1 || o.Founders > MaxFounders:
		return input.Errorf("--founders must be from 1 to %d, not %d", MaxFounders, o.Founders)
	case o.Years < 0 || o.Years > MaxYears:
		return input.Errorf("--years must be from 0 to %d, not %d", MaxYears, o.Years)
	case o.Until != 0 && (o.Until <= o.Founders || o.Until > MaxVillagers):
		return input.Errorf("--until must be above the %d founders and at most %d, not %d", o.Founders, MaxVillagers, o.Until)
	}
	return nil
}

// A resident is a villager with what only the simulation needs.
type resident struct {
	Villager
	mother, father, spouse *resident
	expecting              *resident // the father of the child that she carries
	job                    *job
	riskFactor             float64 // how the Myers-Briggs letters scale the job's risk
	frailty                int
}

type simulation struct {
	*Rates
	village  *Village
	everyone []*resident // by id, from 1
	living   []*resident // at the start of the step; some may have died since
	now      Census
	rng      random.Stream

	livesAtForecast int // how many had lived at the latest one
}

// The purposes of random streams.
const (
	foundingStream = iota
	yearStream
	dialogueStream
	forecastStream
)

// Generate simulates a village's history, year by year.
func Generate(ctx context.Context, rates *Rates, o Options) (*Village, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	v := &Village{Format: people.VillageFormat, Name: rates.name, Seed: o.Seed, Founders: o.Founders, FirstYear: rates.firstYear, LivingOnly: o.LivingOnly}
	s := &simulation{Rates: rates, village: v, now: Census{Year: rates.firstYear}}
	s.addFounders()
	for v.Ended = s.endReason(o); v.Ended == ""; v.Ended = s.endReason(o) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if s.foreseeLimit(o) {
			return nil, tooManyLives("would live within", o.Years)
		}
		s.passYear()
		if len(s.everyone) > MaxVillagers {
			return nil, tooManyLives("have lived after", s.now.Year-v.FirstYear)
		}
	}
	v.LastYear = s.now.Year
	for _, p := range s.everyone {
		s.setPartner(p)
		v.Villagers = append(v.Villagers, &p.Villager)
	}
	v.everyone = v.Villagers
	for _, p := range v.Villagers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v.fillDialogue(p)
	}
	if o.LivingOnly {
		v.leaveOutTheDead()
	}
	return v, nil
}

func tooManyLives(when string, years int) error {
	return input.Errorf("more than %d villagers %s %d years; ask for fewer --years or --founders, or stop at a size with --until", MaxVillagers, when, years)
}

func (s *simulation) endReason(o Options) string {
	switch {
	case len(s.living) == 0:
		return diedOut
	case o.Until > 0 && len(s.living) >= o.Until:
		return ReachedSize
	case s.now.Year == s.firstYear+o.Years:
		return ranItsYears
	}
	return ""
}

// addFounders gives each founder a random stream of its own, so that asking for more
// founders keeps the first ones.
func (s *simulation) addFounders() {
	for i := range s.village.Founders {
		s.rng = random.New(s.village.Seed, foundingStream, uint64(i))
		s.addOutsider([]string{Female, Male}[i%2], s.founderAge)
	}
	s.giveJobs()
	s.takeCensus()
}

func (s *simulation) passYear() {
	s.now = Census{Year: s.now.Year + 1}
	for _, p := range s.living {
		p.Age++
	}
	// As in Flynn's year, natural death comes after all that can add to frailty.
	// Jobs come last, so that every year ends with its share of farmers.
	steps := []func(){s.giveBirth, s.addNewcomers, s.work, s.sufferCalamities, s.befriend, s.marry, s.conceive, s.dieNaturally, s.giveJobs}
	for i, step := range steps {
		s.rng = random.New(s.village.Seed, yearStream, uint64(s.village.Founders), uint64(s.now.Year-s.firstYear), uint64(i))
		deaths := s.now.Deaths
		step()
		if s.now.Deaths > deaths {
			s.living = slices.DeleteFunc(s.living, func(p *resident) bool { return !p.Alive() })
		}
	}
	s.takeCensus()
}

func (s *simulation) takeCensus() {
	s.now.Living = len(s.living)
	s.village.Census = append(s.village.Census, s.now)
}

func (s *simulation) byID(id int) *resident { return s.everyone[id-1] }

func (s *simulation) add(p *resident) {
	p.ID, p.BirthYear = len(s.everyone)+1, s.now.Year-p.Age
	s.employ(p, s.child)
	s.everyone, s.living = append(s.everyone, p), append(s.living, p)
}

func (s *simulation) addOutsider(sex string, age int) *resident {
	p := &resident{Villager: Villager{Sex: sex, Age: age, Generation: 1}}
	p.Forename, p.Surname = random.Pick(&s.rng, s.forenames(sex)), random.Pick(&s.rng, s.surnames)
	for _, pair := range letterPairs {
		p.MBTI += random.Pick(&s.rng, pair)
	}
	s.add(p)
	return p
}

func (s *simulation) addNewcomers() {
	for range len(s.living) {
		if s.rng.Chance(s.newcomers) {
			p := s.addOutsider(s.drawSex(), s.youngestNewcomer+s.rng.Intn(s.oldestNewcomer-s.youngestNewcomer+1))
			p.Origin, p.ArrivalYear = random.Pick(&s.rng, s.towns), s.now.Year
			s.now.Arrivals++
		}
	}
}

// setPartner records the last spouse as the partner, unless that spouse married again.
func (s *simulation) setPartner(p *resident) {
	if len(p.Marriages) > 0 {
		last := s.byID(p.Marriages[len(p.Marriages)-1].With)
		if last.Marriages[len(last.Marriages)-1].With == p.ID {
			p.Partner = last.ID
		}
	}
}

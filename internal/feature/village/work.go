package village

import (
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// giveJobs employs those who are old enough, and keeps up the share of farmers.
func (s *simulation) giveJobs() {
	workers, farmers := 0, 0
	var starters, others []*resident
	for _, p := range s.living {
		switch {
		case p.Age < s.workingAge:
			continue
		case p.job == s.child:
			starters = append(starters, p)
		case p.job == s.farmer:
			farmers++
		default:
			others = append(others, p)
		}
		workers++
	}
	tooFew := func() bool { return float64(farmers)/float64(workers) < s.farmerShare }
	random.Shuffle(&s.rng, starters)
	for _, p := range starters {
		choice := s.farmer
		if !tooFew() {
			choice = s.drawJob(p.Sex)
		}
		s.employ(p, choice)
		if choice == s.farmer {
			farmers++
		}
	}
	for ; len(others) > 0 && tooFew(); farmers++ {
		i := s.rng.Intn(len(others))
		others[i].FormerJob = others[i].Job
		s.employ(others[i], s.farmer)
		others[i], others = others[len(others)-1], others[:len(others)-1]
	}
}

// drawJob draws by weight among the jobs that are open to a sex (reservoir sampling).
func (s *simulation) drawJob(sex string) *job {
	choice, total := s.farmer, 0
	for _, j := range s.jobs {
		if j.weight > 0 && (j.sex == "" || j.sex == sex) {
			total += j.weight
			if s.rng.Intn(total) < j.weight {
				choice = j
			}
		}
	}
	return choice
}

func (s *simulation) employ(p *resident, j *job) {
	p.job, p.Job = j, j.name
	p.riskFactor = 1
	for _, letter := range p.MBTI {
		if strings.ContainsRune(j.safer, letter) {
			p.riskFactor /= s.letterFactor
		}
		if strings.ContainsRune(j.riskier, letter) {
			p.riskFactor *= s.letterFactor
		}
	}
}

func (s *simulation) work() {
	for _, p := range s.living {
		s.maybeWound(p, p.job.wounds, p.riskFactor*(1+float64(s.riskPerFrailty*float64(p.frailty))), accident)
	}
}

package balance

import (
	"context"
	"maps"
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// Each stage has seeds of its own.
const (
	forSearch uint64 = iota
	forVerdict
	forScreen
	forJoint
	forCliffs
)

// A session plays samples, and counts their episodes.
type session struct {
	*Plan
	ctx       context.Context
	evaluator *eval.Evaluator
	played    int

	// Only the latest variant is kept, since each holds megabytes of path tables.
	latest  *sample
	variant *config.Experiment
}

// values are changed rules, by name.
type values = map[string]float64

func with(changes values, r *rule, value float64) values {
	changed := values{}
	maps.Copy(changed, changes)
	changed[r.Name] = value
	if value == r.Default {
		delete(changed, r.Name)
	}
	return changed
}

// A sample is the episodes played so far under some rules. Those with the same
// seeds meet the same episodes in the same order (common random numbers).
type sample struct {
	changes   values
	seeds     eval.SeedSequence
	sampler   *eval.Sampler
	won       []bool
	wins      int
	isRefused bool // the arena does not take these rules
}

func (s *session) newSample(changes values, use eval.Use, stage ...uint64) *sample {
	seed := random.Derive(random.Derive(s.experiment.Seed, config.ForBalance), stage...)
	return &sample{changes: changes, seeds: eval.SeedSequence{Seed: seed, Use: use}}
}

func (m *sample) episodes() int { return len(m.won) }

func (m *sample) rate() float64 { return float64(m.wins) / float64(max(1, m.episodes())) }

// smoothed is the rate with one win and one loss added, so that it is never 0 or 1.
func (m *sample) smoothed() float64 { return float64(m.wins+1) / float64(m.episodes()+2) }

func (m *sample) variance() float64 {
	return m.smoothed() * (1 - m.smoothed()) / float64(max(1, m.episodes()))
}

func (m *sample) standardError() float64 { return math.Sqrt(m.variance()) }

func (m *sample) figure() Figure {
	return Figure{WinRate: m.rate(), Interval: stats.Wilson(m.wins, m.episodes()), Episodes: m.episodes()}
}

// prepare returns a sample's variant, or nil if the arena refuses it.
func (s *session) prepare(m *sample) *config.Experiment {
	if s.latest != m {
		s.latest = m
		s.variant, _ = s.experiment.With(config.Change{Rules: m.changes}) // a refusal only bounds the search
		m.isRefused = s.variant == nil
	}
	return s.variant
}

func (s *session) accepts(changes values) bool { return s.prepare(&sample{changes: changes}) != nil }

// fill plays until each sample that is not refused has that many episodes. The caller sees to the budget.
func (s *session) fill(episodes int, samples ...*sample) error {
	// A batch holds all its variants at once. An outside game's are only messages.
	atOnce := 8
	if s.evaluator.IsOutside() {
		atOnce = len(samples)
	}
	for len(samples) > 0 {
		some := samples[:min(atOnce, len(samples))]
		samples = samples[len(some):]
		if err := s.fillTogether(episodes, some); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) fillTogether(episodes int, samples []*sample) error {
	var owners []*sample // of each trial
	variants := map[*sample]*config.Experiment{}
	for _, m := range samples {
		if m.episodes() >= episodes || s.prepare(m) == nil {
			continue
		}
		variants[m] = s.variant
		if m.sampler == nil {
			m.sampler = eval.NewSampler(s.variant, s.genomes, m.seeds)
		}
		for range episodes - m.episodes() {
			owners = append(owners, m)
		}
	}
	s.played += len(owners)
	s.evaluator.Progress.Total = max(s.evaluator.Progress.Total, s.played)
	sent, taken := 0, 0
	return s.evaluator.Play(s.ctx, func(t *eval.Trial) bool {
		if sent == len(owners) {
			return false
		}
		owners[sent].sampler.Next(t)
		t.Variant = variants[owners[sent]]
		sent++
		return true
	}, func(_ *eval.Trial, r *eval.Result) {
		m := owners[taken]
		taken++
		m.won = append(m.won, r.Outcome == arenas.PlayerWon)
		if r.Outcome == arenas.PlayerWon {
			m.wins++
		}
	})
}

// left returns the episodes that the budget still allows.
func (s *session) left() int { return s.budget - s.played }

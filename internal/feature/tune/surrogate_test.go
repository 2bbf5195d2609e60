package tune

import (
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func memberWith(features ...float64) *member {
	return &member{features: features, record: record{features: make([]float64, len(features))}}
}

func TestTheModelFindsTheWeightsThroughRoundsThatDiffer(t *testing.T) {
	var m surrogate
	rng := random.New(1)
	for round := range 4 {
		samples := make([]sample, 5000)
		for i := range samples {
			a, b := rng.Float()+float64(round), rng.Float()
			samples[i] = sample{memberWith(a, a+b, rng.Float()), effect{threat: 2*a - b - 9*float64(round) + rng.Float(), length: 30 * b}}
		}
		m.learn(samples)
	}
	m.fit()
	for i, want := range []effect{{3, -30}, {-1, 30}, {0, 0}} {
		if got := m.weights[i]; !testenv.Near(got[threat], want[threat], 0.05) || !testenv.Near(got[length], want[length], 0.2) {
			t.Errorf("weight %d is %v, want %v", i, got, want)
		}
	}
}

func TestLuckDoesNotStayButATrueDifferenceGrows(t *testing.T) {
	var m surrogate
	lucky, strong, plain := memberWith(0), memberWith(0), memberWith(0)
	lead := func(of *member) float64 {
		m.fit()
		return m.effectOf(of, 1)[threat] - m.effectOf(plain, 1)[threat]
	}
	for range 8 {
		m.learn([]sample{{lucky, effect{1}}, {strong, effect{1}}, {plain, effect{0}}})
	}
	early := lead(lucky)
	for range 400 {
		m.learn([]sample{{lucky, effect{0}}, {strong, effect{1}}, {plain, effect{0}}})
	}
	if !(early >= 0.1 && early <= 0.2 && lead(lucky) <= 0.02 && lead(strong) >= 0.85) {
		t.Errorf("a lead of %.2f became %.2f for the lucky and %.2f for the strong", early, lead(lucky), lead(strong))
	}
}

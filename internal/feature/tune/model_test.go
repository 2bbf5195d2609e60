package tune

import (
	"math"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func TestTheSurrogateFindsTheWeightsThroughBatchesThatDiffer(t *testing.T) {
	s, rng := newSurrogate(1, 3, 1), random.New(1)
	for round := range 4 {
		samples := make([]sample, 5000)
		for i := range samples {
			a, b := rng.Float()+float64(round), rng.Float()
			samples[i] = sample{[]float64{a, a + b, rng.Float()}, effect{threat: 2*a - b - 9*float64(round) + rng.Float(), length: 3 * b}}
		}
		s.learn(samples, 1, 1)
	}
	for i, want := range []effect{{3, -3}, {-1, 3}, {0, 0}} {
		if got := (effect{s.weights[threat][i], s.weights[length][i]}); !testenv.Near(got[threat], want[threat], 0.05) || !testenv.Near(got[length], want[length], 0.02) {
			t.Errorf("weight %d is %v, want %v", i, got, want)
		}
	}
}

func TestThePriorPrecisionInvertsThePriorCovariance(t *testing.T) {
	s, features := newSurrogate(3, 2, 1), []float64{1, -2, 0, 3, 0.5, 0}
	solved, multiplied := s.factor.Solve(features), s.priorTimes(features)
	for i := range features {
		if solved[i] == 0 || !testenv.Near(multiplied[i], solved[i], 1e-9) {
			t.Errorf("by the precision %v, and by the covariance %v", solved[i], multiplied[i])
		}
	}
}

func twoMembers() *archive {
	return &archive{origin: []float64{0}, members: []*member{{features: []float64{-1}}, {features: []float64{1}}}}
}

// castAt is a cast of those two.
func castAt(feature float64) mixture {
	return mixture{shares: [][]float64{{(1 - feature) / 2, (1 + feature) / 2}}, features: []float64{feature}}
}

func batchAt(feature float64, wins, episodes int) batch {
	b := batch{cast: castAt(feature)}
	b.Counts[arenas.PlayerWon], b.Seconds.N = wins, episodes
	return b
}

func fitted(near float64, batches ...batch) *model {
	s := newSurrogate(1, 1, 0.1)
	s.startFrom([]float64{1})
	m := newModel(s, threat, []*archive{twoMembers()}, batches, castAt(near))
	m.fitWins()
	return m
}

func TestForOneCastTheModelGivesTheUsualInterval(t *testing.T) {
	for _, wins := range []int{0, 40, 300, 600} {
		m := fitted(0.2, batchAt(0.2, wins/3, 200), batchAt(0.2, wins-wins/3, 400))
		got, want := winInterval(m.predict(castAt(0.2)), stats.RoughZ95), stats.Wilson(wins, 600)
		if !testenv.Near(got[0], want[0], 0.006) || !testenv.Near(got[1], want[1], 0.006) {
			t.Errorf("%d wins give %v, and Wilson %v", wins, got, want)
		}
	}
}

func TestOtherCastsCountForLessAndCanTurnAWrongDirectionRound(t *testing.T) {
	deviation := func(m *model) float64 { return math.Sqrt(m.predict(castAt(0)).variance) }
	alone := deviation(fitted(0, batchAt(0, 50, 100)))
	withFar := deviation(fitted(0, batchAt(0, 50, 100), batchAt(0.8, 30, 100)))
	withNear := deviation(fitted(0, batchAt(0, 50, 100), batchAt(0.05, 50, 100)))
	if !(withNear < 0.73*alone && withFar > 0.9*alone && withFar < alone) {
		t.Errorf("alone %.3f, with a far cast %.3f, with a near one %.3f", alone, withFar, withNear)
	}
	a := twoMembers()
	fitted(0, batchAt(-0.5, 30, 100), batchAt(0.5, 70, 100)).rate([]*archive{a})
	if !(a.members[1].effect[threat] < a.members[0].effect[threat]-2) {
		t.Errorf("the threats are %v and %v", a.members[0].effect, a.members[1].effect)
	}
}

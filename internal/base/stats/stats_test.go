package stats

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !testenv.Near(got, want, tolerance) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestAgainstSciPy(t *testing.T) {
	var reference struct {
		Samples []struct {
			Name string
			A, B []float64
			A12  float64
		}
		Wilson []struct {
			Successes, Trials int
			Interval          [2]float64
		} `json:"wilson_ci95"`
	}
	if err := json.Unmarshal(testenv.Read(t, testenv.Data(t, "statistics/reference.json")), &reference); err != nil || len(reference.Samples) == 0 || len(reference.Wilson) == 0 {
		t.Fatal("no reference values: ", err)
	}
	for _, s := range reference.Samples {
		wantNear(t, "A12 of "+s.Name, A12(s.A, s.B), s.A12, 1e-9)
	}
	for _, w := range reference.Wilson {
		for side, got := range Wilson(w.Successes, w.Trials) {
			wantNear(t, "Wilson's bound", got, w.Interval[side], 1e-9)
		}
	}
}

func TestSmallSamples(t *testing.T) {
	m := Of([]float64{2, 4, 4, 4, 5, 5, 7, 9})
	wantNear(t, "mean", m.Mean, 5, 1e-12)
	wantNear(t, "SD", m.SD(), math.Sqrt(32.0/7), 1e-12)
	wantNear(t, "odd median", Median([]float64{9, 1, 5}), 5, 0)
	wantNear(t, "even median", Median([]float64{9, 1, 5, 2}), 3.5, 0)
	wantNear(t, "A12", A12([]float64{1, 3}, []float64{1, 2}), 0.625, 0)
	for freedom, want := range map[int]float64{1: 12.7062, 10: 2.228139, 19: 2.093024, 1000: 1.962339} {
		wantNear(t, "Student's quantile", student95(freedom), want, 2e-5)
	}
	if _, ok := Of([]float64{1}).Interval(); ok {
		t.Error("one value has an interval")
	}
}

func TestRatioIntervalCoversTheMeanOfClusteredLives(t *testing.T) {
	const trials = 2000
	rng, covered := random.New(1), 0.0
	for range trials {
		var r Ratio
		for range 60 {
			lives := 1 + rng.Intn(15)
			r.Add(rng.Float()*float64(lives), lives) // all lives of an episode score alike
		}
		if bounds, _ := r.Interval(); bounds[0] <= 0.5 && 0.5 <= bounds[1] {
			covered++
		}
	}
	wantNear(t, "coverage", covered/trials, 0.95, 0.025)
}

func TestLogOdds(t *testing.T) {
	for percent := 1.0; percent < 100; percent++ {
		p := percent / 100
		exact := math.Log(p / (1 - p))
		wantNear(t, "log odds", LogOdds(p), exact, 0.008*math.Abs(exact)+1e-12)
		wantNear(t, "and back", FromLogOdds(LogOdds(p)), p, 1e-12)
	}
}

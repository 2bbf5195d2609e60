package stats

import (
	"math"
	"testing"
)

func TestLogOdds(t *testing.T) {
	for percent := 1.0; percent < 100; percent++ {
		p := percent / 100
		exact := math.Log(p / (1 - p))
		near(t, "log odds", LogOdds(p), exact, 0.008*math.Abs(exact)+1e-12)
		near(t, "and back", FromLogOdds(LogOdds(p)), p, 1e-12)
	}
}

//go:build integration

package village

import "testing"

// Each village runs until it passes the limit. At every forecast on the way it is asked about its
// last year within the limit, which is the longest history that must not be refused.
func TestNoVillageWithinTheLimitIsRefused(t *testing.T) {
	villages := []struct {
		founders int
		set      []string
	}{
		{2000, []string{"birth.chance=0.4", "birth.most_children=12"}},
		{100, nil},
		{2000, nil},
		{MaxFounders, nil},
		{5000, []string{"newcomers.chance=0.05", "calamities.disease.kills=0.4"}},
		{3000, []string{"newcomers.chance=0.1", "calamities.war.chance=0", "calamities.disease.chance=0", "calamities.disaster.chance=0"}},
	}
	seeds := uint64(3)
	if testing.Short() {
		villages, seeds = villages[:1], 1
	}
	for _, village := range villages {
		for seed := range seeds {
			o := Options{Founders: village.founders, Seed: seed}
			s := founded(t, o, village.set...)
			var atForecasts []*simulation
			for lives := 0; len(s.everyone) <= MaxVillagers && len(s.living) > 0 && s.now.Year <= MaxYears; s.passYear() {
				o.Years = s.now.Year
				if s.now.Year > 0 && len(s.living) >= forecastFrom && len(s.everyone) >= 2*lives {
					lives, atForecasts = len(s.everyone), append(atForecasts, s.fork(seed))
				}
			}
			for _, then := range atForecasts {
				if then.foreseeLimit(o) {
					t.Errorf("%v, seed %d: %d years fit, but were refused in year %d", village, seed, o.Years, then.now.Year)
				}
			}
			t.Logf("%v, seed %d: %d years fit; %d forecasts", village, seed, o.Years, len(atForecasts))
		}
	}
}

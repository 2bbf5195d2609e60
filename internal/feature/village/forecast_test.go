package village

import (
	"reflect"
	"strings"
	"testing"
)

func founded(t testing.TB, o Options, set ...string) *simulation {
	t.Helper()
	rates, err := LoadRates("", set...)
	if err != nil {
		t.Fatal(err)
	}
	s := &simulation{Rates: rates, village: &Village{Seed: o.Seed, Founders: o.Founders}}
	s.addFounders()
	return s
}

func TestAVillageFarPastTheLimitIsRefusedEarly(t *testing.T) {
	o := Options{Founders: MaxFounders, Years: MaxYears, Seed: 1}
	_, err := Generate(t.Context(), founded(t, Options{}).Rates, o)
	if err == nil || !strings.Contains(err.Error(), "more than 150000 villagers would live within 1000 years") {
		t.Errorf("got %v", err)
	}
}

func TestAVillageThatMayStopShortIsNotRefused(t *testing.T) {
	const fast = "newcomers.chance=0.2"
	for name, c := range map[string]struct {
		Options
		set     []string
		refused bool
	}{
		"nothing stops it": {Options{Years: 100}, []string{fast}, true},
		"its years end":    {Options{Years: 15}, []string{fast}, false},
		"it has a size":    {Options{Years: 100, Until: 100_000}, []string{fast}, false},
		"a rare plague":    {Options{Years: 100}, []string{fast, "calamities.disease.chance=0.0001", "calamities.disease.kills=1"}, false},
	} {
		c.Founders = forecastFrom
		s := founded(t, c.Options, c.set...)
		s.passYear()
		if refused := s.foreseeLimit(c.Options); refused != c.refused {
			t.Errorf("%s: refused is %v", name, refused)
		}
	}
}

func TestAForecastLeavesTheVillageAsItWas(t *testing.T) {
	o := Options{Founders: forecastFrom + 200, Years: 40, Seed: 2}
	plain, foreseen := founded(t, o), founded(t, o)
	for year := range 24 {
		if year%8 == 7 {
			foreseen.livesAtForecast = 0
			foreseen.foreseeLimit(o)
		}
		plain.passYear()
		foreseen.passYear()
	}
	if foreseen.livesAtForecast == 0 || len(plain.everyone) != len(foreseen.everyone) {
		t.Fatalf("%d have lived, and %d with a forecast at %d", len(plain.everyone), len(foreseen.everyone), foreseen.livesAtForecast)
	}
	for i, p := range plain.everyone {
		if other := foreseen.everyone[i]; !reflect.DeepEqual(p.Villager, other.Villager) {
			t.Fatalf("%+v became %+v", p.Villager, other.Villager)
		}
	}
}

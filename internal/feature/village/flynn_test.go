package village

import (
	"math"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func loadRates(t testing.TB, overrides ...string) *Rates {
	t.Helper()
	rates, err := LoadRates("", overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return rates
}

func generate(t testing.TB, rates *Rates, o Options) *Village {
	t.Helper()
	v, err := Generate(t.Context(), rates, o)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// wantShare allows four standard errors.
func wantShare(t *testing.T, what string, count, of int, want float64) {
	t.Helper()
	got := float64(count) / float64(of)
	t.Logf("%s: %.2f%% of %d", what, 100*got, of)
	if of < 1000 || !testenv.Near(got, want, 4*math.Sqrt(want*(1-want)/float64(of))) {
		t.Errorf("%s: %d of %d, want a share of %v", what, count, of, want)
	}
}

func TestFlynnsNaturalDeath(t *testing.T) {
	t.Parallel()
	const crowd = 40_000
	rates := loadRates(t)
	for _, c := range []struct {
		what         string
		age, frailty int
		want         float64
	}{{"healthy at 70", 70, 0, 0}, {"healthy at 80", 80, 0, 0.1}, {"frailty 41 at 80", 80, 41, 0.3}, {"healthy at 170", 170, 0, 1}} {
		s := &simulation{Rates: rates, rng: random.New(1), now: Census{Year: 1}}
		for range crowd {
			s.living = append(s.living, &resident{Villager: Villager{Age: c.age}, frailty: c.frailty})
		}
		s.dieNaturally()
		wantShare(t, c.what, s.now.Deaths, crowd, c.want)
	}
}

func TestFlynnsBirths(t *testing.T) {
	t.Parallel()
	v := generate(t, loadRates(t), Options{Founders: 3000, Years: 100, Seed: 1})
	var births, mothers, both, namesakes, mixed, fromMother int
	for _, p := range v.Villagers {
		if p.Mother == 0 {
			continue
		}
		births++
		mother, father := v.Villagers[p.Mother-1], v.Villagers[p.Father-1]
		if mother.DeathCause == childbirth && mother.DeathYear == p.BirthYear {
			mothers++
		}
		if p.DeathCause == stillbirth {
			both++
		}
		for _, id := range []int{mother.ID, father.ID, mother.Mother, mother.Father, father.Mother, father.Father} {
			if id != 0 && v.Villagers[id-1].Forename == p.Forename {
				namesakes++
				break
			}
		}
		if mother.MBTI[0] != father.MBTI[0] {
			mixed++
			if p.MBTI[0] == mother.MBTI[0] {
				fromMother++
			}
		}
	}
	wantShare(t, "births that kill the mother", mothers, births, 0.1)
	wantShare(t, "births that kill both", both, births, 0.02)
	wantShare(t, "children with an ancestor's name", namesakes, births, 0.0667)
	wantShare(t, "the mother's letter, where the parents differ", fromMother, mixed, 0.5)
}

func TestFlynnsGrowth(t *testing.T) {
	t.Parallel()
	const seeds = 20
	rates := loadRates(t)
	var overall, last float64
	for _, founders := range []int{25, 50, 75, 100} {
		last = 0
		for seed := range uint64(seeds) {
			v := generate(t, rates, Options{Founders: founders, Years: 100, Seed: seed + 1})
			last += v.Growth() / seeds
		}
		t.Logf("%d founders: %.2f%%", founders, last)
		overall += last / 4
	}
	t.Logf("overall: %.2f%%", overall)
	if inRange := min(overall, last) >= 2.15 && max(overall, last) <= 3.58; !inRange {
		t.Errorf("growth is %.2f%% overall and %.2f%% for 100 founders, want 2.15%% to 3.58%%", overall, last)
	}
}

func TestLettersChangeTheRiskOfAJob(t *testing.T) {
	t.Parallel()
	rates := loadRates(t, "jobs.smith={weight: 1000000, sex: any, wounds: {scar: 0.2, burn: 0, cripple: 0, sever: 0}, safer: [I], riskier: [E]}",
		"wounds.letter_factor=2", "newcomers.chance=0")
	smiths, hurt := map[bool]int{}, map[bool]int{}
	for _, p := range generate(t, rates, Options{Founders: 4000, Years: 1, Seed: 1}).Villagers {
		if p.Job == "smith" {
			extravert := strings.Contains(p.MBTI, "E")
			smiths[extravert]++
			if len(p.Wounds) > 0 && p.Wounds[0].Cause == accident {
				hurt[extravert]++
			}
		}
	}
	wantShare(t, "extraverts hurt", hurt[true], smiths[true], 0.4)
	wantShare(t, "introverts hurt", hurt[false], smiths[false], 0.1)
}

//go:build integration

package balance

import (
	"fmt"
	"math"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// Under -short it tries one target, in the two fastest arenas.
func TestTargetsHoldOnOtherSeeds(t *testing.T) {
	for i, c := range [][3]string{
		{"fps", "player.health,aim", "styles.sniper.far"},
		{"stealth", "sight,player.speed", "styles.ghost.patience"},
		{"roguelike", "player.health,ogre.melee.damage", "styles.brawler.far"},
		{"rpg", "player.health,melee.attack.damage", "styles.berserker.damage"},
	} {
		for _, target := range []float64{0.35, 0.65} {
			arena, idle, options := c[0], c[2], aim(target, c[2]+","+c[1])
			if testing.Short() && (i >= 2 || target < 0.5) {
				continue
			}
			t.Run(fmt.Sprint(arena, target), func(t *testing.T) {
				r := run(t, labtest.Load(t, arena), options, 0)
				set := []string{"seed=77"}
				for name, value := range r.Rules {
					set = append(set, "rules."+name+"="+number(value))
				}
				got := labtest.Play(t, labtest.Load(t, arena, set...), measure.PlayOptions{Episodes: 6000, SkipVariety: true}).Metrics["player_win_rate"]
				t.Logf("%v to %v: %s at %.3f in %d episodes; %.3f on other seeds", r.OldRules, r.Rules, r.Verdict, r.WinRate, r.Episodes, got)
				if _, isChanged := r.Rules[idle]; isChanged || len(r.Rules) != 1 || !testenv.Near(got, target, Tolerance) {
					t.Error("it should meet the target with one rule that does something")
				}
			})
		}
	}
}

// Under -short it has under half of the budget.
func TestTheHealthCliffIsFoundAmongAllRules(t *testing.T) {
	options := Options{}
	if testing.Short() {
		options.Budget = 45_000
	}
	r := run(t, labtest.Load(t, "fps"), options, 0)
	t.Logf("%d episodes: %+v", r.Episodes, r.Cliffs)
	if !hasHealthCliff(r) {
		t.Error("the health cliff is missing")
	}
}

func TestErrorRatesOnKnownGames(t *testing.T) {
	runs := 100
	if testing.Short() {
		runs = 20
	}
	var falseCliffs, found, covered, effects, hit, idleChanged int
	count := func(counter *int, holds bool) {
		if holds {
			*counter++
		}
	}
	for seed := range runs {
		e := toy(smooth).load(t, seed, nil)
		r := run(t, e, Options{}, 1)
		count(&falseCliffs, len(r.Cliffs) > 0)
		for _, e := range r.Effects {
			if e.Skipped == "" {
				truth := 100 * (toy(smooth).under(values{e.Rule: e.To}) - toy(smooth).under(nil)) * rise * math.Abs(e.From) / (e.To - e.From)
				count(&covered, e.Interval[0] <= truth && truth <= e.Interval[1])
				effects++
			}
		}
		count(&found, hasHealthCliff(run(t, toy(stepped).load(t, seed, nil), Options{}, 1)))
		target := []float64{0.35, 0.65}[seed%2]
		options := aim(target, "idle,speed,aim")
		options.Budget = outsideTargetBudget
		r = run(t, e, options, 1)
		count(&hit, testenv.Near(toy(smooth).under(r.Rules), target, Tolerance))
		count(&idleChanged, r.Rules["idle"] != 0)
	}
	t.Logf("of %d runs: %d with a false cliff, %d found the true one, %d within 3 points, %d changed the idle rule; %d of %d intervals hold",
		runs, falseCliffs, found, hit, idleChanged, covered, effects)
	if falseCliffs > runs/20 || found < runs*9/10 || hit < runs*9/10 || idleChanged > 0 || covered < effects*92/100 {
		t.Error("an error rate is too high")
	}
}

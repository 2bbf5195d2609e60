//go:build integration

package suggest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// Each damage replaces the last match in one class's tree.
var damages = []struct {
	arena, class, old, damaged string
	aim                        Aim
}{
	{"fps", "soldier", "else: attack", "else: idle", Fitness},
	{"stealth", "guard", "alarm_time < 6\n      then: chase", "alarm_time < 6\n      then: look_around", Harder},
	{"fps", "soldier", "then: press", "then: flee", Harder},
	{"fps", "soldier", "1.75 - yielding", "0.75 - yielding", Fitness},
	{"stealth", "guard", "sees_player and clue > 0.5\n    then: confront", "sees_player and clue > 0.5\n    then: patrol", Fitness},
	{"rpg", "melee", "else: attack", "else: idle", Harder},
	{"rpg", "minion", "else: attack", "else: flee", Fitness},
	{"rpg", "mage", "panicked > 1.2", "panicked > 0.3", Harder},
	{"roguelike", "ogre", "else: strike", "else: wander", Harder},
	{"roguelike", "archer", "if: not alert", "if: alert or health > 0.5", Fitness},
}

func TestADamagedBranchIsMadeGood(t *testing.T) {
	cases, budget, episodes, least := damages, 30_000, 3000, 8
	if testing.Short() {
		cases, budget, episodes, least = damages[:2], 12_000, 1000, 1
	}
	mended := 0
	for _, c := range cases {
		intact := labtest.Load(t, labtest.Released(t, c.arena))
		damaged := labtest.WithTrees(t, intact, func(class, text string) string {
			if at := strings.LastIndex(text, c.old); class == c.class {
				return text[:at] + c.damaged + text[at+len(c.old):]
			}
			return text
		})
		// Another seed, and so other genomes too.
		figure := func(e *config.Experiment) float64 {
			other := *e
			other.Seed = 77
			return labtest.Play(t, &other, measure.PlayOptions{Episodes: episodes, SkipVariety: true}).Metrics[c.aim.metric()]
		}
		was, now := figure(intact), figure(damaged)
		after, edits := now, []string{}
		if r := run(t, damaged, Options{For: c.aim, Budget: budget, MinVariety: DefaultMinVariety}, 0); len(r.Suggestions) > 0 {
			after, edits = figure(r.Suggestions[0].experiment), r.Suggestions[0].Edits
		}
		regained := (after - now) / (was - now)
		t.Logf("%s, %s, %s: %.3f, damaged %.3f, then %.3f: %.0f%%. %s", c.arena, c.class, c.aim, was, now, after, 100*regained, edits)
		if regained >= 0.7 {
			mended++
		}
	}
	t.Logf("%d of %d regain 70%%", mended, len(cases))
	if mended < least {
		t.Fail()
	}
}

// The duellist that always hits is the hardest there is, so every suggestion is false. Its win rate is noisy all the same.
func TestFalseSuggestionsAreRare(t *testing.T) {
	const runs = 100
	claims := 0
	for seed := range runs {
		claims += min(1, len(run(t, withoutHole(t, fmt.Sprint("seed=", seed)), options(Harder, 3000), 0).Suggestions))
	}
	t.Logf("%d of %d runs suggest an edit", claims, runs)
	if claims > runs/20 {
		t.Fail()
	}
}

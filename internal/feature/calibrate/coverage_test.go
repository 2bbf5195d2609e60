//go:build integration

package calibrate

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

var seed = flag.Uint64("seed", 1, "decides the skills, the playtests and the calibration's own episodes")

// A trial is a group with a skill of its own, drawn evenly from 0 to 1, that
// really plays half its games against random genomes and half against a cast.
func TestIntervalsHoldTheSkillInEveryArena(t *testing.T) {
	const trials = 100
	sizes := []int{20, 400}
	for number, arena := range experiments.Arenas() {
		if !arena.Spec.HasPlayer() || testing.Short() && number > 0 {
			continue
		}
		t.Run(arena.Spec.Name, func(t *testing.T) {
			e := labtest.Load(t, arena.Spec.Name, fmt.Sprint("seed=", *seed))
			dir := t.TempDir()
			casts := []config.Cast{nil, testenv.Must(e.ReadCast(labtest.WriteFile(t, dir, "cast.json", uniformCast(e, 0.3))))}
			evaluator := testenv.Must(eval.New(e, result.Options{}))
			defer func() { _ = evaluator.Close() }()
			rng := random.New(*seed, uint64(number))
			var skills []float64
			var rows strings.Builder
			for trial := range trials * len(sizes) {
				skill, games := rng.Float(), sizes[trial/trials]/len(casts)
				skills = append(skills, skill)
				for i, name := range []string{"random", "cast.json"} {
					sampler := testenv.Must(eval.SampleCast(e, casts[i], eval.SeedSequence{Seed: rng.Uint64()}))
					sampler.Player.Skill = skill
					wins := testenv.Must(measure.CountOutcomes(t.Context(), evaluator, sampler.Take(games))).Wins()
					fmt.Fprintf(&rows, "%d,,%s,%d,%d\n", trial, name, wins, games)
				}
			}
			p := testenv.Must(ReadPlaytests(labtest.WriteFile(t, dir, "p.csv", header+rows.String()), e, nil))
			players := testenv.Must(p.Fit(t.Context(), Options{Episodes: DefaultEpisodes})).Players
			for size, games := range sizes {
				var held, fitted int
				var width float64
				for trial := size * trials; trial < (size+1)*trials; trial++ {
					if player := players[trial]; player.Fits {
						fitted++
						width += player.Interval[1] - player.Interval[0]
					}
					if holds(players[trial], skills[trial]) {
						held++
					}
				}
				t.Logf("%d games: held in %d of %d, no fit in %d, mean width %.2f", games, held, trials, trials-fitted, width/float64(fitted))
				if held < 90 {
					t.Errorf("%d games: too few intervals hold the skill", games)
				}
			}
		})
	}
}

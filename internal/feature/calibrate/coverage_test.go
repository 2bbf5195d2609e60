//go:build integration

package calibrate

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/random"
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
			e := must(experiments.Load(arena.Spec.Name, experiments.LoadOptions{Set: []string{fmt.Sprint("seed=", *seed)}}))
			dir := t.TempDir()
			casts := []experiments.Cast{nil, must(e.ReadCast(write(t, filepath.Join(dir, "cast.json"), uniformCast(e, 0.3))))}
			referee := must(backstage.Of(e).NewReferee(0))
			defer func() { _ = referee.Close() }()
			luck := random.New(*seed, uint64(number))
			var skills []float64
			var rows strings.Builder
			for trial := range trials * len(sizes) {
				skill, games := luck.Float(), sizes[trial/trials]/len(casts)
				skills = append(skills, skill)
				for i, name := range []string{"random", "cast.json"} {
					wins := playtest(t, referee, must(referee.Deal(casts[i], luck.Uint64())), skill, games)
					fmt.Fprintf(&rows, "%d,,%s,%d,%d\n", trial, name, wins, games)
				}
			}
			p := must(ReadPlaytests(write(t, filepath.Join(dir, "p.csv"), header+rows.String()), e, nil))
			players := must(p.Fit(t.Context(), Options{Episodes: DefaultEpisodes})).Players
			for size, games := range sizes {
				held, fitted, width := 0, 0, 0.0
				for trial := size * trials; trial < (size+1)*trials; trial++ {
					if player := players[trial]; player.Fits {
						fitted, width = fitted+1, width+player.Interval[1]-player.Interval[0]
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

func playtest(t *testing.T, referee *backstage.Referee, deal func(*backstage.Match), skill float64, games int) (wins int) {
	matches := make([]backstage.Match, games)
	for i := range matches {
		deal(&matches[i])
		matches[i].Player.Skill = skill
	}
	if err := referee.Play(t.Context(), matches); err != nil {
		t.Fatal(err)
	}
	for _, match := range matches {
		if match.Outcome == arenas.PlayerWon {
			wins++
		}
	}
	return wins
}

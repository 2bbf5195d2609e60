package evolve_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// keenWins is a gauge in which the player's chance is 1 less the NPCs' mean gene. Its scoring pulls every gene to 1.
func keenWins(episode *arenas.Episode, r *arenas.Result) error {
	keen := 0.0
	for _, life := range r.Lives {
		keen += life.Events[0] / 100 / float64(len(r.Lives))
	}
	if random.At(uint64(episode.Seed), 0) < keen {
		r.Outcome = arenas.PlayerLost
	}
	return nil
}

func TestAGoalHoldsAgainstTheScoring(t *testing.T) {
	for _, goal := range []float64{0.3, 0.65} {
		e := labtest.LoadGauge(t, keenWins, "population=30", "generations=16", fmt.Sprint("goal.win_rate=", goal), "goal.episodes=200")
		_, summary := labtest.Evolve(t, e, 0)
		end, start := summary.Replicates[0].Metrics, summary.Replicates[0].Start.Metrics
		if !testenv.Near(1-end["npc.keen_mean"], goal, 0.07) || end["variety"] < 0.8*start["variety"] {
			t.Errorf("a goal of %v starts at %v and ends at %v", goal, start, end)
		}
	}
}

func TestAGoalOfVarietyAloneStillRaisesFitness(t *testing.T) {
	_, summary := labtest.Evolve(t, labtest.LoadGauge(t, keenWins, "population=30", "generations=12", "goal.variety=50%"), 0)
	end, start := summary.Replicates[0].Metrics, summary.Replicates[0].Start.Metrics
	if kept := end["variety"] / start["variety"]; kept < 0.5 || kept > 0.7 || end["npc.keen_mean"] < 0.75 {
		t.Errorf("it starts at %v and ends at %v", start, end)
	}
}

func TestModelsResumeAndReplayFromTheTables(t *testing.T) {
	for _, set := range [][]string{{"goal={win_rate: 40%, episodes: 12}"}, {"evolution.ranking=pooled"}} {
		load := func(more ...string) *config.Experiment {
			return labtest.LoadGauge(t, keenWins, slices.Concat(set, []string{"population=8", "generations=4", "replicates=2", "record.lives=true"}, more)...)
		}
		whole, _ := labtest.Evolve(t, load(), 1)
		cut := t.TempDir()
		ctx, stop := context.WithCancel(t.Context())
		_, err := evolve.Run(ctx, load(), cut, evolve.Options{Options: result.Options{Progress: func(p result.Progress) {
			if p.Done == 3 {
				stop()
			}
		}}})
		stop()
		if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		// The episode is of a generation that the stopped run has not recorded, so it must be bred again.
		lives := labtest.ReadRows(t, whole, store.LivesFile)
		life := lives[slices.IndexFunc(lives, func(r labtest.Row) bool { return r["generation"] == "3" })]
		for _, dir := range []string{whole, cut} {
			spec, err := evolve.FindEpisode(t.Context(), load(), dir, evolve.Query{Seed: new(int32(life.Number("episode_seed")))})
			if err != nil || strconv.Itoa(spec.IDs[0]) != life["id"] || !testenv.Near(100*spec.Genomes[0][0], life.Number("event_reading"), 1) {
				t.Errorf("%v: found %+v, %v for %v", set, spec, err, life)
			}
		}
		if kept := resume(t, load(), cut); kept != 3 {
			t.Errorf("%v: it kept %d generations", set, kept)
		}
		sameFolders(t, cut, whole)
		longer, _ := labtest.Evolve(t, load("generations=6"), 3)
		resume(t, load("generations=6"), cut)
		sameFolders(t, cut, longer)
	}
}

// One life's noise is many times what the gene is worth, so a genome's own mean says little.
func TestPooledRankingSeesThroughNoise(t *testing.T) {
	noisy := func(episode *arenas.Episode, r *arenas.Result) error {
		for slot := range r.Lives {
			r.Lives[slot].Events[0] += 2000 * random.At(uint64(episode.Seed), uint64(slot))
		}
		return nil
	}
	final := func(ranking string) float64 {
		_, summary := labtest.Evolve(t, labtest.LoadGauge(t, noisy, "population=40", "generations=8", "episodes=8", "replicates=6", "evolution.ranking="+ranking), 0)
		return stats.Of(summary.Values("npc.keen_mean")).Mean
	}
	if own, pooled := final("own"), final("pooled"); pooled < own+0.03 {
		t.Errorf("the gene reaches %v under own, and %v under pooled", own, pooled)
	}
}

func TestBadGoals(t *testing.T) {
	for set, want := range map[string]string{
		"goal.win_rate=60":        "did you mean 60%?",
		"goal.win_rate=1":         "from 1% to 99%",
		"goal.winrate=0.5":        `did you mean "win_rate"`,
		"evolution.islands=2":     "cannot go with islands",
		"evolution.search=random": "cannot go with islands or with search: random",
		"population=501":          "limit of 500",
	} {
		if _, err := labtest.TryLoad("fps", config.Loader{Set: []string{"goal.variety=0.5", set}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", set, err)
		}
	}
}

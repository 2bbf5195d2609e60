package evolve_test

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func found(t *testing.T, e *config.Experiment, dir string, options evolve.Query) *eval.EpisodeSpec {
	t.Helper()
	f, err := evolve.FindEpisode(t.Context(), e, dir, options)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestFoundFreshEpisodesGiveTheSummarysFigures(t *testing.T) {
	bySkill := func(episode *arenas.Episode, result *arenas.Result) error {
		result.Lives[0].Events[0] += 100 * episode.Player.Skill
		return nil
	}
	for _, search := range []string{"genetic", "random"} {
		e := labtest.LoadGauge(t, bySkill, "replicates=2", "evaluate={episodes: 4, players: [{skill: 1}]}", "evolution.search="+search)
		dir, summary := labtest.Evolve(t, e, 0)
		r := summary.Replicates[1]
		for want, options := range map[float64]evolve.Query{r.Metrics["fitness"]: {}, r.Start.Metrics["fitness"]: {Generation: new(0)}, r.Metrics["vs_1.fitness"]: {Opponent: 1}} {
			points := 0.0
			for episode := range 4 {
				options.Seed = new(found(t, e, dir, evolve.Query{Replicate: new(1), Episode: episode}).Seed)
				f := found(t, e, dir, options)
				played, err := labtest.Observe(t, e, f.Trial, eval.Observer{})
				if err != nil {
					t.Fatal(err)
				}
				for _, npc := range played.NPCs {
					points += npc.Score.Points
				}
			}
			if points/16 != want {
				t.Errorf("%s, %+v: a fitness of %v, not %v", search, options, points/16, want)
			}
		}
	}
}

func TestTheSeedOfAnErrorFindsTheFailure(t *testing.T) {
	var seeds []int32
	labtest.Evolve(t, labtest.LoadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		seeds = append(seeds, episode.Seed)
		return nil
	}), 1)
	// These fall in the sample of situations, the fresh episodes, two generations, and the description of the last.
	for _, seed := range []int32{seeds[3], seeds[40+5], seeds[40+35], seeds[40+80], seeds[len(seeds)-1]} {
		e, dir := labtest.LoadGauge(t, func(episode *arenas.Episode, result *arenas.Result) error {
			if episode.Seed == seed {
				return fmt.Errorf("broke at %v", result.Lives)
			}
			return nil
		}), t.TempDir()
		_, failure := evolve.Run(t.Context(), e, dir, evolve.Options{})
		named, _ := strconv.Atoi(regexp.MustCompile(`episode seed (\d+)`).FindStringSubmatch(failure.Error())[1])
		if _, again := labtest.Observe(t, e, found(t, e, dir, evolve.Query{Seed: new(int32(named))}).Trial, eval.Observer{}); again == nil || !strings.HasSuffix(failure.Error(), again.Error()) {
			t.Errorf("got %v for %v", again, failure)
		}
	}
}

func TestFindEpisodeRefusesWhatItCannotRepeat(t *testing.T) {
	e := labtest.LoadGauge(t, labtest.AsItIs, "record.lives=yes")
	dir, _ := labtest.Evolve(t, e, 0)
	seed := evolve.Query{Seed: new(int32(labtest.ReadRows(t, dir, store.LivesFile)[0].Number("episode_seed")))}
	refuses := func(e *config.Experiment, options evolve.Query, want string) {
		t.Helper()
		if _, err := evolve.FindEpisode(t.Context(), e, dir, options); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	refuses(e, evolve.Query{Seed: new(int32(2))}, "no episode")
	refuses(e, evolve.Query{Seed: seed.Seed, Generation: new(1)}, "no episode")
	refuses(labtest.LoadGauge(t, labtest.AsItIs, "record.lives=yes", "player.skill=1"), seed, "player.skill has changed")
	refuses(labtest.LoadGauge(t, func(_ *arenas.Episode, result *arenas.Result) error {
		result.Lives[0].Events[0]++
		return nil
	}, "record.lives=yes"), seed, "played differently")
	rows := testenv.Read(t, dir, store.IndividualsFile)
	labtest.WriteFile(t, dir, store.IndividualsFile, string(rows[:len(rows)/3]))
	refuses(e, evolve.Query{}, "ends before replicate 0, generation 1")
}

package experiments

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func follow(t *testing.T, e *Experiment, f *backstage.Fixture) ([]arenas.Life, error) {
	t.Helper()
	r, err := backstage.Of(e).NewReferee(1)
	if err != nil {
		t.Fatal(err)
	}
	return r.Follow(t.Context(), &f.Match, backstage.Witness{})
}

func recalled(t *testing.T, e *Experiment, dir string, options backstage.RecallOptions) *backstage.Fixture {
	t.Helper()
	f, err := backstage.Of(e).Recall(t.Context(), dir, options)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAWitnessChangesNoResult(t *testing.T) {
	eachArena(t, func(t *testing.T, name string) {
		r, played := refereed(t, load(t, name), 1, 10)
		for _, want := range played {
			m, frames, decisions := want, 0, 0
			m.Turns = slices.Clone(want.Turns)
			_, err := r.Follow(t.Context(), &m, backstage.Witness{
				Frame:    func(*arenas.Frame) { frames++ },
				Decision: func(int, *arenas.Situation, int, dtree.Explanation) { decisions++ },
			})
			if err != nil || !reflect.DeepEqual(m, want) || float64(frames-1)/10 != m.Seconds || decisions == 0 {
				t.Errorf("seed %d: %v, %d frames, and %+v for %+v", m.Seed, err, frames, m, want)
			}
		}
	})
}

func TestAPlayFixtureIsThePlaysEpisode(t *testing.T) {
	var seeds []int32
	var readings [][]arenas.Life
	e := loadGauge(t, func(episode *arenas.Episode, result *arenas.Result) error {
		seeds, readings = append(seeds, episode.Seed), append(readings, nil)
		for _, life := range result.Lives {
			life.Events = slices.Clone(life.Events)
			readings[len(readings)-1] = append(readings[len(readings)-1], life)
		}
		return nil
	})
	play(t, e, PlayOptions{Options: Options{Workers: 1}, Episodes: 5, SkipVariety: true})
	f, err := backstage.Of(e).PlayFixture(nil, nil, 3)
	if err != nil {
		t.Fatal(err)
	}
	if lives, err := follow(t, e, f); err != nil || f.Seed != seeds[3] || !reflect.DeepEqual(lives, readings[3]) {
		t.Errorf("got %v and %v, for %v", lives, err, readings[3])
	}
}

func TestRecalledFreshEpisodesGiveTheSummarysFigures(t *testing.T) {
	bySkill := func(episode *arenas.Episode, result *arenas.Result) error {
		result.Lives[0].Events[0] += 100 * episode.Player.Skill
		return nil
	}
	for _, search := range []string{"genetic", "random"} {
		e := loadGauge(t, bySkill, "replicates=2", "evaluate={episodes: 4, players: [{skill: 1}]}", "evolution.search="+search)
		dir, summary := evolve(t, e, 0)
		r := summary.Replicates[1]
		for want, options := range map[float64]backstage.RecallOptions{r.Metrics["fitness"]: {}, r.Start.Metrics["fitness"]: {Generation: new(0)}, r.Metrics["vs_1.fitness"]: {Opponent: 1}} {
			points := 0.0
			for episode := range 4 {
				options.Seed = new(recalled(t, e, dir, backstage.RecallOptions{Replicate: new(1), Episode: episode}).Seed)
				f := recalled(t, e, dir, options)
				if _, err := follow(t, e, f); err != nil {
					t.Fatal(err)
				}
				for _, turn := range f.Turns {
					points += turn.Score
				}
			}
			if points/16 != want {
				t.Errorf("%s, %+v: a fitness of %v, not %v", search, options, points/16, want)
			}
		}
	}
}

func TestTheSeedOfAnErrorRecallsTheFailure(t *testing.T) {
	var seeds []int32
	evolve(t, loadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		seeds = append(seeds, episode.Seed)
		return nil
	}), 1)
	// These fall in the bank, the fresh episodes, two generations, and the description of the last.
	for _, seed := range []int32{seeds[3], seeds[bankEpisodes+5], seeds[bankEpisodes+35], seeds[bankEpisodes+80], seeds[len(seeds)-1]} {
		e, dir := loadGauge(t, func(episode *arenas.Episode, result *arenas.Result) error {
			if episode.Seed == seed {
				return fmt.Errorf("broke at %v", result.Lives)
			}
			return nil
		}), t.TempDir()
		_, failure := e.Run(t.Context(), dir, RunOptions{})
		named, _ := strconv.Atoi(regexp.MustCompile(`episode seed (\d+)`).FindStringSubmatch(failure.Error())[1])
		if _, again := follow(t, e, recalled(t, e, dir, backstage.RecallOptions{Seed: new(int32(named))})); again == nil || !strings.HasSuffix(failure.Error(), again.Error()) {
			t.Errorf("got %v for %v", again, failure)
		}
	}
}

func TestRecallRefusesWhatItCannotRepeat(t *testing.T) {
	e := loadGauge(t, asItIs, "record.lives=yes")
	dir, _ := evolve(t, e, 0)
	seed := backstage.RecallOptions{Seed: new(int32(readRows(t, dir, livesFile)[0].number("episode_seed")))}
	refuses := func(e *Experiment, options backstage.RecallOptions, want string) {
		t.Helper()
		if _, err := backstage.Of(e).Recall(t.Context(), dir, options); !errors.Is(err, ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	refuses(e, backstage.RecallOptions{Seed: new(int32(2))}, "no episode")
	refuses(e, backstage.RecallOptions{Seed: seed.Seed, Generation: new(1)}, "no episode")
	refuses(loadGauge(t, asItIs, "record.lives=yes", "player.skill=1"), seed, "player.skill has changed")
	refuses(loadGauge(t, func(_ *arenas.Episode, result *arenas.Result) error {
		result.Lives[0].Events[0]++
		return nil
	}, "record.lives=yes"), seed, "played differently")
	rows := testenv.Read(t, dir, individualsFile)
	writeFile(t, dir, individualsFile, string(rows[:len(rows)/3]))
	refuses(e, backstage.RecallOptions{}, "ends before replicate 0, generation 1")
}

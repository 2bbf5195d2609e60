package replay

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const gift = "testdata/gift"

func episodeEnding(t *testing.T, e *config.Experiment, name string, first, end int) (int, error) {
	return FindEnding(t.Context(), e, name, first, end, func(episode int) (*eval.EpisodeSpec, error) { return eval.PlayEpisode(e, nil, nil, episode) })
}

func recordGiftEpisode(t *testing.T) *Trace {
	e := labtest.Load(t, gift)
	return must(Record(t.Context(), e, Options{Episode: must(episodeEnding(t, e, "Friends", 0, 50))}))
}

func TestTracesEndAsThePlayCounted(t *testing.T) {
	const episodes = 12
	e, friends := labtest.Load(t, gift), []int{}
	for episode := range episodes {
		if must(Record(t.Context(), e, Options{Episode: episode})).Ending() == "friends" {
			friends = append(friends, episode)
		}
	}
	counted := must(measure.Play(t.Context(), e, measure.PlayOptions{Episodes: episodes, SkipVariety: true})).Replicates[0].Metrics["ending_friends_rate"]
	if len(friends) < 2 || len(friends) == episodes || counted != float64(len(friends))/episodes {
		t.Fatalf("the episodes %v end in friendship, and the play counted a share of %v", friends, counted)
	}
	if next := must(episodeEnding(t, e, "friends", friends[0]+1, episodes)); next != friends[1] {
		t.Errorf("found episode %d, want the second of %v", next, friends)
	}
	if _, err := episodeEnding(t, e, "none", friends[0], friends[0]+1); !errors.Is(err, input.ErrBad) {
		t.Errorf("an ending out of reach gives %v", err)
	}
}

func TestAnExplanationGivesASocialMindsOwnTies(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	if err := recordGiftEpisode(t).Save(path); err != nil {
		t.Fatal(err)
	}
	trace := must(Read(path))
	given := slices.IndexFunc(trace.NPCs[0].Feelings[0].values(trace.LastTick), func(joy int64) bool { return joy > 0 })
	for tick, want := range map[int]string{given - 1: "<img src=x>Ann (neighbour) -0.4 0.2\n", given: "<img src=x>Ann (friend) -0.2 0.2\n"} {
		text := must(trace.Explain(tick, 1)).String()
		if !strings.HasPrefix(text, "NPC 1: =Bob & co, villager\n") || !strings.Contains(text, want) || strings.Contains(text, "Opinions") || strings.Contains(text, "joyful") {
			t.Errorf("tick %d: want %q, with no opinions and no senses of feelings, in\n%s", tick, want, text)
		}
	}
}

func TestADamagedChronicleIsRefused(t *testing.T) {
	for name, damage := range map[string]func(*Trace){
		"doer":     func(t *Trace) { t.Chronicle.Deeds[0].By = 3 },
		"onlooker": func(t *Trace) { t.Chronicle.Deeds[0].Onlookers = []int{-1} },
		"tie":      func(t *Trace) { t.Chronicle.Ties[0].To = 3 },
		"order":    func(t *Trace) { slices.Reverse(t.Chronicle.Ties) },
	} {
		trace, path := recordGiftEpisode(t), filepath.Join(t.TempDir(), "trace.json")
		damage(trace)
		if err := trace.Save(path); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "the chronicle is") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

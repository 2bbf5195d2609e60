package experiments

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
)

func refereed(t *testing.T, e *Experiment, workers, episodes int) (*backstage.Referee, []backstage.Match) {
	t.Helper()
	r, err := backstage.Of(e).NewReferee(workers)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	deal, err := r.Deal(nil, e.playSeed())
	if err != nil {
		t.Fatal(err)
	}
	matches := make([]backstage.Match, episodes)
	for i := range matches {
		deal(&matches[i])
		matches[i].Watch = true
	}
	if err := r.Play(t.Context(), matches); err != nil {
		t.Fatal(err)
	}
	return r, matches
}

func TestARefereeSeesWhatPlayReports(t *testing.T) {
	const episodes = 300 // more than one batch
	e := load(t, "stealth")
	r, matches := refereed(t, e, 3, episodes)
	var wins, points, lives, watchful, decisions float64
	for _, m := range matches {
		if m.Outcome == arenas.PlayerWon {
			wins++
		}
		for _, turn := range m.Turns {
			watchful, decisions = watchful+turn.Traits[2].Sum, decisions+turn.Traits[2].Decisions
			if turn.Reached {
				points, lives = points+turn.Score, lives+1
			}
		}
	}
	variety, _, err := r.Variety(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	f := play(t, e, PlayOptions{Episodes: episodes})
	for name, pair := range map[string][2]float64{
		"win rate": {wins / episodes, f.Metrics["player_win_rate"]}, "fitness": {points / lives, f.Metrics["fitness"]},
		"variety": {variety, f.Metrics["variety"]}, "vigilance": {watchful / decisions, f.Actions["look_around"] + f.Actions["check_behind"]},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 || pair[0] == 0 {
			t.Errorf("%s: the referee has %v, and play %v", name, pair[0], pair[1])
		}
	}
	if _, alone := refereed(t, e, 1, episodes); !reflect.DeepEqual(alone, matches) {
		t.Error("the number of workers changed the matches")
	}
}

func TestARefereeRefusesAMatchItCannotPlay(t *testing.T) {
	r, _ := refereed(t, load(t, "fps"), 1, 0)
	deal, _ := r.Deal(nil, 1)
	for name, spoil := range map[string]func(*backstage.Match){
		"turns": func(m *backstage.Match) { m.Turns = m.Turns[1:] },
		"level": func(m *backstage.Match) { m.Level = 1 },
		"skill": func(m *backstage.Match) { m.Player.Skill = math.NaN() },
		"style": func(m *backstage.Match) { m.Player.Style = 3 },
		"genes": func(m *backstage.Match) { m.Turns[0].Genome = genome.Genome{1} },
	} {
		matches := make([]backstage.Match, 1)
		deal(&matches[0])
		if spoil(&matches[0]); !errors.Is(r.Play(t.Context(), matches), ErrBadInput) {
			t.Errorf("bad %s were played", name)
		}
	}
}

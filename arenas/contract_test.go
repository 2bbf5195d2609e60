package arenas_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/arenatest"
)

var oneClass = arenas.Setup{Classes: []arenas.Class{{Name: "npc"}}}

func TestATownWithNoPlayerFitsTheContract(t *testing.T) {
	if err := arenatest.Check(town(), oneClass); err != nil {
		t.Error(err)
	}
}

type message struct {
	Type, Action     string
	Seed             int32
	Health, Lifespan float64
	Won              bool
}

// serveDuel is a game at the far end of a pipe, which drives the exchange itself.
func serveDuel(pipe net.Conn) {
	in, out := json.NewDecoder(pipe), json.NewEncoder(pipe)
	for episode := (message{}); in.Decode(&episode) == nil; {
		result, reply := message{Type: "result", Won: episode.Seed%2 == 0}, message{}
		for health := 1.0; health > 0 && reply.Action != "flee"; health -= 0.25 {
			if out.Encode(message{Type: "decide", Health: health}) != nil || in.Decode(&reply) != nil {
				return
			}
			result.Lifespan++
		}
		_ = out.Encode(result)
	}
}

type pipedGame struct {
	net.Conn
	in  *json.Decoder
	out *json.Encoder
}

func (g pipedGame) Play(episode *arenas.Episode, result *arenas.Result) error {
	actions := []string{"attack", "flee"}
	for say := (message{Type: "episode", Seed: episode.Seed}); ; {
		var heard message
		if err := errors.Join(g.out.Encode(say), g.in.Decode(&heard)); err != nil {
			return err
		}
		if heard.Type == "result" {
			result.Outcome = map[bool]arenas.Outcome{true: arenas.PlayerWon, false: arenas.PlayerLost}[heard.Won]
			result.Seconds, result.Lives[0].Reached, result.Lives[0].Lifespan = heard.Lifespan, true, heard.Lifespan
			return nil
		}
		action := episode.Minds[0].Decide(&arenas.Situation{Senses: []float64{heard.Health}}).Action
		if action >= len(actions) {
			return fmt.Errorf("no action %d", action)
		}
		say = message{Type: "action", Action: actions[action]}
	}
}

func TestAGameOverAPipeFitsTheContract(t *testing.T) {
	named := func(names ...string) (entries []arenas.Entry) {
		for _, name := range names {
			entries = append(entries, arenas.Entry{Name: name, About: name})
		}
		return entries
	}
	duel := arenas.Arena{
		Spec: arenas.Spec{
			Name: "duel", Classes: named("orc"), Emotions: named("afraid"), Senses: named("health"), Actions: named("attack", "flee"), Styles: named("own"),
		},
		Prepare: func(arenas.Setup) (arenas.Stage, error) {
			return arenas.Stage{Roster: []int{0}, NewGame: func() (arenas.Game, error) {
				near, far := net.Pipe() // in memory
				go serveDuel(far)
				return pipedGame{near, json.NewDecoder(near), json.NewEncoder(near)}, nil
			}}, nil
		},
	}
	if err := arenatest.Check(duel, oneClass); err != nil {
		t.Error(err)
	}
}

type playFunc func(*arenas.Episode, *arenas.Result) error

func (f playFunc) Play(episode *arenas.Episode, result *arenas.Result) error {
	return f(episode, result)
}

func TestConformanceCatchesBrokenArenas(t *testing.T) {
	var episodes atomic.Int32
	day := townDay{hours: 24}
	after := func(spoil func(*arenas.Episode, *arenas.Result)) playFunc {
		return func(episode *arenas.Episode, result *arenas.Result) error {
			defer spoil(episode, result)
			return day.Play(episode, result)
		}
	}
	for want, play := range map[string]playFunc{
		"played differently": after(func(_ *arenas.Episode, r *arenas.Result) { r.Seconds += float64(episodes.Add(1)) }),
		"does not fit":       after(func(_ *arenas.Episode, r *arenas.Result) { r.Outcome = arenas.PlayerWon }),
		"never reached":      after(func(_ *arenas.Episode, r *arenas.Result) { r.Lives[0].Reached = false }),
		"its mind was told":  after(func(e *arenas.Episode, _ *arenas.Result) { e.Minds[0].Notice(arenas.Notice{Amount: 1}) }),
		"crashed":            after(func(*arenas.Episode, *arenas.Result) { panic("oops") }),
		"outside its range": after(func(e *arenas.Episode, _ *arenas.Result) {
			e.Minds[0].Decide(&arenas.Situation{Time: 1e9, Senses: []float64{2}})
		}),
		"when traced": after(func(e *arenas.Episode, r *arenas.Result) {
			if e.Trace != nil {
				r.Seconds++
			}
		}),
		"no such actor": after(func(e *arenas.Episode, _ *arenas.Result) {
			if e.Trace != nil {
				e.Trace(&arenas.Frame{Bodies: []arenas.Body{{Actor: arenas.NPC(2)}}})
			}
		}),
		"the same episode":      func(e *arenas.Episode, r *arenas.Result) error { e.Seed = 0; return day.Play(e, r) },
		"must make Play return": func(e *arenas.Episode, r *arenas.Result) error { _ = day.Play(e, r); return nil },
	} {
		arena := town()
		arena.Prepare = func(arenas.Setup) (arenas.Stage, error) {
			return arenas.Stage{Roster: []int{0, 0}, NewGame: func() (arenas.Game, error) { return play, nil }}, nil
		}
		if err := arenatest.Check(arena, oneClass); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	arena := town()
	arena.Spec.Senses[0].Name = "sociable"
	if err := arenatest.Check(arena, oneClass); err == nil || !strings.Contains(err.Error(), "used twice") {
		t.Errorf("a sense named as an emotion: %v", err)
	}
}

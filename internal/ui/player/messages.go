package player

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/feature/playtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// These are all that the page is sent. assets/types.js describes them for the scripts.

// A welcome teaches the game. It names no emotion.
type welcome struct {
	Arena     string   `json:"arena"`
	Goal      string   `json:"goal"`
	Buttons   []button `json:"buttons"`
	Classes   []string `json:"classes"`
	Casts     []string `json:"casts"`
	NextCode  int      `json:"next_code"`
	HasHealth bool     `json:"has_health"`
	IsStudy   bool     `json:"is_study"`
	IsBlind   bool     `json:"is_blind"`
	// TickMilliseconds is the real time of a tick.
	TickMilliseconds float64 `json:"tick_milliseconds"`
	Program          string  `json:"program"`
}

type button struct {
	Key   string `json:"key"`
	About string `json:"about"`
}

func newWelcome(test *playtest.Playtest) welcome {
	spec := test.Experiment.Spec()
	w := welcome{
		Arena: spec.Name, Goal: spec.Controls.Goal, Buttons: []button{}, Classes: test.Experiment.ClassNames(), NextCode: test.NextCode(),
		HasHealth: slices.Contains(arenas.Names(spec.PlayerSenses), "health"),
		IsStudy:   test.Study != nil, IsBlind: test.Study.Has(playtest.Blind), TickMilliseconds: 1000 / cmp.Or(spec.DecisionsPerSecond, 10), Program: page.Program(),
	}
	for _, b := range spec.Controls.Buttons {
		w.Buttons = append(w.Buttons, button(b))
	}
	for _, cast := range test.Casts {
		w.Casts = append(w.Casts, cast.Name)
	}
	return w
}

// A step is what a participant does next. Only a form has questions, and they are the same whatever the condition.
type step struct {
	playtest.Step
	Emotions []playtest.Described `json:"emotions,omitempty"`
	Pairs    []playtest.Pair      `json:"pairs,omitempty"`
	Grades   []string             `json:"grades,omitempty"`
}

func newStep(test *playtest.Playtest, participant int) step {
	s := step{Step: test.StepOf(participant)}
	switch playtest.Form(s.Kind) {
	case playtest.Blind:
		// Names alone, since a description could be matched word for word with what the NPCs are shown doing.
		for _, emotion := range test.Study.Emotions {
			s.Emotions = append(s.Emotions, playtest.Described{Name: emotion.Name})
		}
	case playtest.Pairs:
		s.Pairs = test.Study.Pairs
	case playtest.Ratings:
		s.Emotions, s.Grades = test.Study.Emotions, playtest.Grades
	}
	return s
}

// A view is one tick, as the player perceives it.
type view struct {
	Episode string    `json:"episode"`
	Time    float64   `json:"time"`
	Rows    []string  `json:"rows,omitempty"` // in the first only
	Light   []float64 `json:"light,omitempty"`
	Player  body      `json:"player"`
	NPCs    []body    `json:"npcs"`
	Props   []prop    `json:"props"`
	Cues    []cue     `json:"cues"`
	Gauges  []gauge   `json:"gauges"`
	Outcome string    `json:"outcome,omitempty"` // in the last only
	File    string    `json:"file,omitempty"`    // of the playthrough, as a shell takes it
}

type body struct {
	Slot     int        `json:"slot"` // -1 for the player
	Class    int        `json:"class"`
	X        float64    `json:"x"`
	Y        float64    `json:"y"`
	Facing   [2]float64 `json:"facing"`
	Sight    float64    `json:"sight,omitempty"`
	Edge     float64    `json:"edge"`
	Wounds   float64    `json:"wounds"`
	State    string     `json:"state"`
	IsDown   bool       `json:"is_down"`
	IsMarked bool       `json:"is_marked"`
}

type prop struct {
	Name string  `json:"name"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Goal bool    `json:"goal"`
}

// A cue is as in a trace.
type cue struct {
	Kind   arenas.CueKind `json:"kind"`
	By     *int           `json:"by,omitempty"`
	Line   [4]float64     `json:"line"`
	Radius float64        `json:"radius"`
	Flight float64        `json:"flight"`
	Missed bool           `json:"missed"`
	Text   string         `json:"text"`
}

type gauge struct {
	Name    string  `json:"name"`
	Value   float64 `json:"value"`
	IsShare bool    `json:"is_share"`
}

func newView(e *config.Experiment, episode *playtest.Episode) *view {
	seen, spec := episode.View(), &e.Arena.Spec
	v := &view{Time: seen.Time, NPCs: []body{}, Props: []prop{}, Cues: []cue{}, Gauges: []gauge{}}
	if seen.Ground != nil {
		v.Rows, v.Light = seen.Ground.Rows, seen.Ground.Light
	}
	for _, b := range seen.Bodies {
		shown := body{
			Slot: slotOf(b.Actor), X: b.At.X, Y: b.At.Y, Facing: [2]float64{b.Facing.X, b.Facing.Y}, Sight: b.Sight, Edge: b.Edge,
			Wounds: b.Wounds, State: b.State, IsDown: b.Down, IsMarked: episode.IsMarked(b.Actor),
		}
		if b.Actor == arenas.ThePlayer {
			v.Player = shown
		} else if shown.Slot >= 0 && shown.Slot < len(e.Stage.Roster) {
			shown.Class = e.Stage.Roster[shown.Slot]
			v.NPCs = append(v.NPCs, shown)
		}
	}
	for _, p := range seen.Props {
		v.Props = append(v.Props, prop{p.Name, p.At.X, p.At.Y, p.Goal})
	}
	for _, c := range seen.Cues {
		shown := cue{Kind: c.Kind, Line: [4]float64{c.From.X, c.From.Y, c.To.X, c.To.Y}, Radius: c.Radius, Flight: c.Seconds, Missed: c.Missed, Text: c.Text}
		if c.By != arenas.Nobody {
			shown.By = new(slotOf(c.By))
		}
		v.Cues = append(v.Cues, shown)
	}
	for i, value := range seen.Senses {
		if sense := spec.PlayerSenses[i]; slices.Contains(spec.Controls.Gauges, sense.Name) {
			v.Gauges = append(v.Gauges, gauge{sense.Name, value, sense.Range != nil && sense.Range.Max == 1})
		}
	}
	return v
}

func slotOf(actor arenas.Actor) int {
	if slot, isNPC := actor.Place(); isNPC {
		return slot
	}
	return -1
}

package arenas_test

import (
	"fmt"
	"log"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// town is a whole arena with no player, no level and no fighting.
func town() arenas.Arena {
	return arenas.Arena{
		Spec: arenas.Spec{
			Name:     "town",
			Classes:  []arenas.Entry{{Name: "villager", About: "lives here"}},
			Emotions: []arenas.Entry{{Name: "sociable", About: "likes company"}},
			Senses:   []arenas.Entry{{Name: "hunger", About: "need for food", Range: &arenas.Range{Max: 1}}},
			Actions:  []arenas.Entry{{Name: "eat", About: "end hunger"}, {Name: "greet", About: "greet a neighbour"}},
			Events:   []arenas.Entry{{Name: "greeted", About: "a neighbour said hello"}},
			Rules:    []arenas.Rule{{Entry: arenas.Entry{Name: "hours", About: "the length of a day", Range: &arenas.Range{Min: 1, Max: 24}}, Default: 3}},
		},
		Prepare: func(setup arenas.Setup) (arenas.Stage, error) {
			day := townDay{hours: 3}
			if hours, changed := setup.Rules["hours"]; changed {
				day.hours = hours
			}
			return arenas.Stage{Roster: []int{0, 0}, NewGame: func() (arenas.Game, error) { return day, nil }}, nil
		},
	}
}

type townDay struct{ hours float64 }

func (d townDay) Play(episode *arenas.Episode, result *arenas.Result) error {
	const greet, greeted = 1, 0
	rng := random.New(uint64(episode.Seed))
	for hour := 0.0; hour < d.hours; hour++ {
		for slot, mind := range episode.Minds {
			situation := arenas.Situation{Time: 3600 * hour, Senses: []float64{rng.Float()}, Nearby: []arenas.Actor{arenas.NPC(1 - slot)}}
			decision := mind.Decide(&situation)
			if decision.Action > greet {
				return fmt.Errorf("no action %d", decision.Action)
			}
			if other, isNPC := decision.Target.Place(); isNPC && decision.Action == greet {
				result.Lives[other].Events[greeted]++
				episode.Minds[other].Notice(arenas.Notice{Event: greeted, Amount: 1, Source: arenas.NPC(slot)})
			}
		}
	}
	result.Outcome, result.Seconds = arenas.Finished, 3600*d.hours
	for slot := range result.Lives {
		result.Lives[slot].Reached, result.Lives[slot].Lifespan = true, result.Seconds
	}
	return nil
}

// A polite mind remembers who greeted it, and greets them back.
type polite struct{ owed arenas.Actor }

func (p *polite) Reset(uint64)                { p.owed = arenas.Nobody }
func (p *polite) Notice(notice arenas.Notice) { p.owed = notice.Source }
func (p *polite) Explain() []arenas.Reason    { return []arenas.Reason{{Text: "it returns greetings"}} }

func (p *polite) Decide(*arenas.Situation) arenas.Decision {
	if p.owed == arenas.Nobody {
		return arenas.Decision{}
	}
	defer p.Reset(0)
	return arenas.Decision{Action: 1, Target: p.owed}
}

func Example() {
	arena := town()
	stage, err := arena.Prepare(arenas.Setup{Classes: []arenas.Class{{Name: "villager", Like: "villager"}}})
	if err != nil {
		log.Fatal(err)
	}
	game, err := stage.NewGame()
	if err != nil {
		log.Fatal(err)
	}
	var result arenas.Result
	result.Reset(len(stage.Roster), len(arena.Spec.Events))
	episode := arenas.Episode{Seed: 1, Minds: []arenas.Mind{&polite{owed: arenas.NPC(1)}, &polite{}}}
	if err := game.Play(&episode, &result); err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outcome, result.Lives[0].Events, result.Lives[1].Events)
	// Output: finished [3] [3]
}

package arenatest

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/npc-emotion-lab/genie/arenas"
)

// checkTracing plays each seed untraced, traced and untraced again, on one game.
func (s *subject) checkTracing() error {
	for seed := range int32(episodesPerCheck) {
		plain := trial{seed: seed, level: int(seed) % s.levels, action: anyAction, player: arenas.Player{Skill: 0.5}}
		traced, watcher := plain, onlooker{npcs: len(s.stage.Roster)}
		traced.trace = watcher.see
		records, err := s.play(plain, traced, plain)
		if err != nil {
			return err
		}
		if watcher.fault != nil {
			return fmt.Errorf("seed %d: %w", seed, watcher.fault)
		}
		if reflect.DeepEqual(records[0], records[2]) && !reflect.DeepEqual(records[0], records[1]) {
			return fmt.Errorf("seed %d played differently when traced; does showing a frame draw on the luck?", seed)
		}
	}
	return nil
}

// An onlooker checks the frames that it is shown.
type onlooker struct {
	npcs  int
	time  float64
	fault error
}

func (o *onlooker) see(frame *arenas.Frame) {
	if frame.Time < o.time {
		o.fault = errors.New("a frame is earlier than the one before it")
	}
	o.time = frame.Time
	shown := map[arenas.Actor]bool{}
	for _, body := range frame.Bodies {
		place, isNPC := body.Actor.Place()
		if shown[body.Actor] || place >= o.npcs || !isNPC && body.Actor != arenas.ThePlayer {
			o.fault = fmt.Errorf("a frame shows the actor %d twice, or there is no such actor", body.Actor)
		}
		shown[body.Actor] = true
	}
}

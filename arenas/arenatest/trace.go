package arenatest

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/npc-emotion-lab/genie/arenas"
)

// checkTracing plays each seed untraced, traced and untraced again, on one game.
func (c *checker) checkTracing() error {
	for seed := range int32(episodesPerCheck) {
		plain := trial{seed: seed, level: int(seed) % c.levels, action: anyAction, player: arenas.Player{Skill: 0.5}}
		traced, frames := plain, frameChecker{npcs: len(c.stage.Roster)}
		traced.trace = frames.check
		records, err := c.play(plain, traced, plain)
		if err != nil {
			return err
		}
		if frames.err != nil {
			return fmt.Errorf("seed %d: %w", seed, frames.err)
		}
		if reflect.DeepEqual(records[0], records[2]) && !reflect.DeepEqual(records[0], records[1]) {
			return fmt.Errorf("seed %d played differently when traced; does showing a frame draw on the luck?", seed)
		}
	}
	return nil
}

// An frameChecker checks the frames that it is shown.
type frameChecker struct {
	npcs int
	time float64
	err  error
}

func (f *frameChecker) check(frame *arenas.Frame) {
	if frame.Time < f.time {
		f.err = errors.New("a frame is earlier than the one before it")
	}
	f.time = frame.Time
	shown := map[arenas.Actor]bool{}
	for _, body := range frame.Bodies {
		slot, isNPC := body.Actor.Place()
		if shown[body.Actor] || slot >= f.npcs || !isNPC && body.Actor != arenas.ThePlayer {
			f.err = fmt.Errorf("a frame shows the actor %d twice, or there is no such actor", body.Actor)
		}
		shown[body.Actor] = true
	}
}

package replay

import (
	"context"
	"errors"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// These keep a page usable, and a town's trace within mostTraceBytes.
const mostNPCs, mostNPCTicks = 1000, 500_000

// checkSize rehearses an episode that may last for days, since that costs a fraction of recording it.
func checkSize(ctx context.Context, e *experiments.Experiment, referee *backstage.Referee, match backstage.Match) error {
	npcs := len(referee.Roster)
	if npcs > mostNPCs {
		return input.Errorf("a trace holds at most %d NPCs, and this episode has %d; watch a smaller one", mostNPCs, npcs)
	}
	if e.Spec().Clock == "" {
		return nil
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	frames, most := 0, mostNPCTicks/npcs
	match.Turns = slices.Clone(match.Turns)
	_, err := referee.Follow(ctx, &match, backstage.Witness{Frame: func(*arenas.Frame) {
		if frames++; frames > most+1 {
			stop()
		}
	}})
	if frames > most+1 {
		return input.Errorf("a trace of %d NPCs holds at most %d ticks, and this episode has more; watch one that is shorter, or has fewer NPCs", npcs, most)
	}
	if errors.Is(err, context.Canceled) {
		return err
	}
	return nil // any other failure is worth recording
}

package replay

import (
	"context"
	"errors"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// These keep a page usable, and a town's trace within mostTraceBytes.
const mostNPCs, mostNPCTicks = 1000, 500_000

// checkSize rehearses an episode that may last for days, since that costs a fraction of recording it.
func checkSize(ctx context.Context, evaluator *eval.Evaluator, trial eval.Trial) error {
	npcs := len(trial.Genomes)
	if npcs > mostNPCs {
		return input.Errorf("a trace holds at most %d NPCs, and this episode has %d; watch a smaller one", mostNPCs, npcs)
	}
	if evaluator.Experiment.Spec().Clock == "" {
		return nil
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	frames, most := 0, mostNPCTicks/npcs
	_, err := evaluator.Observe(ctx, trial, eval.Observer{Frame: func(*arenas.Frame) {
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

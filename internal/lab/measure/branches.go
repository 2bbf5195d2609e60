package measure

import (
	"context"

	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// CountBranches plays the trials of a source, and starts a record with how often each branch was taken.
func CountBranches(ctx context.Context, evaluator *eval.Evaluator, trials eval.Source) (*behaviour.Record, error) {
	branches := NewBranches(evaluator.Experiment)
	err := evaluator.Play(ctx, trials.Adjust(func(_ int, t *eval.Trial) { t.Collect |= eval.Branches }), branches.Add)
	return branches.Record(), err
}

// Branches add up the branches that were taken in some episodes.
type Branches struct {
	experiment *config.Experiment
	taken      eval.BranchCounts
	episodes   int
}

// NewBranches returns counts of zero.
func NewBranches(e *config.Experiment) *Branches {
	return &Branches{experiment: e, taken: eval.NewBranchCounts(e)}
}

// Add counts an episode, if its trial collected branches.
func (b *Branches) Add(t *eval.Trial, r *eval.Result) {
	if t.Collect&eval.Branches != 0 {
		b.episodes++
		b.taken.Add(r.Branches)
	}
}

// Record starts a record of behaviour with the counts.
func (b *Branches) Record() *behaviour.Record {
	record := behaviour.NewRecord(b.experiment.Emotions.Names(), b.experiment.Traits())
	record.BranchEpisodes = b.episodes
	for i, class := range b.experiment.Classes {
		record.Classes = append(record.Classes, behaviour.Class{Tree: behaviour.NewTree(class.Name, class.Tree, b.taken[i])})
	}
	return record
}

package reports

import (
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/render/summary"
)

// Story says in plain sentences what a run changed, or how a cast played.
//
// It says that a figure rose or fell only if the 95% intervals agree: with
// several replicates, that of the mean change; with one, those of its episodes.
func Story(measured *result.Summary) []string { return summary.Of(measured).Sentences() }

package comparison

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// A Finding is the answer of a search for the first episode that plays differently.
type Finding struct {
	Searched    int    `json:"episodes_searched"`
	SameGenomes bool   `json:"same_genomes"` // the baseline's; otherwise each side played its own
	First       *First `json:"first_difference,omitempty"`
	Skipped     string `json:"skipped,omitempty"` // why there was no search

	notes  []string // on what was played
	traces [2]*replay.Trace
}

// First is a difference, with the episode that has it.
type First struct {
	Episode int   `json:"episode"`
	Seed    int32 `json:"seed"`
	*replay.Difference
}

// Heading says in one sentence what the search found.
func (f *Finding) Heading() string {
	switch {
	case f.Skipped != "":
		return "No replays: " + f.Skipped + "."
	case f.First == nil:
		return fmt.Sprintf("Nothing plays differently in the first %s.", page.Count(f.Searched, "episode"))
	}
	return fmt.Sprintf("The first difference is in episode %d (seed %d), at tick %d: %s.", f.First.Episode, f.First.Seed, f.First.Tick, f.First.What)
}

// Details give the difference on each side, and say what was played.
func (f *Finding) Details() []string {
	if f.First == nil {
		return f.notes
	}
	return append([]string{"Before: " + f.First.Before + ".", "After: " + f.First.After + "."}, f.notes...)
}

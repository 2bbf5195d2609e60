package gate

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// An upgrade says which of the changed inputs genie changed itself, after the baseline was recorded.
type upgrade struct {
	rereadMap     bool // it reads the same Tiled map differently
	changedPreset bool
	withOwnChange bool // some other input changed too
}

// findUpgrade looks for inputs whose hash in the baseline is the one that the first release would give the candidate's.
func findUpgrade(changed []string, before, after map[string]string) (u upgrade) {
	for _, name := range changed {
		switch earlier := after[name+config.FirstRulesSuffix]; {
		case earlier == "" || earlier != before[name]:
			u.withOwnChange = true
		case name == "map":
			u.rereadMap = true
		default:
			u.changedPreset = true
		}
	}
	return u
}

// excuseUpgrade turns each regression into an inconclusive result, if the upgrade may be its cause.
// A change of the preset does not excuse one that comes with a change of the user's own.
func (r *Result) excuseUpgrade() {
	var note string
	switch u := r.upgrade; {
	case u.rereadMap:
		note = "the new reading of the map may be the cause"
	case u.changedPreset && !u.withOwnChange:
		note = "the change to the preset may be the cause"
	default:
		return
	}
	for i := range r.Checks {
		if c := &r.Checks[i]; c.Verdict == Regression {
			c.Verdict, c.Note = Inconclusive, note
		}
	}
}

func (r *Result) upgradeNotice() (text string) {
	if r.upgrade.rereadMap {
		text = "The baseline's genie read this Tiled map differently, so a difference is no regression; check the level with genie map, and record a new baseline with --accept. "
	}
	if !r.upgrade.changedPreset {
		return text
	}
	meaning := "so a difference is no regression"
	if r.upgrade.withOwnChange && !r.upgrade.rereadMap {
		meaning = "and so have inputs of your own, so either may be the cause of a difference"
	}
	return text + fmt.Sprintf("The preset %s has changed since the baseline was recorded, %s. "+
		"Record a new baseline with --accept or, to play it as first released, name a file that holds only \"arena: %[1]s\". ", r.Arena, meaning)
}

package playtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Merge readies several folders, as from several machines, to be reported as one. Folders of one arena must
// have the same setup.
//
// Machines may reuse a code, so a participant is known by the code and the first episode. One who is in
// several folders, since one was copied from another, counts only in the folder that has most of that participant.
func Merge(all []*Records) (warnings []string, err error) {
	for i, r := range all {
		for _, earlier := range all[:i] {
			if differs := earlier.differenceFrom(&r.Setup); differs != "" && (earlier.Arena == r.Arena || earlier.Scripted != r.Scripted) {
				return nil, input.Errorf("%s differs from %s in %s, so they cannot be reported as one", r.Dir, earlier.Dir, differs)
			}
			if earlier.Arena == r.Arena {
				warnings = append(warnings, dropCopies(earlier, r)...)
			}
		}
	}
	return warnings, nil
}

func dropCopies(a, b *Records) (warnings []string) {
	var copied, reused []int
	for _, code := range a.participants() {
		inA, inB := a.Of(code), b.Of(code)
		switch {
		case len(inB) == 0:
		case inA[0].digest != inB[0].digest:
			reused = append(reused, code)
		case a.amountOf(code) < b.amountOf(code):
			copied = append(copied, code)
			a.drop(code)
		default:
			copied = append(copied, code)
			b.drop(code)
		}
	}
	if copied != nil {
		warnings = append(warnings, fmt.Sprintf("%s and %s hold copies of the same participants (%d), who count once", a.Dir, b.Dir, len(copied)))
	}
	if reused != nil {
		warnings = append(warnings, fmt.Sprintf("%s and %s gave the codes %s to different people, who all count but met the same episodes in the same order",
			a.Dir, b.Dir, strings.Trim(fmt.Sprint(reused), "[]")))
	}
	return warnings
}

// amountOf grows with every episode and every answer of a participant.
func (r *Records) amountOf(code int) int {
	a := cmp.Or(r.Answers[code], &Answers{})
	return len(r.Of(code)) + len(a.Blind) + len(a.Pairs) + len(a.Ratings)
}

func (r *Records) drop(code int) {
	r.Playthroughs = slices.DeleteFunc(r.Playthroughs, func(t *Playthrough) bool { return t.Participant == code })
	delete(r.Answers, code)
}

package playtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Merge readies several folders, as from several machines, to be reported as one. Folders of one arena must
// have the same setup, but studies may ask different forms.
//
// Machines may reuse a code, so an episode is known by its content. One that is in two folders, since
// one was copied from the other, counts only in the folder that has more of its participant.
func Merge(all []*Records) (warnings []string, err error) {
	for i, r := range all {
		for _, earlier := range all[:i] {
			if differs := earlier.differenceFrom(&r.Setup); differs != "" && (earlier.Arena == r.Arena || earlier.Scripted != r.Scripted) {
				return nil, input.Errorf("%s differs from %s in %s, so they cannot be reported as one", r.Dir, earlier.Dir, differs)
			}
			if earlier.Arena == r.Arena && earlier.asksAs(&r.Setup) {
				warnings = append(warnings, dropCopies(earlier, r)...)
			}
		}
	}
	return warnings, nil
}

func dropCopies(a, b *Records) (warnings []string) {
	var copies int
	var reused []int
	for _, code := range a.participants() {
		lesser, greater := b, a
		if a.amountOf(code) < b.amountOf(code) {
			lesser, greater = a, b
		}
		copies += lesser.dropCopiesOf(greater.Of(code), code)
		if lesser.Of(code) != nil {
			reused = append(reused, code)
		}
	}
	if copies > 0 {
		warnings = append(warnings, fmt.Sprintf("%s and %s hold copies of the same episodes (%d), which count once", a.Dir, b.Dir, copies))
	}
	if reused != nil {
		warnings = append(warnings, fmt.Sprintf("%s and %s both have episodes of their own under the codes %s; these count as different people, who met the same seeds in the same order",
			a.Dir, b.Dir, strings.Trim(fmt.Sprint(reused), "[]")))
	}
	return warnings
}

// amountOf grows with every episode and every answer of a participant.
func (r *Records) amountOf(code int) int {
	a := cmp.Or(r.Answers[code], &Answers{})
	return len(r.Of(code)) + len(a.Blind) + len(a.Pairs) + len(a.Ratings)
}

// dropCopiesOf leaves out a participant's episodes that are among the originals, with the answers about them, and counts them.
func (r *Records) dropCopiesOf(originals []*Playthrough, code int) (count int) {
	for _, t := range r.Of(code) {
		if !slices.ContainsFunc(originals, func(original *Playthrough) bool { return original.digest == t.digest }) {
			continue
		}
		count++
		r.Playthroughs = slices.DeleteFunc(r.Playthroughs, func(other *Playthrough) bool { return other == t })
		if a := r.Answers[code]; a != nil && t.SawMarked && t.isFinished() {
			delete(a.Blind, t.Emotion)
		}
	}
	if r.Of(code) == nil {
		delete(r.Answers, code)
	}
	return count
}

package gate

import (
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const (
	// noiseLevel is the chance that noise alone is called a change in behaviour. It is strict, since every
	// comparison looks, and since a few replicates that settle on one of two strategies are far from normal.
	noiseLevel = 0.002
	// suspectLevel is for an edited branch of a class that is already known to have changed.
	suspectLevel = 0.05
	// smallestListed is a [behaviour.Change.Size] below which a change is of no interest, however sure, unless it is of an edited branch.
	smallestListed = 0.002
)

// evidence is all that two summaries say about behaviour.
type evidence struct {
	tests []behaviour.Test
	// atStart are the tests of generation 0, if two runs began alike. Evolution adds no noise to those.
	atStart []behaviour.Test
	isSame  bool   // the same seeds gave the same actions and events
	lacks   string // what a pass would need, if there are too few samples
}

// explain fills in the changes in behaviour.
func (r *Result) explain(before, after *result.Summary, limits []Limit) evidence {
	reader, old, now := newRateReader(before, after), &before.Replicates[0], &after.Replicates[0]
	e := evidence{isSame: r.Paired && slices.EqualFunc(before.Replicates, after.Replicates, actAlike)}
	r.Behaviour = []behaviour.Change{}
	if e.isSame {
		return e
	}
	ofEpisodes := func(old, now *result.Figures) []behaviour.Test {
		return behaviour.Tests(reader.ofEpisodes(before, old, now), reader.ofEpisodes(after, now, old))
	}
	switch {
	case r.isPlay():
		e.tests = ofEpisodes(&old.Figures, &now.Figures)
		if min(old.Episodes, now.Episodes) < leastEpisodes {
			e.lacks = fmt.Sprintf("at least %d episodes a side", leastEpisodes)
		}
	case min(len(before.Replicates), len(after.Replicates)) < leastReplicates:
		e.lacks = fmt.Sprintf("at least %d replicates a side", leastReplicates)
		r.BehaviourNotes = append(r.BehaviourNotes, "To tell a change in evolved behaviour from the luck of evolution takes "+e.lacks+".")
	default:
		e.tests = behaviour.Tests(reader.ofReplicates(before), reader.ofReplicates(after))
	}
	r.Behaviour = listed(e.tests, limits)
	if len(r.Behaviour) == 0 && r.startAlike(old, now) && (reader.isCoarse || old.Start.Rates != nil && now.Start.Rates != nil) {
		e.atStart = ofEpisodes(old.Start, now.Start)
		r.Behaviour = listed(e.atStart, limits)
		if len(r.Behaviour) > 0 {
			r.BehaviourNotes = append(r.BehaviourNotes, "These changes are in generation 0, where both runs have the same genomes and evolution adds no noise.")
		}
	}
	if reader.isCoarse && len(reader.actions)+len(reader.events) > 0 {
		r.BehaviourNotes = append(r.BehaviourNotes, r.coarseNote(old, now))
	}
	return e
}

// actAlike counts an action or an event that one side does not know as one that never happened there.
func actAlike(a, b result.Replicate) bool {
	isWithin := func(some, all map[string]float64) bool {
		for name, value := range some {
			if all[name] != value {
				return false
			}
		}
		return true
	}
	return isWithin(a.Actions, b.Actions) && isWithin(b.Actions, a.Actions) && isWithin(a.Events, b.Events) && isWithin(b.Events, a.Events)
}

// startAlike reports whether two runs have the same genomes in generation 0.
func (r *Result) startAlike(old, now *result.Replicate) bool {
	bearsOnGenomes := func(name string) bool {
		return name == "evolution" || name == "emotions" || name == "classes" || name == "feelings"
	}
	return old.Start != nil && now.Start != nil && old.Seed == now.Seed && !slices.ContainsFunc(r.Changed, bearsOnGenomes)
}

// listed picks the changes to show. Branches only explain: those of a class whose actions and
// events are as before are left out, so that no way of rewriting a tree counts as a change.
func listed(tests []behaviour.Test, limits []Limit) []behaviour.Change {
	pick := func(level float64, keep func(behaviour.Test) bool) []behaviour.Change {
		changes := behaviour.BeyondNoise(slices.DeleteFunc(slices.Clone(tests), func(t behaviour.Test) bool { return !keep(t) }), level)
		return slices.DeleteFunc(changes, func(c behaviour.Change) bool { return c.Size() < smallestListed && c.Edit == "" })
	}
	changes := pick(noiseLevel, func(t behaviour.Test) bool { return t.Kind != behaviour.BranchRate })
	// A limit is corrected for fewer tests, so it can fail on a change that the above leaves out.
	for _, limit := range limits {
		for _, change := range pick(noiseLevel, func(t behaviour.Test) bool { return t.Kind != behaviour.BranchRate && limit.covers(t.Change) }) {
			if !slices.Contains(changes, change) {
				changes = append(changes, change)
			}
		}
	}
	isOfChangedClass := func(t behaviour.Test) bool {
		return t.Kind == behaviour.BranchRate && slices.ContainsFunc(changes, func(c behaviour.Change) bool { return c.Class == t.Class })
	}
	// The few edited branches are the first suspects, so they are not corrected for the many others.
	edited := pick(suspectLevel, func(t behaviour.Test) bool { return isOfChangedClass(t) && t.Edit != "" })
	unedited := pick(noiseLevel, func(t behaviour.Test) bool { return isOfChangedClass(t) && t.Edit == "" })
	changes = append(append(changes, edited...), unedited...)
	slices.SortStableFunc(changes, behaviour.LargestFirst)
	return changes
}

func (r *Result) coarseNote(old, now *result.Replicate) string {
	switch {
	case old.Rates != nil:
		return "The candidate records no branches, and events only for all classes together, so only its actions and those events were compared."
	case r.isPlay() && now.Rates == nil:
		return "Neither side records branches, or the spread of events, so only actions were compared."
	}
	return "The baseline records no branches, and events only for all classes together, so only its actions and those events were compared. A new one, by --accept, will name branches too."
}

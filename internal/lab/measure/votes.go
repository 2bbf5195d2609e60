package measure

import (
	"runtime"
	"sync"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// Votes count how many of a population pick each action in each situation. They give its variety while its members change.
// Each member stands as its [Variety.Choices].
type Votes struct {
	counts   [][]int // by situation and action
	agreeing int     // pairs, summed over the situations
	pairs    int     // likewise
}

// Votes counts those of a population, in parallel. That gives the agreeing pairs without comparing any two members.
func (v *Variety) Votes(class int, population []genome.Genome) *Votes {
	situations, actions := v.Situations[class], len(v.Experiment.Arena.Spec.Actions)
	votes := &Votes{counts: newRows[int](len(situations), actions), pairs: pairsAmong(len(population)) * len(situations)}
	if len(situations) == 0 {
		return votes // the class may have no mind
	}
	byWorker := newRows[int](min(v.Workers, runtime.GOMAXPROCS(0), len(population)), len(situations)*actions)
	var group sync.WaitGroup
	for worker, own := range byWorker {
		group.Go(func() {
			mind := eval.NewMind(v.Experiment, class, nil)
			for member := worker; member < len(population); member += len(byWorker) {
				mind.Answer(population[member], situations, func(situation, action int) { own[situation*actions+action]++ })
			}
		})
	}
	group.Wait()
	for situation, counts := range votes.counts {
		for action := range counts {
			for _, own := range byWorker {
				counts[action] += own[situation*actions+action]
			}
			votes.agreeing += pairsAmong(counts[action])
		}
	}
	return votes
}

func pairsAmong(count int) int { return count * (count - 1) / 2 }

// Variety is 0 for a class that never decides.
func (v *Votes) Variety() float64 { return float64(v.pairs-v.agreeing) / float64(max(1, v.pairs)) }

// RiseWithout is what the variety gains when a member leaves, before another takes its place.
func (v *Votes) RiseWithout(member []int) float64 {
	return float64(v.agreeingWith(member)-len(member)) / float64(max(1, v.pairs))
}

// FallWith is the most that the variety loses when a newcomer takes that place.
func (v *Votes) FallWith(newcomer []int) float64 {
	return float64(v.agreeingWith(newcomer)) / float64(max(1, v.pairs))
}

func (v *Votes) agreeingWith(choices []int) (count int) {
	for situation, action := range choices {
		count += v.counts[situation][action]
	}
	return count
}

// Replace takes away one member's votes, and adds another's.
func (v *Votes) Replace(member, newcomer []int) {
	for situation, action := range member {
		v.counts[situation][action]--
		v.agreeing -= v.counts[situation][action]
	}
	for situation, action := range newcomer {
		v.agreeing += v.counts[situation][action]
		v.counts[situation][action]++
	}
}

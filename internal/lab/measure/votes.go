package measure

import "github.com/npc-emotion-lab/genie/genome"

// Votes count how many of a population pick each action in each situation. They give its variety while its members change.
// Each member stands as its [Variety.Choices].
type Votes struct {
	counts   [][]int // by situation and action
	agreeing int     // pairs, summed over the situations
	pairs    int     // likewise
}

// Votes counts those of a population.
func (v *Variety) Votes(class int, population []genome.Genome) *Votes {
	situations := len(v.Situations[class])
	votes := &Votes{counts: newRows[int](situations, len(v.Experiment.Arena.Spec.Actions)), pairs: len(population) * (len(population) - 1) / 2 * situations}
	for _, genes := range population {
		votes.Replace(nil, v.Choices(class, genes))
	}
	return votes
}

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

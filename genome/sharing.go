package genome

import (
	"math"
	"slices"
)

// shareFitness returns the scores after fitness sharing: each genome's lead over the
// worst, divided by the size of its niche. Using the lead keeps sharing
// indifferent to the sign and scale of the scores.
func shareFitness(scored []Scored, free []int, radius float64) []Scored {
	const maxCompared = 500 // a larger population is stood for by evenly spaced members
	worst := scored[0].Fitness
	for _, s := range scored {
		worst = min(worst, s.Fitness)
	}
	sample := min(len(scored), maxCompared)
	result := slices.Clone(scored)
	for i := range result {
		others := 0.0
		for member := range sample {
			if j := member * len(scored) / sample; j != i {
				others += max(0, 1-distance(scored[i].Genome, scored[j].Genome, free)/radius)
			}
		}
		// Halving first keeps the lead finite, however far apart the scores are.
		result[i].Fitness = (float64(scored[i].Fitness/2) - float64(worst/2)) / (1 + others*float64(len(scored))/float64(sample))
	}
	return result
}

func distance(a, b Genome, free []int) float64 {
	squares := 0.0
	for _, gene := range free {
		squares += float64((a[gene] - b[gene]) * (a[gene] - b[gene]))
	}
	return math.Sqrt(squares / float64(max(1, len(free))))
}

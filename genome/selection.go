package genome

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// picker returns a function that draws one parent without another look at the population.
func (b Breeding) picker(r ranking, population int, stream *random.Stream) func() int {
	switch b.Selection {
	case Truncation:
		return r.truncation(int(math.Round(b.ParentShare*float64(population))), stream)
	case Tournament:
		return r.tournament(b.TournamentSize, stream)
	case Rank:
		return r.wheel(r.rankWeights(), stream)
	case Roulette:
		return r.wheel(r.rouletteWeights(), stream)
	default:
		return func() int { return stream.Intn(population) }
	}
}

// truncation draws uniformly from the best places. Genomes that tie at the cut share the
// places left, so none is dropped by the tie-break alone.
func (r ranking) truncation(places int, stream *random.Stream) func() int {
	places = min(max(places, 1), len(r))
	last := r[places-1]
	tieStart, tieEnd := places-1, places
	for tieStart > 0 && !r[tieStart-1].beats(last) {
		tieStart--
	}
	for tieEnd < len(r) && !last.beats(r[tieEnd]) {
		tieEnd++
	}
	return func() int {
		if place := stream.Intn(places); place < tieStart {
			return int(r[place].position)
		}
		return int(random.Pick(stream, r[tieStart:tieEnd]).position)
	}
}

// tournament is fair on ties because the first drawn wins them, and anyone is
// as likely to be drawn first.
func (r ranking) tournament(size int, stream *random.Stream) func() int {
	return func() int {
		winner := random.Pick(stream, r)
		for range size - 1 {
			if rival := random.Pick(stream, r); rival.beats(winner) {
				winner = rival
			}
		}
		return int(winner.position)
	}
}

// rankWeights gives equals the mean of their ranks.
func (r ranking) rankWeights() []float64 {
	weights := make([]float64, len(r))
	for start, end := 0, 0; start < len(r); start = end {
		for end < len(r) && !r[start].beats(r[end]) {
			end++
		}
		for i := start; i < end; i++ {
			weights[i] = float64(2*len(r) - start - end + 1)
		}
	}
	return weights
}

// rouletteWeights gives each genome its lead over the worst, as a share of the best's lead. If
// all are barred, only the least barred take part.
func (r ranking) rouletteWeights() []float64 {
	end := 1
	for end < len(r) && r[end].barred == r[0].barred {
		end++
	}
	// Halving first keeps a lead finite, however far apart the scores are.
	lead := func(s rankEntry) float64 { return float64(s.fitness/2) - float64(r[end-1].fitness/2) }
	weights := make([]float64, end)
	for i := range weights {
		weights[i] = 1
		if lead(r[0]) > 0 {
			weights[i] = lead(r[i]) / lead(r[0])
		}
	}
	return weights
}

// wheel is roulette-wheel selection, by binary search in the cumulative weights. It overwrites
// the weights.
func (r ranking) wheel(weights []float64, stream *random.Stream) func() int {
	for i := 1; i < len(weights); i++ {
		weights[i] += weights[i-1]
	}
	return func() int {
		place, _ := slices.BinarySearch(weights, stream.Float()*weights[len(weights)-1])
		return int(r[place].position)
	}
}

// shareFitness returns the scores after fitness sharing: each genome's lead over the
// worst, divided by the size of its niche. Using the lead keeps sharing
// indifferent to the sign and scale of the scores.
func shareFitness(scored []Scored, free []int, radius float64) []Scored {
	const maxCompared = 500 // a larger population is sampled at even spacing
	worst := slices.MinFunc(scored, func(a, b Scored) int { return cmp.Compare(a.Fitness, b.Fitness) }).Fitness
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

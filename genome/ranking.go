package genome

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// A ranking orders the genomes that may breed, best first, with ties broken at random.
type ranking []rankEntry

type rankEntry struct {
	barred, fitness float64
	tieBreak        uint32
	position        int32 // in the population
}

func rank(scored []Scored, stream *random.Stream) ranking {
	r := make(ranking, 0, len(scored))
	allBarred := !slices.ContainsFunc(scored, func(s Scored) bool { return s.BarredShare == 0 })
	for i, s := range scored {
		if s.BarredShare == 0 || allBarred {
			r = append(r, rankEntry{s.BarredShare, s.Fitness, uint32(stream.Uint64()), int32(i)})
		}
	}
	if allBarred || len(r) < 2 {
		slices.SortFunc(r, rankEntry.compare)
		return r
	}
	return r.sortedByBuckets()
}

// sortedByBuckets is a bucket sort by fitness, for a ranking in which none is barred. When the
// scores are spread out, it needs almost no comparisons.
func (r ranking) sortedByBuckets() ranking {
	best, worst := r[0].fitness, r[0].fitness
	for _, s := range r {
		best, worst = max(best, s.fitness), min(worst, s.fitness)
	}
	// Halving first keeps a lag finite, however far apart the scores are.
	lag := func(fitness float64) float64 { return float64(best/2) - float64(fitness/2) }
	longest := cmp.Or(lag(worst), 1)
	bucket := func(s rankEntry) int { return int(lag(s.fitness) / longest * float64(len(r)-1)) }
	starts, sorted := make([]int32, len(r)+1), make(ranking, len(r))
	for _, s := range r {
		starts[bucket(s)]++
	}
	for i := range r {
		starts[i+1] += starts[i]
	}
	for _, s := range r { // each bucket fills from its end
		start := &starts[bucket(s)]
		*start--
		sorted[*start] = s
	}
	for i := range r {
		if part := sorted[starts[i]:starts[i+1]]; len(part) > 1 {
			slices.SortFunc(part, rankEntry.compare)
		}
	}
	return sorted
}

// compare is a total order, so no result depends on how the library sorts.
func (a rankEntry) compare(b rankEntry) int {
	switch {
	case a.beats(b):
		return -1
	case b.beats(a):
		return 1
	}
	return cmp.Or(cmp.Compare(a.tieBreak, b.tieBreak), cmp.Compare(a.position, b.position))
}

func (a rankEntry) beats(b rankEntry) bool {
	return a.barred < b.barred || a.barred == b.barred && a.fitness > b.fitness
}

// positions returns those of the best n, or of all if there are fewer.
func (r ranking) positions(n int) []int {
	positions := make([]int, min(n, len(r)))
	for i := range positions {
		positions[i] = int(r[i].position)
	}
	return positions
}

package genome

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/random"
)

// A ranking orders the genomes that may breed, best first and equals at random.
type ranking struct {
	scored []Scored
	order  []int
}

func rank(scored []Scored, stream *random.Stream) ranking {
	r := ranking{scored: scored, order: make([]int, 0, len(scored))}
	allBarred := !slices.ContainsFunc(scored, func(s Scored) bool { return s.Barred == 0 })
	for i, s := range scored {
		if s.Barred == 0 || allBarred {
			r.order = append(r.order, i)
		}
	}
	lots := make([]uint64, len(scored))
	for i := range lots {
		lots[i] = stream.Uint64()
	}
	slices.SortFunc(r.order, func(a, b int) int {
		if order := r.compare(a, b); order != 0 {
			return order
		}
		return cmp.Compare(lots[a], lots[b])
	})
	return r
}

// compare is negative when a is the better genome.
func (r ranking) compare(a, b int) int {
	first, second := &r.scored[a], &r.scored[b]
	if first.Barred != second.Barred {
		return cmp.Compare(first.Barred, second.Barred)
	}
	return cmp.Compare(second.Fitness, first.Fitness)
}

// picker returns a function that draws one parent in constant time.
func (b Breeding) picker(r ranking, stream *random.Stream) func() int {
	switch b.Selection {
	case Truncation:
		return r.truncation(b.ParentShare, stream)
	case Tournament:
		return r.tournament(b.TournamentSize, stream)
	default:
		return func() int { return stream.Intn(len(r.scored)) }
	}
}

// truncation draws evenly from the best share. Genomes that tie at the cut
// share the places left, so none is dropped by luck.
func (r ranking) truncation(share float64, stream *random.Stream) func() int {
	places := int(math.Round(share * float64(len(r.scored))))
	places = min(max(places, 1), len(r.order))
	last := r.order[places-1]
	tieStart, tieEnd := places-1, places
	for tieStart > 0 && r.compare(r.order[tieStart-1], last) == 0 {
		tieStart--
	}
	for tieEnd < len(r.order) && r.compare(r.order[tieEnd], last) == 0 {
		tieEnd++
	}
	return func() int {
		if place := stream.Intn(places); place < tieStart {
			return r.order[place]
		}
		return random.Pick(stream, r.order[tieStart:tieEnd])
	}
}

// tournament is fair on ties because the first drawn wins them, and anyone is
// as likely to be drawn first.
func (r ranking) tournament(size int, stream *random.Stream) func() int {
	return func() int {
		winner := random.Pick(stream, r.order)
		for range size - 1 {
			if rival := random.Pick(stream, r.order); r.compare(rival, winner) < 0 {
				winner = rival
			}
		}
		return winner
	}
}

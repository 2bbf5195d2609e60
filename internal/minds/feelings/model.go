package feelings

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// Factors are the genes that feelings need.
var Factors = [...]string{"openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"}

// A Model is a file of feelings, checked and compiled. It is safe to share.
type Model struct {
	senses      int      // of the arena
	pushes      [][]push // by event
	decay       decayTable
	faint       float64
	amplify     float64
	factors     [len(Factors)]factor
	dyads       []Dyad
	traitsDrawn int // the traits in a personality
	numb        bool
}

// A push is what one unit of an event adds to an emotion.
type push struct {
	emotion int
	by      float64
}

type factor struct {
	gene    int
	effects Levels      // its row of the OCEAN table
	traits  [2][]string // low, high
}

// Disabled returns a model with the same senses and traits, in which nothing is ever felt.
func (m *Model) Disabled() *Model {
	numb := *m
	numb.pushes, numb.numb = make([][]push, len(m.pushes)), true
	return &numb
}

// IsDisabled reports whether nothing is ever felt.
func (m *Model) IsDisabled() bool { return m.numb }

// gains returns the factor by which a personality amplifies each emotion. A bias b toward an
// emotion multiplies by 1+b, and one against it divides by as much. So no gain reaches 0,
// and every cell of the table counts whatever the other traits.
func (m *Model) gains(genes []float64) (gains Levels) {
	for i := range m.factors {
		f := &m.factors[i]
		trait := minds.Signed(genes[f.gene])
		for emotion, effect := range f.effects {
			gains[emotion] += float64(effect * trait)
		}
	}
	for emotion, sum := range gains {
		if bias := float64(sum * m.amplify); bias >= 0 {
			gains[emotion] = 1 + bias
		} else {
			gains[emotion] = 1 / (1 - bias)
		}
	}
	return gains
}

// The ends of a factor.
const (
	low = iota
	high
)

// HasTraits reports whether the file lists any.
func (m *Model) HasTraits() bool { return m.traitsDrawn > 0 }

// Draw picks a personality's traits, never from both ends of one factor. It returns
// a gene for each of [Factors]: 0.5 with no trait, and 0 or 1 with all those of an end.
func (m *Model) Draw(rng *random.Stream) (genes [len(Factors)]float64) {
	var taken [len(Factors)][2]int
	for range m.traitsDrawn {
		var open []int // a factor's end, once for each trait left there
		for i := range m.factors {
			for end, words := range m.factors[i].traits {
				if taken[i][1-end] == 0 {
					open = append(open, slices.Repeat([]int{2*i + end}, len(words)-taken[i][end])...)
				}
			}
		}
		picked := random.Pick(rng, open)
		taken[picked/2][picked%2]++
	}
	for i, count := range taken {
		genes[i] = 0.5
		for end, sign := range [2]float64{low: -1, high: 1} {
			if count[end] > 0 {
				genes[i] += sign * float64(count[end]) / float64(2*len(m.factors[i].traits[end]))
			}
		}
	}
	return genes
}

// Words gives the traits nearest to any genome, the most marked first, and no more than are drawn.
func (m *Model) Words(genes []float64) (words []string) {
	type marked struct {
		word string
		by   float64
	}
	var found []marked
	for i := range m.factors {
		trait, list := minds.Signed(genes[m.factors[i].gene]), m.factors[i].traits[high]
		if trait < 0 {
			list = m.factors[i].traits[low]
		}
		for rank, word := range list {
			if by := float64(math.Abs(trait)*float64(len(list))) - float64(rank); by >= 0.5 {
				found = append(found, marked{word, by})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b marked) int { return cmp.Compare(b.by, a.by) })
	for _, trait := range found[:min(len(found), m.traitsDrawn)] {
		words = append(words, trait.word)
	}
	return words
}

package feelings

import "github.com/npc-emotion-lab/genie/internal/minds"

// Factors are the genes that feelings need.
var Factors = [...]string{"openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"}

// A Model is a file of feelings, checked and compiled. It is safe to share.
type Model struct {
	senses  int      // of the arena
	pushes  [][]push // by event
	fading  fading
	faint   float64
	amplify float64
	factors [len(Factors)]factor
	dyads   []Dyad
	drawn   int // the traits in a personality
	numb    bool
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

// Numb returns a model with the same senses and traits, in which nothing is ever felt.
func (m *Model) Numb() *Model {
	numb := *m
	numb.pushes, numb.numb = make([][]push, len(m.pushes)), true
	return &numb
}

// IsNumb reports whether nothing is ever felt.
func (m *Model) IsNumb() bool { return m.numb }

// gains says how many times over a personality feels each emotion. Leaning for
// an emotion multiplies by as much as leaning against it divides, so no gain
// reaches 0 and every cell of the table counts, whatever the other traits.
func (m *Model) gains(genes []float64) (gains Levels) {
	for i := range m.factors {
		f := &m.factors[i]
		trait := minds.Signed(genes[f.gene])
		for emotion, effect := range f.effects {
			gains[emotion] += float64(effect * trait)
		}
	}
	for emotion, sum := range gains {
		if lean := float64(sum * m.amplify); lean >= 0 {
			gains[emotion] = 1 + lean
		} else {
			gains[emotion] = 1 / (1 - lean)
		}
	}
	return gains
}

package genome

import (
	"fmt"
	"maps"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/random"
)

const (
	maxEmotions = 64
	// Drawn genes have six decimals, so that files show them short and exact.
	geneSteps = 1_000_000
)

// A Genome is one NPC's emotions, each in [0,1], in the order of its [Set].
type Genome []float64

// A Set is an ordered list of emotions, some of which may be pinned. The order
// matters to crossover, which tends to keep neighbours together. A Set never
// changes, so it is safe to share.
type Set struct {
	names  []string
	pinned map[int]float64
}

// FPS returns the GENIE paper's emotions for a first-person shooter.
func FPS() Set { return Set{names: []string{"afraid", "angry", "bold", "tactical", "yielding"}} }

// Stealth returns the GENIE paper's emotions for a stealth game.
func Stealth() Set { return Set{names: []string{"bold", "forgetful", "paranoid", "strategic"}} }

// RPG returns the GENIE paper's emotions for a role-playing game.
func RPG() Set {
	return Set{names: []string{"anxious", "cautious", "considerate", "panicked", "self_assured", "shy"}}
}

// Roguelike returns the GENIE paper's emotions for a roguelike.
func Roguelike() Set { return Set{names: []string{"angry", "coward", "greedy"}} }

// NewSet returns a set of 1 to 64 emotions. Names are kept in lower case, with
// "_" for "-" and spaces.
func NewSet(names ...string) (Set, error) {
	if len(names) == 0 || len(names) > maxEmotions {
		return Set{}, fmt.Errorf("a set needs 1 to %d emotions, not %d", maxEmotions, len(names))
	}
	var set Set
	for _, typed := range names {
		name := input.Fold(typed)
		if !input.IsWord(name) {
			return Set{}, fmt.Errorf("emotion %s must start with a letter and hold only letters, digits and _", input.Quote(typed))
		}
		if slices.Contains(set.names, name) {
			return Set{}, fmt.Errorf("emotion %s is listed twice", input.Quote(typed))
		}
		set.names = append(set.names, name)
	}
	return set, nil
}

// Names returns the emotions in order.
func (s Set) Names() []string { return slices.Clone(s.names) }

// Pin returns a set in which the emotion always has the given value.
func (s Set) Pin(name string, value float64) (Set, error) {
	gene := input.Index(s.names, name)
	if gene < 0 {
		return Set{}, fmt.Errorf("%s", input.Unknown("emotion", name, s.names))
	}
	if !isShare(value) {
		return Set{}, fmt.Errorf("%s must be from 0 to 1, not %v", s.names[gene], value)
	}
	pinned := map[int]float64{}
	maps.Copy(pinned, s.pinned)
	pinned[gene] = value
	return Set{names: s.names, pinned: pinned}, nil
}

// Pinned returns the value at which the emotion is held, if it is.
func (s Set) Pinned(name string) (value float64, ok bool) {
	value, ok = s.pinned[input.Index(s.names, name)]
	return value, ok
}

// Random returns n genomes whose free genes are uniform in [0,1]. Pinning one
// gene leaves the draws of the others as they were, so an ablation starts from
// the same population as its control.
func (s Set) Random(n int, seed uint64) []Genome {
	stream := random.New(seed)
	genomes := s.blank(n)
	for _, genome := range genomes {
		for gene := range genome {
			drawn := float64(stream.Intn(geneSteps+1)) / geneSteps
			if _, isPinned := s.pinned[gene]; !isPinned {
				genome[gene] = drawn
			}
		}
	}
	return genomes
}

// blank returns n genomes that hold only the pinned values.
func (s Set) blank(n int) []Genome {
	size := len(s.names)
	template := make(Genome, size)
	for gene, value := range s.pinned {
		template[gene] = value
	}
	genes := slices.Repeat(template, n)
	genomes := make([]Genome, n)
	for i := range genomes {
		genomes[i] = genes[i*size : (i+1)*size : (i+1)*size]
	}
	return genomes
}

// free lists the genes that evolve.
func (s Set) free() []int {
	var genes []int
	for gene := range s.names {
		if _, isPinned := s.pinned[gene]; !isPinned {
			genes = append(genes, gene)
		}
	}
	return genes
}

func isShare(value float64) bool { return value >= 0 && value <= 1 }

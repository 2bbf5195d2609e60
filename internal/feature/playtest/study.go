package playtest

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A Form is one of a study's sets of questions.
type Form string

// The forms, in the order in which they are asked.
const (
	Blind   Form = "blind"   // after each episode: which emotion drove the marked NPCs?
	Pairs   Form = "pairs"   // which pairs of emotion and action did you notice? The paper's Table III.
	Ratings Form = "ratings" // how well was each emotion shown? Its Table IV.
)

// Forms lists them all.
var Forms = []Form{Blind, Pairs, Ratings}

// Grades are the paper's answers to the ratings form, worst first.
var Grades = []string{"poor", "fair", "good", "very good", "perfect"}

// A Study is the design of a perception study. It is within subjects: each participant plays one episode for
// each emotion, in which that emotion alone drives the marked NPCs.
type Study struct {
	Forms    []Form      `json:"forms"`
	Emotions []Described `json:"emotions"`
	Pairs    []Pair      `json:"pairs,omitempty"`
}

// A Described is an emotion or an action, with the arena's words for it.
type Described struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

// A Pair is an action that an emotion brings about.
type Pair struct {
	Emotion string    `json:"emotion"`
	Action  Described `json:"action"`
}

// Name is how answers refer to the pair.
func (p Pair) Name() string { return p.Emotion + ": " + p.Action.Name }

// Has reports whether there is a study, and it asks a form.
func (s *Study) Has(form Form) bool { return s != nil && slices.Contains(s.Forms, form) }

// agreesWith reports whether the answers to two studies can be added up.
func (s *Study) agreesWith(other *Study) bool {
	return slices.Equal(s.Emotions, other.Emotions) && (s.Pairs == nil || other.Pairs == nil || slices.Equal(s.Pairs, other.Pairs))
}

// position returns that of an emotion, or -1.
func (s *Study) position(emotion string) int {
	return slices.IndexFunc(s.Emotions, func(d Described) bool { return d.Name == emotion })
}

// isMarked takes every third slot, so that a player meets one early. The slots are the same in
// every condition, or the class of a marked NPC would give its emotion away.
func isMarked(slot int) bool { return slot%3 == 0 }

// planStudy takes the emotions that some tree reads and that are free to vary.
func (p *Playtest) planStudy(ctx context.Context) (s *Study, err error) {
	e := p.Experiment
	s = &Study{Forms: p.options.Forms}
	for _, name := range e.Emotions.Names() {
		if !slices.ContainsFunc(e.Classes, func(c *config.Class) bool {
			low, high := c.Genes.Bounds(name)
			return low < high && c.Tree != nil && slices.Contains(c.Tree.Emotions(), name)
		}) {
			continue
		}
		emotion := Described{Name: name}
		if i := slices.Index(arenas.Names(e.Spec().Emotions), name); i >= 0 {
			emotion.About = e.Spec().Emotions[i].About
		}
		s.Emotions = append(s.Emotions, emotion)
	}
	if len(s.Emotions) < 2 {
		return nil, input.Errorf("a study needs at least two emotions that a tree reads and that are not pinned, and this experiment has %d", len(s.Emotions))
	}
	if s.Has(Pairs) {
		s.Pairs, err = p.findPairs(ctx, s)
	}
	return s, err
}

// applyCondition gives each marked NPC the most of one emotion that its class allows, and the least of the others.
// With no emotion, it gives the least of all.
func (p *Playtest) applyCondition(s *Study, emotion string, genomes []genome.Genome) {
	e := p.Experiment
	for slot, class := range e.Stage.Roster {
		if !isMarked(slot) {
			continue
		}
		genomes[slot] = slices.Clone(genomes[slot])
		for gene, name := range e.Emotions.Names() {
			if low, high := e.Classes[class].Genes.Bounds(name); name == emotion {
				genomes[slot][gene] = high
			} else if s.position(name) >= 0 {
				genomes[slot][gene] = low
			}
		}
	}
}

// order returns a participant's conditions, as positions among n. It is a row of a Williams design: in each run
// of n participants, or 2n if n is odd, every condition stands equally often in every place and after every other.
func order(seed uint64, participant, n int) []int {
	labels := make([]int, n)
	for i := range labels {
		labels[i] = i
	}
	rng := random.New(seed, forOrder)
	random.Shuffle(&rng, labels)
	row := make([]int, n)
	for place := range row {
		// The first row runs 0, 1, n-1, 2, n-2 and so on.
		step := (place + 1) / 2
		if place%2 == 0 {
			step = n - step
		}
		row[place] = labels[(step+participant)%n]
	}
	if n%2 == 1 && participant%2 == 0 {
		slices.Reverse(row)
	}
	return row
}

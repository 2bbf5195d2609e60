package export

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

// A MoodVector is the life of an NPC with moods.
type MoodVector struct {
	Class   int           `json:"class"`
	Seed    uint64        `json:"seed,string"`
	Genome  genome.Genome `json:"genome"`
	Moments []Moment      `json:"moments"`
}

// A Moment is a decision, after the events that came before it.
type Moment struct {
	Events []moodEvent `json:"events"`
	Time   float64     `json:"time"`
	Senses []float64   `json:"senses"`
	Levels []float64   `json:"levels"`
	Action int         `json:"action"`
}

type moodEvent struct {
	Event  int     `json:"event"`
	Amount float64 `json:"amount"`
}

// moodVectors shares some lives among the trees, and gives each at least one.
func (b *Bundle) moodVectors(lives int) (all []MoodVector) {
	if b.Moods == nil {
		return nil
	}
	for tree := range b.Trees {
		classes, s := b.classesOf(tree), b.newSampler(tree)
		for life := range max(1, lives/len(b.Trees)) {
			all = append(all, b.recordLife(classes[life%len(classes)], s))
		}
	}
	return all
}

// recordLife feeds random events and senses to the lab's real mind, and records its emotions and actions.
func (b *Bundle) recordLife(class int, s *sampler) MoodVector {
	const moments = 25
	at, _ := s.next()
	senses, genes := slices.Clone(at.inputs[:len(b.Senses)]), at.inputs[len(b.Senses):]
	walker := s.tree.compiled.NewMind(genes, at.seed)
	mind := b.experiment.Moods.Wrap(&minds.Tree{Walker: walker}, walker)
	mind.SetGenome(genes)
	mind.Reset(at.seed)
	v, time := MoodVector{Class: class, Seed: at.seed, Genome: genes[:len(b.Emotions)]}, 0.0
	for range moments {
		// The pauses run from none to one that lets every mood settle.
		time += float64(b.Moods.Fade * random.Pick(&s.rng, []float64{0, 0.025, 0.025, 0.025, s.rng.Float(), s.rng.Float(), 1000}))
		m := Moment{Events: []moodEvent{}, Time: time}
		for range s.rng.Intn(3) {
			switch push := random.Pick(&s.rng, b.Moods.Pushes); push.On {
			case moods.Event:
				event := moodEvent{push.Index, random.Pick(&s.rng, []float64{1, float64(s.rng.Intn(200)) / 10})}
				m.Events = append(m.Events, event)
				mind.Notice(arenas.Notice{Event: event.Event, Amount: event.Amount})
			case moods.Rise, moods.Fall:
				senses[push.Index] = s.draw(s.ranges[push.Index])
			}
		}
		m.Senses, m.Action = slices.Clone(senses), mind.Decide(&arenas.Situation{Time: time, Senses: senses}).Action
		m.Levels = slices.Clone(mind.Levels()[:len(b.Emotions)])
		v.Moments = append(v.Moments, m)
	}
	return v
}

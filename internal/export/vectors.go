package export

import (
	"math"

	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// Vectors are test vectors: inputs with the Go code's answers, against which a port checks itself.
type Vectors struct {
	Format    int              `json:"format"`
	Decisions []DecisionVector `json:"decisions"`
	Moods     []MoodVector     `json:"moods,omitempty"`
	Scores    []ScoreVector    `json:"scores"`
	Pools     []PoolVector     `json:"pools"`

	Archetypes []ArchetypeVector `json:"archetypes,omitempty"`
}

// A DecisionVector is a new NPC's first decisions, all with the same senses.
type DecisionVector struct {
	Class   int           `json:"class"`
	Seed    uint64        `json:"seed,string"`
	Genome  genome.Genome `json:"genome"`
	Senses  []float64     `json:"senses"`
	Actions []int         `json:"actions"`
}

// A ScoreVector is a life and its score.
type ScoreVector struct {
	Lifespan float64   `json:"lifespan"`
	Events   []float64 `json:"events"`
	Points   float64   `json:"points"`
	Barred   bool      `json:"barred"`
}

// Vectors computes the bundle's test vectors. They are the same every time.
func (b *Bundle) Vectors() (v Vectors, err error) {
	const encounters, poolSize, moodLives = 24, 8, 16
	v = Vectors{Format: b.Format, Decisions: []DecisionVector{}, Moods: b.moodVectors(moodLives), Archetypes: b.archetypeVectors()}
	for tree := range b.Trees {
		v.Decisions = append(v.Decisions, b.decisionVectors(tree)...)
	}
	if v.Scores, err = b.scoreVectors(); err != nil {
		return v, err
	}
	v.Pools, err = b.poolVectors(encounters, poolSize)
	return v, err
}

// decisionVectors keeps the situations that add coverage, and at least two for each class.
func (b *Bundle) decisionVectors(tree int) (kept []DecisionVector) {
	const triesPerNode, maxTries = 200, 20_000
	const maxNumbers = 150_000 // over all trees; a C# assembly has room for only so much text
	maxKept := maxNumbers / len(b.Trees) / (len(b.Senses) + len(b.Emotions))
	classes, s := b.classesOf(tree), b.newSampler(tree)
	for range min(triesPerNode*len(b.Trees[tree].Nodes), maxTries) {
		at, isNew := s.next()
		if isNew && len(kept) < maxKept || len(kept) < 2*len(classes) {
			kept = append(kept, b.decide(classes[len(kept)%len(classes)], at))
		}
	}
	return kept
}

func (b *Bundle) classesOf(tree int) (classes []int) {
	for i, class := range b.Classes {
		if class.Tree != nil && *class.Tree == tree {
			classes = append(classes, i)
		}
	}
	return classes
}

// decide takes the expected actions from the lab's real mind, not from the sampler's trace.
func (b *Bundle) decide(class int, at situation) DecisionVector {
	tree := b.Trees[*b.Classes[class].Tree]
	senses, emotions := at.inputs[:len(b.Senses)], at.inputs[len(b.Senses):]
	v := DecisionVector{Class: class, Seed: at.seed, Genome: emotions[:len(b.Emotions)], Senses: senses}
	mind, decisions := tree.compiled.NewMind(emotions, at.seed), 1
	if tree.Draws > 0 {
		decisions = 4
	}
	for range decisions {
		v.Actions = append(v.Actions, mind.Decide(senses))
	}
	return v
}

// scoreVectors scores a few made-up lives, including one on each side of every band's limit.
func (b *Bundle) scoreVectors() (scored []ScoreVector, err error) {
	lifespans := []float64{0, 0.7, 12.3, 456.7}
	for _, band := range b.Scoring.Bands {
		if limit := band.Limit; limit != nil {
			lifespans = append(lifespans, *limit, math.Nextafter(max(*limit, 1e-9), math.Inf(1)))
		}
	}
	rng := random.New(0)
	for i, lifespan := range lifespans {
		v, life := ScoreVector{Lifespan: lifespan, Events: []float64{}}, fitness.Life{Lifespan: lifespan, Events: map[string]float64{}}
		for _, event := range b.Events {
			life.Events[event.Name] = float64(min(i, 1)*rng.Intn(40)) / 10
			v.Events = append(v.Events, life.Events[event.Name])
		}
		score, err := b.experiment.Scoring.Score(life)
		if err != nil {
			return nil, err
		}
		v.Points, v.Barred = score.Points, score.Barred
		scored = append(scored, v)
	}
	return scored, nil
}

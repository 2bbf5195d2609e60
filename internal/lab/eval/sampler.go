package eval

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A Use is what some episodes are played for.
type Use int

// Measurement plays odd seeds and the others even ones, so that no reported figure
// can come from an episode that a search saw.
const (
	Measuring Use = iota
	// Selecting also plays other levels than measurement, where an arena generates them.
	Selecting
	// Aiming plays the levels of measurement. It is for a search that aims at a win
	// rate, since two sets of levels can differ by more than its target allows.
	Aiming
)

// A SeedSequence is a numbered series of episode seeds.
type SeedSequence struct {
	Seed uint64
	Use  Use
}

// At returns the seed of an episode, counted from 0.
func (s SeedSequence) At(episode int) int32 {
	seed := int32(random.Derive(s.Seed, config.ForEpisode, uint64(episode))>>34) * 2
	if s.Use == Measuring {
		seed++
	}
	return seed
}

// Find returns the first of that many episodes to have a seed, or -1.
func (s SeedSequence) Find(seed int32, episodes int) int {
	for episode := range episodes {
		if s.At(episode) == seed {
			return episode
		}
	}
	return -1
}

// A Sampler makes trials from populations. It samples without replacement, from a
// shuffle bag for each class, so that genomes play equally often while their
// team-mates and slots are random. Its exported fields may be changed between trials.
type Sampler struct {
	Player  arenas.Player     // at first the experiment's
	Fixed   config.FixedGenes // likewise
	Collect Detail

	seeds   SeedSequence
	genomes config.Populations
	bags    []bag // by class
	slots   int
	levels  int
	rng     random.Stream
	count   int // of trials so far
	// ownSlots is set in a play with a genome for each of a village's people, who then keep them.
	ownSlots bool
}

// A bag holds the genomes of one class that are next to play.
type bag struct {
	slots    []int // its class's in the roster
	required []int // for each genome, the turns that it needs beyond those in the bag
	due      int   // required turns not yet drawn, including those in the bag
	entries  []entry
}

type entry struct {
	genome   int
	required bool
}

// NewSampler starts a sequence of trials.
func NewSampler(e *config.Experiment, genomes config.Populations, seeds SeedSequence) *Sampler {
	s := &Sampler{
		Player: e.Player, Fixed: e.FixedGenes, seeds: seeds, genomes: genomes,
		slots: len(e.Stage.Roster), levels: max(1, len(e.Levels)), rng: random.New(seeds.Seed, config.ForSampler),
		ownSlots: e.Villagers != nil && seeds.Seed == e.PlaySeed() && len(genomes[0]) == len(e.Villagers),
	}
	for class, slots := range e.Slots() {
		s.bags = append(s.bags, bag{slots: slots, required: make([]int, len(genomes[class]))})
	}
	return s
}

// SampleCast is [NewSampler] for a cast or, if that is nil, for random genomes drawn from
// the seed. To meet the same random genomes in other episodes, keep the Seed and change the Use.
func SampleCast(e *config.Experiment, cast config.Cast, seeds SeedSequence) (*Sampler, error) {
	genomes, err := e.PopulationsOf(cast, nil, seeds.Seed)
	if err != nil {
		return nil, err
	}
	return NewSampler(e, genomes, seeds), nil
}

// Next fills in the next trial. It takes the levels in rotation, from a start that depends on the seed.
func (s *Sampler) Next(t *Trial) {
	if len(t.Genomes) != s.slots || len(t.Members) != s.slots {
		t.Genomes, t.Members = make([]genome.Genome, s.slots), make([]int, s.slots)
	}
	*t = Trial{
		Seed: s.seeds.At(s.count), Level: (s.count + int(s.seeds.Seed%uint64(s.levels))) % s.levels, Fresh: s.seeds.Use != Selecting,
		Player: s.Player, Genomes: t.Genomes, Members: t.Members, Collect: s.Collect,
	}
	s.count++
	for class := range s.bags {
		for _, slot := range s.bags[class].slots {
			member := slot
			if !s.ownSlots {
				member = s.bags[class].draw(&s.rng)
			}
			t.Members[slot] = member
			t.Genomes[slot] = s.Fixed.AsPlayed(s.genomes[class][member], slot)
		}
	}
}

// Take is a source of the next n trials.
func (s *Sampler) Take(n int) Source {
	return func(t *Trial) bool {
		if n <= 0 {
			return false
		}
		n--
		s.Next(t)
		return true
	}
}

// Require asks for that many more turns for a genome.
func (s *Sampler) Require(class, genome, turns int) {
	if b := &s.bags[class]; turns > 0 {
		if b.due == 0 {
			b.entries = b.entries[:0] // only fillers are left
		}
		b.required[genome] += turns
		b.due += turns
	}
}

// NextRequired is a [Source] that ends when every required turn has been drawn.
func (s *Sampler) NextRequired(t *Trial) bool {
	isDue := slices.ContainsFunc(s.bags, func(b bag) bool { return b.due > 0 })
	if isDue {
		s.Next(t)
	}
	return isDue
}

func (b *bag) draw(rng *random.Stream) int {
	if len(b.entries) == 0 {
		b.refill(rng)
	}
	last := b.entries[len(b.entries)-1]
	b.entries = b.entries[:len(b.entries)-1]
	if last.required {
		b.due--
	}
	return last.genome
}

// refill puts in each genome that still needs a turn or, if none does, all of them.
func (b *bag) refill(rng *random.Stream) {
	for genome, turns := range b.required {
		if turns > 0 {
			b.required[genome]--
		}
		if turns > 0 || b.due == 0 {
			b.entries = append(b.entries, entry{genome: genome, required: turns > 0})
		}
	}
	// If too few still need turns to fill a team, add random others, so that no team is copies of one genome.
	for len(b.entries) < min(len(b.slots), len(b.required)) {
		b.entries = append(b.entries, entry{genome: rng.Intn(len(b.required))})
	}
	random.Shuffle(rng, b.entries)
}

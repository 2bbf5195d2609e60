package experiments

import (
	"bytes"
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

const (
	// forBehaviour stands well clear of the purposes that results depend on.
	forBehaviour uint64 = 90

	leastWatched, mostWatched = 20, 500 // episodes
	// A larger population gives evenly spaced genomes, few enough for each to have
	// several turns. With fewer turns, luck would pass for character.
	leastSampled, mostSampled, turnsToJudge = 12, 120, 8
)

func (r *referee) Behaviour(ctx context.Context, cast backstage.Cast, skill float64, episodes int) ([]byte, error) {
	if episodes < leastWatched || episodes > maxEpisodes || !isShare(skill) {
		return nil, input.Errorf("behaviour needs %d to %d episodes and a skill from 0 to 1, not %d and %v", leastWatched, maxEpisodes, episodes, skill)
	}
	genomes, err := r.crew.populationsOf(cast, nil, r.crew.playSeed())
	if err != nil {
		return nil, err
	}
	return r.crew.describe(ctx, genomes, arenas.Player{Skill: skill, Style: r.crew.player.Style}, episodes)
}

// watchedEpisodes keeps the description of a run's last populations to a small part of its time.
func (e *Experiment) watchedEpisodes() int {
	return min(max(stagehand{e}.Budget()/16, leastWatched), mostWatched)
}

// describe spends a fifth of the episodes on branches, a fifth on the traits of
// random genomes, and the rest on those of the cast.
func (c *crew) describe(ctx context.Context, genomes populations, player arenas.Player, episodes int) (_ []byte, err error) {
	if c.meters, err = c.newMeters(); err != nil {
		return nil, err
	}
	s, record := series{seed: random.Derive(c.seed, forBehaviour), player: player}, behaviour.NewRecord(c.emotions.Names(), c.traits())
	record.Signed = c.Plan().Signed
	record.BranchEpisodes, record.TraitEpisodes = episodes/5, episodes-2*(episodes/5)
	c.stopMetering()
	taken, err := c.countBranches(record.BranchEpisodes, func() error {
		return c.play(ctx, genomes, c.newDealer(s, genomes).dealFirst(record.BranchEpisodes), func(*match) error { return nil })
	})
	if err != nil {
		return nil, c.nameGenomes(err, genomes, byPosition)
	}
	usual, err := c.readTraits(ctx, s, c.drawPopulations(c.sets(), mostSampled, s.seed), episodes/5)
	if err != nil {
		return nil, err
	}
	sample := make(populations, len(genomes))
	for class, seats := range c.seats() {
		sample[class] = evenlySpaced(genomes[class], min(max(record.TraitEpisodes*len(seats)/turnsToJudge, leastSampled), mostSampled))
	}
	own, err := c.readTraits(ctx, s, sample, record.TraitEpisodes)
	if err != nil {
		return nil, err
	}
	for i, class := range c.classes {
		record.Classes = append(record.Classes, behaviour.Class{
			Tree:       behaviour.NewTree(class.Name, class.tree, taken[i]),
			Archetypes: c.archetypes(class.Name, sample[i], own[i], usual[i]),
		})
	}
	var text bytes.Buffer
	err = output.EncodeJSON(&text, record)
	return text.Bytes(), err
}

func evenlySpaced(population []genome.Genome, most int) []genome.Genome {
	sample := make([]genome.Genome, min(len(population), most))
	for i := range sample {
		sample[i] = population[i*len(population)/len(sample)]
	}
	return sample
}

func (c *crew) stopMetering() {
	for i := range c.batch {
		c.batch[i].traits = nil
	}
}

// readTraits returns readings by class, genome and trait.
func (c *crew) readTraits(ctx context.Context, s series, genomes populations, episodes int) ([][][]backstage.Reading, error) {
	defer c.stopMetering()
	readings := make([][][]backstage.Reading, len(genomes))
	for class, population := range genomes {
		readings[class] = newRows[backstage.Reading](len(population), len(c.meters))
	}
	deal := c.newDealer(s, genomes).dealFirst(episodes)
	err := c.play(ctx, genomes, func(m *match) bool {
		m.traits = c.newReadings()
		return deal(m)
	}, func(m *match) error {
		for place, class := range c.stage.Roster {
			addReadings(readings[class][m.genomes[place]], m.traits[place])
		}
		return nil
	})
	return readings, c.nameGenomes(err, genomes, byPosition)
}

func addReadings(to, more []backstage.Reading) {
	for trait, reading := range more {
		to[trait].Sum += reading.Sum
		to[trait].Decisions += reading.Decisions
	}
}

// archetypes leaves out a genome that showed no trait, and gives clones the readings of them all.
func (e *Experiment) archetypes(class string, genomes []genome.Genome, own, ofRandom [][]backstage.Reading) []behaviour.Archetype {
	yardstick := behaviour.Yardstick{Class: class, Emotions: e.emotions.Names(), Traits: e.traits()}
	for trait := range yardstick.Traits {
		usual := meanOfTrait(ofRandom, trait)
		if usual.N == 0 { // nothing to differ from
			usual = meanOfTrait(own, trait)
		}
		yardstick.Usual = append(yardstick.Usual, usual.Mean)
	}
	var members []behaviour.Member
	for _, genes := range genomes {
		pooled := make([]backstage.Reading, len(yardstick.Traits))
		for other := range genomes {
			if slices.Equal(genomes[other], genes) {
				addReadings(pooled, own[other])
			}
		}
		member, seen := behaviour.Member{Genes: genes, Values: slices.Clone(yardstick.Usual)}, false
		for trait, r := range pooled {
			if r.Decisions > 0 {
				member.Values[trait], seen = r.Sum/r.Decisions, true
			}
		}
		if seen {
			members = append(members, member)
		}
	}
	if len(members) == 0 {
		return nil
	}
	return yardstick.Archetypes(members, yardstick.Widest(members))
}

func meanOfTrait(byGenome [][]backstage.Reading, trait int) (values stats.Moments) {
	for _, readings := range byGenome {
		if r := readings[trait]; r.Decisions > 0 {
			values.Add(r.Sum / r.Decisions)
		}
	}
	return values
}

package tune

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const (
	maxRounds  = 10
	leastRound = 100 // episodes
	// A new member plays this many times as often as the others in its first round.
	newcomerWeight = 3
	// offspring is the number of children for each class in a round.
	offspring = 32
)

// fillArchive runs MAP-Elites for every class. Each round plays all the members,
// places them again, keeps the elites of each cell, and breeds from those.
func (t *tuner) fillArchive(ctx context.Context) error {
	for class, set := range t.experiment.Sets() {
		a := &archive{class: t.experiment.Classes[class].Name, traits: t.experiment.Traits(), capacity: max(120, 2*t.castSize)}
		t.archives = append(t.archives, a)
		t.admit(class, set.Random(a.capacity, t.seed(forFounders, uint64(class))))
	}
	rounds := min(max(t.budget.archive/leastRound, 1), maxRounds)
	for round := range rounds {
		if err := t.playRound(ctx, round, share(t.budget.archive, round, rounds)); err != nil {
			return err
		}
		for class, a := range t.archives {
			if round == 0 {
				a.chooseAxes()
			}
			a.cull(a.rescore(len(t.archives)), t.objectives())
			// The last two rounds breed nothing, so that every member plays in at least two.
			if round < rounds-2 {
				if err := t.breed(class, round); err != nil {
					return err
				}
			}
		}
	}
	for _, a := range t.archives {
		a.measureSimilarity()
	}
	return nil
}

// share returns one of so many nearly equal parts of a total.
func share(total, part, parts int) int { return total*(part+1)/parts - total*part/parts }

// objectives lists both extremes of threat and, if a target has a length, of that too.
func (t *tuner) objectives() []objective {
	objectives := []objective{{threat, 1}, {threat, -1}}
	if slices.ContainsFunc(t.Targets, func(target Target) bool { return target.Seconds > 0 }) {
		objectives = append(objectives, objective{length, 1}, objective{length, -1})
	}
	return objectives
}

// admit adds the genomes that are new to the archive. Their features for the
// surrogate are their genes, and how often they pick each action.
func (t *tuner) admit(class int, genomes []genome.Genome) {
	a := t.archives[class]
	for _, genes := range genomes {
		if slices.ContainsFunc(a.members, func(m *member) bool { return slices.Equal(m.genes, genes) }) {
			continue
		}
		choices := t.variety.Choices(class, genes)
		shares := make([]float64, len(t.experiment.Arena.Spec.Actions))
		for _, action := range choices {
			shares[action] += 1 / float64(len(choices))
		}
		m := &member{genes: genes, choices: choices, features: slices.Concat(genes, shares), traitSums: make([]eval.TraitSum, len(a.traits))}
		m.record.features = make([]float64, len(m.features))
		a.members = append(a.members, m)
	}
}

// playRound gives all NPCs of a class the same genome in an episode, which
// shows its effect far sooner than one slot in a mixed team would.
func (t *tuner) playRound(ctx context.Context, round, episodes int) error {
	seeds := eval.SeedSequence{Seed: t.seed(forArchive, uint64(round)), Use: eval.Selecting}
	sampler, err := eval.SampleCast(t.experiment, nil, seeds)
	if err != nil {
		return err
	}
	sampler.Player = t.scripted(t.opponents[t.opponentIndex(t.Targets[round%len(t.Targets)].Player)])
	sampler.Collect = eval.Traits
	rng, roster := random.New(seeds.Seed), t.experiment.Stage.Roster
	samples := make([][]sample, len(t.archives))
	for class, a := range t.archives {
		samples[class] = a.schedule(episodes, &rng)
	}
	trials := sampler.Take(episodes).Adjust(func(number int, trial *eval.Trial) {
		for slot, class := range roster {
			trial.Genomes[slot] = samples[class][number].member.genes
		}
	})
	taken := 0
	err = t.evaluator.Play(ctx, trials, func(_ *eval.Trial, r *eval.Result) {
		t.seconds.Add(r.Seconds)
		observed := effect{threat: 1, length: r.Seconds}
		if r.Outcome == arenas.PlayerWon {
			observed[threat] = 0
		}
		for slot, class := range roster {
			samples[class][taken].result = observed
			measure.AddTraits(samples[class][taken].member.traitSums, r.NPCs[slot].Traits)
		}
		taken++
	})
	for class, a := range t.archives {
		a.surrogate.learn(samples[class])
	}
	return err
}

// schedule draws the member for each episode of a round from a shuffle bag, so that all play about equally often.
func (a *archive) schedule(episodes int, rng *random.Stream) []sample {
	var bag, samples []sample
	for _, m := range a.members {
		turns := 1
		if m.record.episodes == 0 && a.usual != nil { // new since the first round
			turns = newcomerWeight
		}
		bag = append(bag, slices.Repeat([]sample{{member: m}}, turns)...)
	}
	for len(samples) < episodes {
		random.Shuffle(rng, bag)
		samples = append(samples, bag...)
	}
	return samples[:episodes]
}

// breed adds children by truncation selection on each objective in turn. No cell
// holds more than its share of the archive, so the parents have all kinds of behaviour.
func (t *tuner) breed(class, round int) error {
	breeding := genome.DefaultBreeding()
	breeding.ParentShare = 0.2
	breeding.Crossover = genome.Uniform
	breeding.MutationRate = 0.7
	members, objectives := t.archives[class].members, t.objectives()
	var born []genome.Genome
	for i, objective := range objectives {
		scored := make([]genome.Scored, len(members))
		for j, m := range members {
			scored[j] = genome.Scored{Genome: m.genes, Fitness: objective.of(m)}
		}
		children, err := breeding.Next(t.experiment.Classes[class].Genes, scored, t.seed(forChildren, uint64(class), uint64(i)), round)
		if err != nil {
			return err
		}
		for _, child := range children[:min(len(children), offspring/len(objectives))] {
			born = append(born, child.Genome)
		}
	}
	t.admit(class, born)
	return nil
}

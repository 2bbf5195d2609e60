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
	debut = 3
	// brood is the number of children for each class in a round.
	brood = 32
)

// scout fills the archives: it plays all their members, places them afresh, and
// breeds from those that are left, round after round.
func (t *tuner) scout(ctx context.Context) error {
	for class, set := range t.experiment.Sets() {
		a := &archive{class: t.plan.Classes[class], traits: t.experiment.Traits(), capacity: max(120, 2*t.castSize)}
		t.archives = append(t.archives, a)
		t.admit(class, set.Random(a.capacity, t.seed(forFounders, uint64(class))))
	}
	rounds := min(max(t.budget.scout/leastRound, 1), maxRounds)
	for round := range rounds {
		if err := t.playRound(ctx, round, share(t.budget.scout, round, rounds)); err != nil {
			return err
		}
		for class, a := range t.archives {
			if round == 0 {
				a.chooseAxes()
			}
			a.cull(a.rescore(len(t.archives)), t.leanings())
			// The last round has no children, so that every member is scored twice.
			if round < rounds-2 {
				if err := t.breed(class, round); err != nil {
					return err
				}
			}
		}
	}
	for _, a := range t.archives {
		a.compare()
	}
	return nil
}

// share returns one of so many nearly equal parts of a total.
func share(total, part, parts int) int { return total*(part+1)/parts - total*part/parts }

func (t *tuner) leanings() []leaning {
	leanings := []leaning{{threat, 1}, {threat, -1}}
	if slices.ContainsFunc(t.Targets, func(target Target) bool { return target.Seconds > 0 }) {
		leanings = append(leanings, leaning{length, 1}, leaning{length, -1})
	}
	return leanings
}

// admit describes each genome by its genes and by how often it picks each action.
func (t *tuner) admit(class int, genomes []genome.Genome) {
	a := t.archives[class]
	for _, genes := range genomes {
		if slices.ContainsFunc(a.members, func(m *member) bool { return slices.Equal(m.genes, genes) }) {
			continue
		}
		choices := t.variety.Choices(class, genes)
		shares := make([]float64, len(t.spec.Actions))
		for _, action := range choices {
			shares[action] += 1 / float64(len(choices))
		}
		m := &member{genes: genes, choices: choices, features: slices.Concat(genes, shares), readings: make([]eval.TraitSum, len(a.traits))}
		m.record.features = make([]float64, len(m.features))
		a.members = append(a.members, m)
	}
}

// playRound gives all NPCs of a class the same genome in an episode, which
// shows its effect far sooner than one slot in a mixed team would.
func (t *tuner) playRound(ctx context.Context, round, episodes int) error {
	seeds := eval.SeedSequence{Seed: t.seed(forScouting, uint64(round)), Use: eval.Selecting}
	sampler, err := eval.SampleCast(t.experiment, nil, seeds)
	if err != nil {
		return err
	}
	sampler.Player = t.seats[t.seatOf(t.Targets[round%len(t.Targets)].Player)].scripted
	sampler.Collect = eval.Traits
	rng, roster := random.New(seeds.Seed), t.experiment.Stage.Roster
	outings := make([][]outing, len(t.archives))
	for class, a := range t.archives {
		outings[class] = a.lineUp(episodes, &rng)
	}
	trials := sampler.Take(episodes).With(func(number int, trial *eval.Trial) {
		for slot, class := range roster {
			trial.Genomes[slot] = outings[class][number].member.genes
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
			outings[class][taken].result = observed
			measure.AddTraits(outings[class][taken].member.readings, r.NPCs[slot].Traits)
		}
		taken++
	})
	for class, a := range t.archives {
		a.model.learn(outings[class])
	}
	return err
}

func (a *archive) lineUp(episodes int, luck *random.Stream) []outing {
	var deck, outings []outing
	for _, m := range a.members {
		if deck = append(deck, outing{member: m}); m.record.episodes == 0 && a.usual != nil {
			deck = append(deck, slices.Repeat([]outing{{member: m}}, debut-1)...)
		}
	}
	for len(outings) < episodes {
		random.Shuffle(luck, deck)
		outings = append(outings, deck...)
	}
	return outings[:episodes]
}

// breed has children of the best few for each leaning. As the archive holds
// every cell to one depth, they come from all kinds of behaviour.
func (t *tuner) breed(class, round int) error {
	breeding := genome.DefaultBreeding()
	breeding.ParentShare, breeding.Crossover, breeding.MutationRate = 0.2, genome.Uniform, 0.7
	members, leanings := t.archives[class].members, t.leanings()
	var born []genome.Genome
	for i, leaning := range leanings {
		scored := make([]genome.Scored, len(members))
		for j, m := range members {
			scored[j] = genome.Scored{Genome: m.genes, Fitness: leaning.of(m)}
		}
		children, err := breeding.Next(t.experiment.Classes[class].Genes, scored, t.seed(forChildren, uint64(class), uint64(i)), round)
		if err != nil {
			return err
		}
		for _, child := range children[:min(len(children), brood/len(leanings))] {
			born = append(born, child.Genome)
		}
	}
	t.admit(class, born)
	return nil
}

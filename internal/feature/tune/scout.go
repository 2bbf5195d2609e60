package tune

import (
	"context"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/random"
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
	for class, set := range t.referee.Sets {
		a := &archive{class: t.plan.Classes[class], traits: t.referee.Traits, capacity: max(120, 2*t.castSize)}
		t.archives = append(t.archives, a)
		if err := t.admit(ctx, class, set.Random(a.capacity, t.seed(forFounders, uint64(class)))); err != nil {
			return err
		}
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
				if err := t.breed(ctx, class, round); err != nil {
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
func (t *tuner) admit(ctx context.Context, class int, genomes []genome.Genome) error {
	a := t.archives[class]
	for _, genes := range genomes {
		if slices.ContainsFunc(a.members, func(m *member) bool { return slices.Equal(m.genes, genes) }) {
			continue
		}
		choices, err := t.referee.Choices(ctx, class, genes)
		if err != nil {
			return err
		}
		shares := make([]float64, len(t.spec.Actions))
		for _, action := range choices {
			shares[action] += 1 / float64(len(choices))
		}
		m := &member{genes: genes, choices: choices, features: slices.Concat(genes, shares), readings: make([]backstage.Reading, len(a.traits))}
		m.record.features = make([]float64, len(m.features))
		a.members = append(a.members, m)
	}
	return nil
}

// playRound gives all NPCs of a class the same genome in an episode, which
// shows its effect far sooner than one place in a mixed team would.
func (t *tuner) playRound(ctx context.Context, round, episodes int) error {
	deal, err := t.referee.Deal(nil, t.seed(forScouting, uint64(round)))
	if err != nil {
		return err
	}
	luck := random.New(t.seed(forScouting, uint64(round)))
	outings := make([][]outing, len(t.archives))
	for class, a := range t.archives {
		outings[class] = a.lineUp(episodes, &luck)
	}
	player, dealt, taken := t.seats[t.seatOf(t.Targets[round%len(t.Targets)].Player)], 0, 0
	err = t.play(ctx, episodes, func(m *backstage.Match) {
		deal(m)
		hideFromFigures(m)
		m.Player, m.Fresh, m.Watch = player.scripted, false, true
		for place, class := range t.referee.Roster {
			m.Turns[place].Genome = outings[class][dealt].member.genes
		}
		dealt++
	}, func(m *backstage.Match) {
		result := effect{threat: 1, length: m.Seconds}
		if t.seconds.Add(m.Seconds); m.Outcome == arenas.PlayerWon {
			result[threat] = 0
		}
		for place, class := range t.referee.Roster {
			outings[class][taken].result = result
			outings[class][taken].member.watch(&m.Turns[place])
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
func (t *tuner) breed(ctx context.Context, class, round int) error {
	breeding := genome.DefaultBreeding()
	breeding.ParentShare, breeding.Crossover, breeding.MutationRate = 0.2, genome.Uniform, 0.7
	members, leanings := t.archives[class].members, t.leanings()
	var born []genome.Genome
	for i, leaning := range leanings {
		scored := make([]genome.Scored, len(members))
		for j, m := range members {
			scored[j] = genome.Scored{Genome: m.genes, Fitness: leaning.of(m)}
		}
		children, err := breeding.Next(t.referee.Sets[class], scored, t.seed(forChildren, uint64(class), uint64(i)), round)
		if err != nil {
			return err
		}
		for _, child := range children[:min(len(children), brood/len(leanings))] {
			born = append(born, child.Genome)
		}
	}
	return t.admit(ctx, class, born)
}

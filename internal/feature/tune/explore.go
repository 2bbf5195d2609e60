package tune

import (
	"context"
	"math"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

const (
	leastFounders = 60 // of each kind
	// contenders are drawn for each class of an exploring team, and the most informative one plays.
	contenders = 4
)

// addFounders starts each archive with random genomes, and as many again whose genes lean to their bounds.
// Those differ more, which shows their effects sooner and lets a varied cast reach further.
func (t *tuner) addFounders() {
	count := max(leastFounders, t.castSize)
	for class, set := range t.experiment.Sets() {
		a, drawn := t.archives[class], set.Random(2*count, t.seed(forFounders, uint64(class)))
		for _, genes := range drawn[:count] {
			a.add(genes)
		}
		a.random = len(a.members)
		for _, genes := range drawn[count:] {
			a.add(towardsBounds(set, genes))
		}
	}
}

// towardsBounds applies the smoothstep function twice to each gene's place between its bounds.
func towardsBounds(set genome.Set, genes genome.Genome) genome.Genome {
	const steps = 1e6 // genes have six decimals
	for i, name := range set.Names() {
		low, high := set.Bounds(name)
		if high > low {
			place := (genes[i] - low) / (high - low)
			for range 2 {
				place = float64(stats.Squared(place) * (3 - float64(2*place)))
			}
			genes[i] = min(max(math.Round(float64((low+float64(place*(high-low)))*steps))/steps, low), high)
		}
	}
	return genes
}

// playOpening plays the first batch. Its situations are those over which variety is measured.
func (t *tuner) playOpening(ctx context.Context, copies [][]int) error {
	const situations = 6000 // in all, enough for the rarer classes
	kept, against := measure.NewReservoir(t.experiment), t.conditionOf(t.Targets[0])
	outcomes, episodes, err := t.play(ctx, request{copies, against, t.budget.opening, func(_ int, trial *eval.Trial) {
		trial.Collect, trial.Situations = eval.Traits|eval.Movement, situations/t.budget.opening
	}, kept.AddResult})
	if err != nil {
		return err
	}
	t.variety = kept.Variety(t.evaluator)
	if err := t.setLeastVariety(); err != nil {
		return err
	}
	// In this unit a length is as noisy as a win is in log odds, so one prior serves both.
	t.lengthUnit = max(t.seconds.SD(), t.seconds.Mean/100, 1e-9) / 2
	for class, a := range t.archives {
		a.describe(t.variety, class)
	}
	for range t.targetsOfCast() {
		t.surrogates = append(t.surrogates, t.startingSurrogate())
	}
	t.addEarlierBatches()
	t.learn(batch{Outcomes: outcomes, cast: t.mixtureOf(copies), against: against}, episodes)
	return nil
}

func (t *tuner) setLeastVariety() error {
	variety, byClass, err := t.variety.OfCast(nil)
	if err == nil && len(byClass) == 0 && t.MinVariety > 0 {
		if !t.varietyOptional {
			return input.Errorf("--min-variety needs a variety, and there is none where the game makes every decision itself")
		}
		t.MinVariety = 0
	}
	t.randomVariety = variety
	return err
}

// explore plays a round in which all NPCs of a class have one genome, which shows its effect far
// sooner than one slot in a mixed team would. It then breeds from the members at each extreme.
func (t *tuner) explore(ctx context.Context, against condition, count int) error {
	rng, played := random.New(t.seed(forTeams, uint64(len(t.batches)))), make([][]int, len(t.archives))
	var anyCast [][]int
	for class, a := range t.archives {
		played[class], anyCast = make([]int, len(a.members)), append(anyCast, []int{1})
	}
	outcomes, episodes, err := t.play(ctx, request{anyCast, against, count, func(number int, trial *eval.Trial) {
		team := t.informativeTeam(t.surrogateFor(against), &rng)
		for class, member := range team {
			played[class][member]++
		}
		for slot, class := range t.experiment.Stage.Roster {
			trial.Members[slot] = team[class]
		}
		if number < mostDetailed*2 {
			trial.Collect = eval.Traits | eval.Movement
		}
	}, nil})
	if err != nil {
		return err
	}
	t.explored += count
	t.learn(batch{Outcomes: outcomes, cast: t.mixtureOf(played), against: against, ofClones: true}, episodes)
	t.fit(against, played)
	return t.breed()
}

// knowsThreats reports whether the surrogate's doubt is so small a part of how members differ that to explore would add little.
func (t *tuner) knowsThreats(s *surrogate) bool {
	const doubtShare, sampled = 0.15, 20
	var known, doubt float64
	for class, a := range t.archives {
		for i := range sampled {
			features := make([]float64, len(s.factor))
			copy(features[class*len(a.origin):], a.members[i*len(a.members)/sampled].features)
			scaled := s.factor.Forward(features)
			known += stats.Squared(linear.Dot(features, s.weights[threat]))
			doubt += linear.Dot(scaled, scaled)
		}
	}
	return doubt <= float64(doubtShare*(known+doubt))
}

// informativeTeam picks a member of each class by uncertainty sampling: it draws a possible
// error of the surrogate, and picks members on which that error would show most.
func (t *tuner) informativeTeam(s *surrogate, rng *random.Stream) (team []int) {
	noise := make([]float64, len(s.factor))
	for i := range noise {
		noise[i] = rng.Normal()
	}
	possibleError := s.factor.Backward(noise)
	for class, a := range t.archives {
		drawn := make([]int, contenders)
		for i := range drawn {
			drawn[i] = rng.Intn(len(a.members))
		}
		own := possibleError[class*len(a.origin):]
		team = append(team, drawn[argmax(contenders, func(i int) float64 { return linear.Dot(a.members[drawn[i]].features, own) })])
	}
	return team
}

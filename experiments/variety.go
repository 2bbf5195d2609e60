package experiments

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
)

const (
	bankSize     = 512
	bankEpisodes = 40
	// varietySample is the most genomes compared; a larger population gives evenly spaced ones.
	varietySample = 500
	// randomCast is large enough that the luck of its draw hardly shows in a figure.
	randomCast = 2000
)

// A bank holds, for each class, the situations over which variety is measured.
type bank [][]arenas.Situation

var bankSeries = series{seed: forBank, player: arenas.Player{Skill: 0.5}}

// episodesForBank are fewer in a crowd, where one episode has situations enough.
func (e *Experiment) episodesForBank() int {
	const enoughLives = 2000
	return max(1, min(bankEpisodes, enoughLives/len(e.stage.Roster)))
}

func (e *Experiment) bankGenomes() (populations, error) {
	unpinned, err := genome.NewSet(e.emotions.Names()...)
	if err != nil {
		return nil, err
	}
	return randomPopulations(slices.Repeat([]genome.Set{unpinned}, len(e.classes)), randomCast, forBank), nil
}

// sampleBank samples the decisions of random genomes. It ignores the seed, the
// bounds and the player, so that variety means the same across a study.
func (c *crew) sampleBank(ctx context.Context) (bank, error) {
	if !c.decidesForAny() {
		return make(bank, len(c.classes)), nil
	}
	genomes, err := c.bankGenomes()
	if err != nil {
		return nil, err
	}
	w, err := c.worker(0)
	if err != nil {
		return nil, err
	}
	situations, seen, luck := make(bank, len(c.classes)), make([]int, len(c.classes)), random.New(forBank)
	for place, class := range c.stage.Roster {
		// Reservoir sampling: every decision is equally likely to be kept.
		w.minds[place].observe = func(s *arenas.Situation, _ int) {
			slot := seen[class]
			if seen[class]++; slot < bankSize {
				situations[class] = append(situations[class], arenas.Situation{})
			} else if slot = luck.Intn(seen[class]); slot >= bankSize {
				return
			}
			situations[class][slot] = arenas.Situation{Time: s.Time, Senses: slices.Clone(s.Senses), Nearby: slices.Clone(s.Nearby)}
		}
	}
	defer w.unwatch()
	w.checkpoint = func() func() {
		kept, seenThen, luckThen := cloneRows(situations), slices.Clone(seen), luck
		return func() { situations, seen, luck = cloneRows(kept), slices.Clone(seenThen), luckThen }
	}
	deal := c.newDealer(bankSeries, genomes).dealFirst(c.episodesForBank())
	for m := &c.batch[0]; deal(m) && ctx.Err() == nil; {
		if err := c.playMatch(ctx, 0, genomes, m); err != nil {
			return nil, c.nameGenomes(err, genomes, byPosition)
		}
	}
	return situations, ctx.Err()
}

// A pendingBank waits for the situations.
type pendingBank func() (bank, error)

// withBank does some work that will need the bank. Its episodes must be played in
// order, so with cores to spare they get a game of their own, beside that work.
// An outside game is started only once for each worker.
func (c *crew) withBank(ctx context.Context, work func(pendingBank) error) error {
	if len(c.workers) == 1 || c.outside != nil {
		situations, err := c.sampleBank(ctx)
		if err != nil {
			return err
		}
		return work(func() (bank, error) { return situations, nil })
	}
	aside, err := c.newCrew(1)
	if err != nil {
		return err
	}
	var situations bank
	var sampling sync.WaitGroup
	sampling.Go(func() {
		situations, err = aside.sampleBank(ctx)
		err = errors.Join(err, aside.close())
	})
	failure := work(func() (bank, error) {
		sampling.Wait()
		return situations, err
	})
	sampling.Wait()
	return cmp.Or(err, failure) // as with one worker
}

func cloneRows[T any](table [][]T) [][]T {
	table = slices.Clone(table)
	for i, row := range table {
		table[i] = slices.Clone(row)
	}
	return table
}

func randomPopulations(sets []genome.Set, size int, seed uint64) populations {
	genomes := make(populations, len(sets))
	for class, set := range sets {
		genomes[class] = set.Random(size, random.Derive(seed, forGenomes, uint64(class)))
	}
	return genomes
}

func byPosition(_, position int) int { return position }

// varieties leaves out a class that never decides.
func (c *crew) varieties(situations bank, genomes populations) (mean float64, byClass map[string]float64) {
	var all stats.Moments
	byClass = map[string]float64{}
	for class, population := range genomes {
		if chance, ok := c.variety(situations, class, population); ok {
			byClass[c.classes[class].Name] = chance
			all.Add(chance)
		}
	}
	return all.Mean, byClass
}

// variety returns the chance that two different members of a population act
// differently in a situation of the bank. It is absent if the class never decides.
func (c *crew) variety(situations bank, class int, population []genome.Genome) (chance float64, ok bool) {
	if len(situations[class]) == 0 {
		return 0, false
	}
	if len(population) < 2 {
		return 0, true
	}
	actions, sample := len(c.arena.Spec.Actions), min(len(population), varietySample)
	votes := newRows[int](min(len(c.workers), runtime.GOMAXPROCS(0), sample), len(situations[class])*actions)
	var group sync.WaitGroup
	for share, own := range votes {
		group.Go(func() {
			mind := c.newMind(c.classes[class], nil)
			for member := share; member < sample; member += len(votes) {
				mind.answer(population[member*len(population)/sample], situations[class], func(situation, action int) { own[situation*actions+action]++ })
			}
		})
	}
	group.Wait()
	agreeing := 0
	for choice := range votes[0] {
		alike := 0
		for _, own := range votes {
			alike += own[choice]
		}
		agreeing += alike * (alike - 1) / 2
	}
	pairs := sample * (sample - 1) / 2 * len(situations[class])
	return float64(pairs-agreeing) / float64(pairs), true
}

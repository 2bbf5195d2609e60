package experiments

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/outside"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/social"
)

// populations holds the genomes of each class.
type populations [][]genome.Genome

// A match is an episode to play, and then what came of it.
type match struct {
	seed    int32
	level   int
	fresh   bool
	player  arenas.Player
	genomes []int // for each place in the roster, a position in its class's population
	result  arenas.Result
	choices [][]int               // for each place, the decisions for each action
	traits  [][]backstage.Reading // for each place, if the crew measures them
	ending  int                   // a position among the experiment's, if it has any
	err     error
}

// A crew plays matches in parallel and hands them back in order, so that the
// number of workers never shows in a result.
type crew struct {
	*Experiment
	workers []*worker
	batch   []match
	fixed   fixedGenes                // the experiment's, unless pins or a referee say otherwise
	meters  []meter                   // of the traits to measure, if any
	onDeal  func(*match, populations) // if set, told of each match before it is played
}

type worker struct {
	game    arenas.Game
	outside *outside.Game // in place of game
	minds   []*npcMind
	society *social.Society // if any mind is social
	episode arenas.Episode
	// checkpoint is set by whoever observes the minds. It returns what undoes
	// all that is observed from now on, or nil if nothing can.
	checkpoint func() (undo func())
}

func (e *Experiment) newCrew(workers int) (*crew, error) {
	const batchEpisodes, batchLives = 256, 20_000 // bound the memory, and how long a stop takes
	const wordsApart = 16
	if workers < 0 || workers > backstage.MaxWorkers {
		return nil, input.Errorf("the number of workers must be from 1 to %d, not %d", backstage.MaxWorkers, workers)
	}
	if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	c := &crew{Experiment: e, fixed: e.fixedGenes, workers: make([]*worker, workers)}
	roster := e.stage.Roster
	c.batch = make([]match, max(4*workers, min(batchEpisodes, batchLives/len(roster))))
	for i := range c.batch {
		c.batch[i].genomes = make([]int, len(roster))
		// Cores count decisions in neighbouring matches at once, so spare rows keep those off one cache line.
		actions := max(1, len(e.arena.Spec.Actions))
		c.batch[i].choices = newRows[int](len(roster)+1+wordsApart/actions, len(e.arena.Spec.Actions))[:len(roster)]
	}
	return c, nil
}

// newRows returns a blank table in one piece of memory.
func newRows[T any](rows, columns int) [][]T {
	cells, table := make([]T, rows*columns), make([][]T, rows)
	for i := range table {
		table[i] = cells[i*columns:][:columns:columns]
	}
	return table
}

func (e *Experiment) newWorker() (_ *worker, err error) {
	w := &worker{}
	if e.outside != nil {
		w.outside, err = e.outside.newGame()
	} else if w.game, err = e.stage.NewGame(); err != nil {
		err = fmt.Errorf("starting the arena %s: %w", e.arena.Spec.Name, err)
	}
	if err != nil {
		return nil, err
	}
	if e.community != nil {
		w.society = e.community.NewSociety(len(e.stage.Roster))
	}
	for place, class := range e.stage.Roster {
		var member minds.Mind
		if e.classes[class].isSocial() {
			member = w.society.Mind(place)
		}
		mind := e.newMind(e.classes[class], member)
		w.minds, w.episode.Minds = append(w.minds, mind), append(w.episode.Minds, mind)
	}
	return w, nil
}

// close ends the games side by side, since an engine can be slow to exit.
func (c *crew) close() error {
	errs := make([]error, len(c.workers))
	var leaving sync.WaitGroup
	for i, w := range c.workers {
		if w == nil {
			continue
		}
		if closer, ok := w.game.(io.Closer); ok {
			errs[i] = closer.Close()
		} else if w.outside != nil {
			leaving.Go(func() { errs[i] = w.outside.Close() })
		}
	}
	if leaving.Wait(); c.restarts() > 1 {
		c.outside.Warn(fmt.Sprintf("the game failed more than once: it was started again %d times", c.restarts()))
	}
	return errors.Join(errs...)
}

// play plays every match that deal fills in, until it returns false, and passes each to take.
func (c *crew) play(ctx context.Context, genomes populations, deal func(*match) bool, take func(*match) error) error {
	for more := true; more; {
		dealt := 0
		for ; dealt < len(c.batch); dealt++ {
			if more = deal(&c.batch[dealt]); !more {
				break
			}
			if c.onDeal != nil {
				c.onDeal(&c.batch[dealt], genomes)
			}
		}
		c.playBatch(ctx, genomes, c.batch[:dealt])
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range dealt {
			if c.batch[i].err != nil {
				return c.batch[i].err
			}
			if err := take(&c.batch[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// playBatch stops at a failure. Matches are claimed in order, so all before the
// first to fail have been played.
func (c *crew) playBatch(ctx context.Context, genomes populations, batch []match) {
	var claimed atomic.Int64
	var failed atomic.Bool
	var group sync.WaitGroup
	for i := range min(len(c.workers), len(batch)) {
		group.Go(func() {
			for !failed.Load() && ctx.Err() == nil {
				next := int(claimed.Add(1)) - 1
				if next >= len(batch) {
					return
				}
				m := &batch[next]
				if m.err = c.playMatch(ctx, i, genomes, m); m.err != nil {
					failed.Store(true)
				}
			}
		})
	}
	group.Wait()
}

// worker starts a game only when it is first needed.
func (c *crew) worker(index int) (_ *worker, err error) {
	if c.workers[index] == nil {
		c.workers[index], err = c.newWorker()
	}
	return c.workers[index], err
}

func (c *crew) playMatch(ctx context.Context, worker int, genomes populations, m *match) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the arena crashed: %v", cause)
		}
		if err != nil {
			err = &episodeError{seed: m.seed, place: -1, genomes: slices.Clone(m.genomes), cause: err}
		}
	}()
	w, err := c.worker(worker)
	if err != nil {
		return err
	}
	if c.ready(w, genomes, m); m.traits != nil {
		defer w.unwatch()
	}
	if w.outside != nil {
		err = c.playOutside(ctx, w, genomes, m)
	} else {
		err = w.game.Play(&w.episode, &m.result)
	}
	if err == nil {
		err = c.checkResult(&m.result)
	}
	if err == nil && w.society != nil {
		m.ending = w.society.End(m.result.Seconds)
	}
	if err == nil && m.traits != nil {
		c.readLives(m)
	}
	return err
}

// ready gives a worker's minds their genomes, and blanks the match.
func (c *crew) ready(w *worker, genomes populations, m *match) {
	for place, class := range c.stage.Roster {
		clear(m.choices[place])
		w.minds[place].become(c.fixed.asPlayed(genomes[class][m.genomes[place]], place), random.Derive(uint64(m.seed), forMind, uint64(place)), m.choices[place])
	}
	if w.society != nil {
		w.society.Begin()
	}
	c.watch(w, m)
	w.episode.Seed, w.episode.Level, w.episode.Fresh, w.episode.Player = m.seed, m.level, m.fresh, m.player
	m.result.Reset(len(c.stage.Roster), len(c.arena.Spec.Events))
}

func (c *crew) checkResult(result *arenas.Result) error {
	spec := &c.arena.Spec
	if len(result.Lives) != len(c.stage.Roster) {
		return fmt.Errorf("the arena reported %d lives for %d NPCs", len(result.Lives), len(c.stage.Roster))
	}
	if spec.HasPlayer() == (result.Outcome == arenas.Finished) && result.Outcome != arenas.TimedOut {
		return fmt.Errorf("the arena reported the outcome %q, which does not fit whether it has a player", result.Outcome)
	}
	for place, life := range result.Lives {
		if !isModest(life.Lifespan) || life.Lifespan < 0 || len(life.Events) != len(spec.Events) {
			return fmt.Errorf("the arena reported a lifespan of %v and %d kinds of event for NPC %d", life.Lifespan, len(life.Events), place)
		}
		if event := slices.IndexFunc(life.Events, func(amount float64) bool { return !isModest(amount) }); event >= 0 {
			return fmt.Errorf("the arena reported %v of the event %s for NPC %d", life.Events[event], spec.Events[event].Name, place)
		}
	}
	return nil
}

// isModest reports whether sums of such numbers, and of their squares, stay finite.
func isModest(value float64) bool { return math.Abs(value) <= 1e100 }

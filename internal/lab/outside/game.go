package outside

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A Setup is what stays the same through every episode.
type Setup struct {
	*Command
	Spec     *Spec
	Rules    json.RawMessage
	Maps     []string
	Emotions []string // in the lab's spelling, and in the order of a genome
	Slots    []Slot   // one for each NPC
}

// A Slot is one NPC's place in an episode.
type Slot struct {
	Class   string // the game's
	Variant string // the experiment's, which may be like it
	Rules   json.RawMessage
	HasMind bool
}

// A Trial is an episode, with the further inputs and outputs that only an outside game has.
type Trial struct {
	*arenas.Episode
	Genomes [][]float64
	Result  *arenas.Result
	// Actions is filled, for each slot with no mind, with the counts that the game reports.
	Actions [][]int
	// Log, if set, is told of each line that the game logs in a traced episode.
	Log func(time float64, text string)
	// Reset undoes a failed attempt. Without it there is only one.
	Reset func()
}

// A Game plays one episode at a time. It starts its program when first needed.
type Game struct {
	*Setup
	Restarts  int // after a crash or a hang
	running   *process
	spellings []string // of the emotions
	situation arenas.Situation
	actions   [][]byte // each one's name, as JSON
	answer    []byte   // reused

	playerSituation arenas.Situation
	playerActions   [][]byte
}

// NewGame returns a game for one worker.
func (s *Setup) NewGame() *Game {
	g := &Game{Setup: s, spellings: slices.Clone(s.Emotions), situation: arenas.Situation{Senses: make([]float64, len(s.Spec.Senses))}}
	for i, name := range s.Emotions {
		if own := input.Index(arenas.Names(s.Spec.Emotions), name); own >= 0 {
			g.spellings[i] = s.Spec.Emotions[own].Name
		}
	}
	g.actions, g.playerActions = encodeNames(s.Spec.Actions), encodeNames(s.Spec.PlayerActions)
	g.playerSituation.Senses = make([]float64, len(s.Spec.PlayerSenses))
	return g
}

func encodeNames(entries []arenas.Entry) (names [][]byte) {
	for _, entry := range entries {
		names = append(names, encode(entry.Name))
	}
	return names
}

// Play fills in the trial's result.
func (g *Game) Play(ctx context.Context, trial Trial) error {
	request, retries := g.request(trial), g.Retries
	if trial.Reset == nil {
		retries = noRetry
	}
	isRetry := false
	return g.retry(ctx, retries, fmt.Sprint("with the episode seed ", trial.Seed), func() error {
		if isRetry {
			g.Restarts++
			trial.Reset()
		}
		isRetry = true
		return g.withProcess(ctx, func(p *process) error { return g.playEpisode(p, request, trial) })
	})
}

// withProcess has exchanges with one of the context's job steps, with a game that was already
// running, or else with the worker's own process.
func (g *Game) withProcess(ctx context.Context, exchanges func(*process) error) (err error) {
	if steps, isOnSlurm := ctx.Value(stepsKey{}).(*Steps); isOnSlurm {
		return steps.borrow(ctx, exchanges)
	}
	if g.Listen != 0 {
		return g.borrowRunning(ctx, func(p *process) error {
			if err := g.checkSpec(p); err != nil {
				return err
			}
			return exchanges(p)
		})
	}
	if g.running == nil {
		err = g.restart(ctx)
	}
	if err == nil {
		err = g.running.runExchanges(ctx, func() error { return exchanges(g.running) })
	}
	if err != nil {
		g.running = nil
	}
	return err
}

// Close ends the program.
func (g *Game) Close() error {
	last := g.running
	g.running = nil
	if last == nil {
		return nil
	}
	return last.shutDown()
}

func (g *Game) restart(ctx context.Context) (err error) {
	if g.running, err = g.start(ctx); err != nil {
		return err
	}
	return g.greetAgain(ctx, g.running)
}

// greetAgain greets a new copy of the game, and stops it unless it has the spec of the first.
func (s *Setup) greetAgain(ctx context.Context, p *process) error {
	if err := p.greet(ctx); err != nil {
		return err
	}
	err := s.checkSpec(p)
	if err != nil {
		p.stop()
	}
	return err
}

func (s *Setup) checkSpec(p *process) error {
	if p.spec != s.Spec && !bytes.Equal(p.spec.Text(), s.Spec.Text()) {
		return faultf("has changed its spec since the experiment was read or saved; to take the new one, leave out arena.spec and start a new run")
	}
	p.spec = s.Spec // which spares the next comparison
	return nil
}

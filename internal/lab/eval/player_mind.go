package eval

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// A playerMind is the player's tree as the arena meets it.
type playerMind struct {
	minds.Tree
	source  *dtree.Tree
	actions []int // the result's count of the decisions for each
	details details
}

// preparePlayer returns the mind of the trial's player, or nil if its script plays.
func (w *worker) preparePlayer() arenas.Mind {
	m, r := &w.player, w.result
	if w.trial.Person != nil {
		r.PlayerActions = nil
		return w.trial.Person
	}
	tree := w.experiment.TreeFor(w.trial.Player)
	if tree == nil {
		r.PlayerActions = nil
		return nil
	}
	if m.source != tree {
		m.source, m.Walker = tree, tree.NewMind(nil, 0)
	}
	actions := len(w.experiment.Arena.Spec.PlayerActions)
	r.PlayerActions = slices.Grow(r.PlayerActions[:0], actions)[:actions]
	clear(r.PlayerActions)
	m.actions, m.details = r.PlayerActions, details{w, PlayerSlot}
	m.Reset(random.Derive(uint64(w.trial.Seed), config.ForPlayerMind))
	return m
}

// Decide implements [arenas.Mind].
func (m *playerMind) Decide(situation *arenas.Situation) arenas.Decision {
	decision := m.Tree.Decide(situation)
	m.actions[decision.Action]++
	if m.details.trial.Collect&PlayerSituations != 0 {
		m.details.keep(situation)
	}
	if observer := m.details.observer; observer != nil && observer.PlayerAction != nil {
		observer.PlayerAction(situation, decision.Action)
	}
	return decision
}

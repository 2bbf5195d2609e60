package stealth

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// never is a time so long ago that anything stamped with it counts as old.
const never sim.Ticks = -1 << 20

// A guard is an NPC of the museum. Its PlayerAt is the place of its clue, which may be false.
type guard struct {
	sim.NPC
	rules  *rules // its class's
	facing grid.Direction

	station  *station
	stop     int // where on its route it is, or is going
	atStop   bool
	legSince sim.Ticks // when it last reached or left a stop

	detection  int
	clue       clue
	sightingAt sim.Ticks
	reactsAt   sim.Ticks // until then a sighting has it startled
	alarmAt    sim.Ticks // when it last raised or heard one
	body       *guard    // a stunned ally that it has seen

	stunned bool
	wakesAt sim.Ticks

	note note // the player's
}

// A clue is a guard's reason to think that someone is about.
type clue struct {
	strength float64
	truth    clueTruth // which the guard cannot tell
	spent    bool      // it has been called in or found false, which counts once
	caller   *guard    // who raised the alarm, if that is how it knows
}

type clueTruth bool

const (
	trueClue  clueTruth = true
	falseClue clueTruth = false
)

// suspect gives the guard a clue, unless it has a stronger one that is still fresh.
func (g *game) suspect(n *guard, at grid.Cell, c clue) {
	if n.Alert() && g.Now-n.LastContact <= n.rules.Tactics.Fresh {
		if c.strength < n.clue.strength && !n.SeesPlayer {
			return
		}
		c.strength = max(c.strength, n.clue.strength)
	}
	if c.caller == nil && n.Alert() && c.truth == trueClue {
		c.caller = n.clue.caller
	}
	n.Learn(at)
	n.clue = c
}

func (g *game) isStartled(n *guard) bool { return g.Now < n.reactsAt }

func (n *guard) forget() { n.PlayerAt, n.clue = grid.Nowhere, clue{} }

func (g *game) stun(n *guard) {
	n.Record(eventStunned, 1, arenas.ThePlayer)
	n.stunned, n.wakesAt = true, g.Now+g.rules.Player.Stun
	n.SeesPlayer, n.Moving = false, false
	n.forget()
	n.Vacate()
	g.stunnedCount++
}

// wake leaves the guard sure of an intruder, but knowing only where it fell.
func (g *game) wake(n *guard) {
	n.stunned = false
	n.Occupy()
	g.stunnedCount--
	g.suspect(n, n.At, clue{strength: 1, truth: trueClue})
}

// tryCatch tries for the catch, which each ally at hand makes likelier.
func (g *game) tryCatch(n *guard) {
	p := &g.player
	if !n.SeesPlayer || !g.InSight(p.At, n.At, g.rules.Detection.Contact) {
		return
	}
	grip := 0.0
	for _, ally := range g.guards {
		if ally == n || !ally.stunned && g.InSight(p.At, ally.At, n.rules.Tactics.Help) {
			grip += n.rules.Grip
		}
	}
	if !g.RNG.Chance(grip*sim.TickSeconds) || g.RNG.Chance(p.wriggle) {
		return
	}
	g.caught = true
	g.Show(sim.Cue{Kind: arenas.Blow, By: n.Actor, From: n.At, To: p.At, Text: "caught"})
	n.Did(eventCatch)
	for _, ally := range g.guards {
		if ally != n && (ally.SeesPlayer || ally == n.clue.caller) {
			ally.Record(eventAssist, 1, n.Actor)
		}
	}
}

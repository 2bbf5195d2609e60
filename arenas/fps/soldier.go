package fps

import (
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/grid"
)

// A soldier is an NPC's body, and what it knows.
type soldier struct {
	sim.Life
	grid.Walker
	rules  *rules // its class's
	health float64
	fallen bool // dead, or has given up

	gun     weaponKind
	rounds  int
	weapon  *weapon // in hand: the gun, or the knife once the gun is empty
	trigger sim.Cooldown

	seesPlayer   bool
	playerAt     grid.Cell // where it last knew the player to be, or Nowhere
	playerHealth float64   // as last seen
	alertSince   sim.Ticks
	lastContact  sim.Ticks
	underFire    float64

	supplies supplies

	action    int
	since     sim.Ticks // when it took up the action
	goal      grid.Cell // of the action, or Nowhere
	plannedOn grid.Cell // where the player was when the goal was chosen
	arrived   sim.Ticks // time spent at the goal
	moving    bool
	crouched  bool

	// lead is the player's note of where this soldier was last seen or heard.
	lead grid.Cell
}

func newSoldier(life sim.Life, class *rules, at grid.Cell, kind weaponKind) soldier {
	s := soldier{
		Life: life, Walker: grid.Walker{At: at}, rules: class, health: class.Health, playerHealth: 1,
		playerAt: grid.Nowhere, goal: grid.Nowhere, plannedOn: grid.Nowhere, lead: grid.Nowhere,
	}
	s.arm(kind, 1)
	return s
}

func (s *soldier) alert() bool { return s.playerAt != grid.Nowhere }

// learn gives the soldier the player's place, at first or second hand.
func (s *soldier) learn(at grid.Cell, now sim.Ticks) {
	if !s.alert() {
		s.alertSince = now
	}
	s.playerAt, s.lastContact = at, now
}

// fall takes the soldier out of the fight, leaving its gun for the others.
func (g *game) fall(s *soldier) {
	s.fallen = true
	s.End(g.now)
	if s.rounds > 0 {
		g.loot = append(g.loot, loot{at: s.At, kind: s.gun, load: s.load()})
		g.lootChanged()
	}
}

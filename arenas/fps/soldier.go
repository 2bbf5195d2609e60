package fps

import "github.com/npc-emotion-lab/genie/arenas/internal/sim"

type soldier struct {
	sim.NPC
	rules        *rules // its class's
	health       float64
	playerHealth float64 // as last seen
	underFire    float64
	crouched     bool

	gun      weaponKind
	rounds   int
	weapon   *weapon // in hand: the gun, or the knife once the gun is empty
	trigger  sim.Cooldown
	supplies supplies
}

// fall takes the soldier out of the fight, leaving its gun for the others.
func (g *game) fall(s *soldier, how string) {
	g.ShowFall(&s.NPC, how, s.health/s.rules.Health)
	s.Fall()
	g.dropGun(s)
}

func (s *soldier) regenerate() {
	if s.underFire == 0 {
		s.health = min(s.rules.Health, s.health+float64(s.rules.Recovery*sim.TickSeconds))
	}
}

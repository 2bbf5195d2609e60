package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// A shot is what decides whether a gun hits, for soldiers and the player alike.
type shot struct {
	from, to                    grid.Cell
	accuracy, reach             float64
	shooterMoving, targetMoving bool
	targetCrouched              bool
}

// hitChance scales the accuracy linearly with distance, and then for movement and cover.
func (g *game) hitChance(s shot) float64 {
	c := &g.rules.Combat
	chance := s.accuracy * (1 + float64((c.FarAim-1)*(g.Board.Distance(s.from, s.to)/s.reach)))
	if s.shooterMoving {
		chance *= c.MovingShooter
	}
	switch {
	case s.targetMoving:
		chance *= c.MovingTarget
	case g.Board.Covered(s.to, s.from):
		chance *= c.Cover
		if s.targetCrouched {
			chance *= c.Crouch
		}
	}
	return chance
}

// fire attacks the player if it can, with factors on the weapon's rate and accuracy.
func (g *game) fire(s *soldier, rate, aim float64) {
	if !s.trigger.Ready(g.Now) || !s.InReach(s.weapon.Range) {
		return
	}
	p, w := &g.player, s.weapon
	s.trigger.Start(g.Now, w.Interval/rate)
	s.Did(eventShot)
	chance := w.Accuracy * s.rules.Aim * aim
	if !w.melee() {
		chance = g.hitChance(shot{from: s.At, to: p.At, accuracy: chance, reach: w.Range, shooterMoving: s.Moving, targetMoving: p.moving})
	}
	unseen := !g.inView(s.At)
	if unseen {
		chance *= g.rules.Combat.Surprise
	}
	hit := g.RNG.Chance(chance)
	g.Show(sim.Cue{Kind: sim.AttackCue(w.Range), By: s.Actor, From: s.At, To: p.At, Missed: !hit})
	if hit {
		damage := min(w.Damage, p.health)
		p.health -= damage
		s.Did(eventHit)
		s.Record(eventDamage, damage, s.Actor)
		if unseen {
			s.Did(eventFlankHit)
		}
		if p.health <= 0 {
			s.Did(eventKillPlayer)
		}
	}
	s.spendRound()
	g.soldierNoise(s, g.rules.Noise.Gunfire)
}

// playerFires shoots at the player's target if it can.
func (g *game) playerFires() {
	p := &g.player
	s, rifle := p.target, &p.rules.Rifle
	if !p.trigger.Ready(g.Now) || !g.InSight(p.At, s.At, rifle.Range) {
		return
	}
	g.pullTrigger()
	s.underFire = min(1, s.underFire+s.rules.Tactics.Pressure)
	chance := g.hitChance(shot{
		from: p.At, to: s.At, accuracy: p.aim, reach: rifle.Range,
		shooterMoving: p.moving, targetMoving: s.Moving, targetCrouched: s.crouched,
	})
	hit := g.RNG.Chance(chance)
	g.Show(sim.Cue{Kind: arenas.Shot, By: arenas.ThePlayer, From: p.At, To: s.At, Missed: !hit})
	if !hit {
		return
	}
	damage := min(rifle.Damage, s.health)
	s.health -= damage
	s.Record(eventWounded, damage, arenas.ThePlayer)
	p.lastProgress = g.Now
	if s.health <= 0 {
		s.Record(eventDeath, 1, arenas.ThePlayer)
		g.fall(s, "dead")
	}
}

// pullTrigger spends one of the player's rounds, and reloads after the last.
func (g *game) pullTrigger() {
	p := &g.player
	rifle := &p.rules.Rifle
	p.trigger.Start(g.Now, rifle.Interval)
	p.rounds--
	if p.rounds == 0 {
		p.rounds = rifle.Magazine
		p.trigger.Delay(g.Now, rifle.Reload)
	}
	g.playerNoise(g.rules.Noise.Gunfire)
}

// fall takes the soldier out of the fight, leaving its gun for the others.
func (g *game) fall(s *soldier, how string) {
	s.Defeat(how, s.health/s.rules.Health)
	g.dropGun(s)
}

func (s *soldier) regenerate() {
	if s.underFire == 0 {
		s.health = min(s.rules.Health, s.health+float64(s.rules.Recovery*sim.TickSeconds))
	}
}

package rpg

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

const (
	actionIdle = iota
	actionPatrol
	actionTalk
	actionHelp
	actionAvoid
	actionHeal
	actionRecover
	actionRegroup
	actionGuard
	// The rest need to know where the player is.
	actionAttack
	actionAbility
	actionProtect
	actionKeepDistance
	actionFlee
)

var actions = [...]arenas.Entry{
	actionIdle:         sim.Wait("idle", "stand still"),
	actionPatrol:       sim.Action("patrol", "stroll from place to place"),
	actionTalk:         sim.Action("talk", "in a meeting: chat, which gives its encounter away but makes the player slower to pick on it"),
	actionHelp:         sim.Action("help", "in a meeting: give the player health for a point of mana, which makes the player slower to pick on it"),
	actionAvoid:        sim.Action("avoid", "in a meeting: slip out of the player's sight"),
	actionHeal:         sim.Action("heal", "heal the worst hurt ally in sight, if its class can"),
	actionRecover:      sim.Action("recover", "rest, to regain its own health"),
	actionRegroup:      sim.Action("regroup", "go to the nearest ally in sight, or the middle of its encounter"),
	actionGuard:        sim.Wait("guard", "stand and block, taking less damage"),
	actionAttack:       sim.Action("attack", "get in range and make basic attacks"),
	actionAbility:      sim.Action("ability", "get in range and use its class's ability"),
	actionProtect:      sim.Action("protect", "rush at the player, attacking, and draw the blows from its allies"),
	actionKeepDistance: sim.Action("keep_distance", "back away to a safe distance, and attack if it reaches from there"),
	actionFlee:         sim.Action("flee", "run out of the player's sight within its encounter, and hide"),
}

func (g *game) act(c *creature) {
	if c.Since == g.Now {
		c.windUp = 0
	}
	if g.meeting.open {
		g.actInPeace(c)
		return
	}
	if c.Action >= actionAttack && !c.Alert() {
		return
	}
	switch t := c.tactics; c.Action {
	case actionPatrol:
		c.Wander(t.Stroll)
	case actionHeal:
		g.heal(c)
	case actionRecover:
		if c.health < c.fullHealth && c.advanceWindUp(t.RecoverTime) {
			c.restore(t.Recovery * c.fullHealth)
			c.Did(eventRecoverLife)
			g.Remark(c.Actor, c.At, "recovers")
		}
	case actionRegroup:
		g.regroup(c)
	case actionAttack:
		c.CloseIn(c.Attack.Range, 1)
		g.strike(c, 1)
	case actionAbility:
		g.useAbility(c)
	case actionProtect:
		c.tauntsUntil = g.Now + g.rules.Player.TauntTime
		c.CloseIn(g.rules.Player.Reach, t.Sprint)
		g.strike(c, t.ProtectRate)
	case actionKeepDistance:
		if g.Within(c.At, c.PlayerAt, t.SafeDistance) {
			c.BackAway(1)
		} else if c.HideTime > 0 && !c.SeesPlayer && g.Now-c.Since > c.HideTime {
			c.Wander(t.Stroll)
		}
		if !c.Moving {
			g.strike(c, 1)
		}
	case actionFlee:
		c.Flee(t.Sprint)
	}
}

// advanceWindUp spends a tick preparing something that costs a point of mana, and reports
// whether it is now done.
func (c *creature) advanceWindUp(needs sim.Ticks) bool {
	if c.mana < 1 {
		return false
	}
	c.windUp++
	if c.windUp < needs {
		return false
	}
	c.windUp = 0
	c.mana--
	return true
}

func (c *creature) restore(health float64) { c.health = min(c.fullHealth, c.health+float64(health)) }

func (g *game) heal(c *creature) {
	if c.Heal > 0 && c.patient != nil && c.Approach(c.patient.At, c.tactics.HealRange, 1) && c.advanceWindUp(c.tactics.HealTime) {
		c.patient.restore(c.Heal)
		c.Did(eventCureAlly)
		g.Show(sim.Cue{Kind: arenas.Aid, By: c.Actor, From: c.At, To: c.patient.At, Text: "heals"})
	}
}

func (g *game) regroup(c *creature) {
	const beside = 1.5
	if c.neighbour != nil {
		c.Approach(c.neighbour.At, beside, 1)
	} else {
		c.Approach(c.Zone.Centre, beside, 1)
	}
}

func (g *game) strike(c *creature, rate float64) {
	if c.blow.Ready(g.Now) && c.InReach(c.Attack.Range) {
		c.blow.Start(g.Now, c.Attack.Interval/rate)
		hit := g.hitPlayer(c, c.Attack.Damage, eventBasicDamage)
		g.Show(sim.Cue{Kind: sim.AttackCue(c.Attack.Range), By: c.Actor, From: c.At, To: g.player.At, Missed: !hit})
	}
}

func (g *game) useAbility(c *creature) {
	a, p := &c.Ability, &g.player
	if !c.InReach(a.Range) {
		c.windUp = 0
		c.Search(1)
		return
	}
	if !c.power.Ready(g.Now) || !c.advanceWindUp(a.Cast) {
		return
	}
	c.power.Start(g.Now, a.Cooldown)
	hit := g.hitPlayer(c, a.Damage, eventAbilityDamage)
	g.Show(sim.Cue{Kind: sim.AttackCue(a.Range), By: c.Actor, From: c.At, To: p.At, Missed: !hit, Text: "ability"})
	if hit {
		p.Stun(g.Now + a.Stun)
		p.slowedUntil = max(p.slowedUntil, g.Now+a.Slow)
	}
}

func (g *game) hitPlayer(c *creature, damage float64, event int) (hit bool) {
	p := &g.player
	c.MarkNoticed()
	if !g.RNG.Chance(c.tactics.Accuracy * (1 - p.dodge)) {
		return false
	}
	damage = min(damage*c.strength, p.health)
	p.health -= damage
	c.Did(event)
	c.Record(eventDamage, damage, c.Actor)
	if p.health <= 0 {
		c.Did(eventKillPlayer)
	}
	return true
}

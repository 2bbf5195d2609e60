package roguelike

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

// armsLength reaches the eight cells around.
const armsLength = 1.5

const (
	actionIdle = iota
	actionWander
	actionLoot
	// The rest need to know where the player is.
	actionChase
	actionStrike
	actionShoot
	actionSpecial
	actionBackOff
	actionRetreat
	actionCallAllies
)

var actions = [...]arenas.Entry{
	actionIdle:       sim.Wait("idle", "stand still"),
	actionWander:     sim.Action("wander", "stroll from place to place in its encounter"),
	actionLoot:       sim.Action("loot", "grab the nearest power-up in sight, which makes it tougher and stronger"),
	actionChase:      sim.Action("chase", "go to where the player last was, and search on from there"),
	actionStrike:     sim.Action("strike", "take up its melee weapon, close in and hit"),
	actionShoot:      sim.Action("shoot", "take up its ranged weapon, get in range and shoot, while it has missiles"),
	actionSpecial:    sim.Action("special", "get in range and use its class's special"),
	actionBackOff:    sim.Action("back_off", "step away from the player within its encounter, and shoot if cornered"),
	actionRetreat:    sim.Action("retreat", "run out of the player's sight within its encounter, and hide"),
	actionCallAllies: sim.Action("call_allies", "stand and call, which wakes and alerts the encounters nearby"),
}

func (g *game) act(m *monster) {
	if m.Action >= actionChase && !m.Alert() {
		return
	}
	pace := m.pace(g.Now)
	switch m.Action {
	case actionWander:
		m.Wander(m.tactics.Stroll)
	case actionLoot:
		if i := m.lootTarget.index; i >= 0 && g.reachLoot(m, g.loot[i].at, pace) {
			g.Remark(m.Actor, m.At, powerUpNames[g.loot[i].kind])
			g.takeLoot(i)
			g.consumeLoot(m)
		}
	case actionChase:
		m.CloseIn(armsLength, pace)
	case actionStrike:
		m.CloseIn(armsLength, pace)
		g.strike(m, pace)
	case actionShoot:
		m.CloseIn(m.Ranged.Range, pace)
		g.shoot(m, pace)
	case actionSpecial:
		m.CloseIn(m.Special.Range, pace)
		if m.power.Ready(g.Now) && m.InReach(m.Special.Range) {
			g.useSpecial(m)
		}
	case actionBackOff:
		m.BackAway(pace)
		if !m.Moving {
			g.shoot(m, pace)
		}
	case actionRetreat:
		m.Flee(m.tactics.Flight * pace)
	case actionCallAllies:
		if g.Now-m.Since == m.tactics.CallTime {
			g.callAllies(m)
		}
	}
	m.lootTarget.known = m.lootTarget.known && !m.Stepped
}

func (m *monster) pace(now sim.Ticks) float64 {
	if now < m.frenzyUntil {
		return max(m.Special.Power, 0.1)
	}
	return 1
}

// wield swaps to the wanted weapon if need be, and reports whether it is ready.
func (g *game) wield(m *monster, ranged bool) bool {
	if m.holdsRanged != ranged {
		m.holdsRanged = ranged
		m.weapon.Delay(g.Now, m.tactics.Swap)
	}
	return m.weapon.Ready(g.Now)
}

func (g *game) strike(m *monster, pace float64) {
	if g.wield(m, false) && m.InReach(armsLength) {
		m.weapon.Start(g.Now, m.Melee.Interval/pace)
		hit := g.RNG.Chance(m.tactics.Accuracy)
		g.Show(sim.Cue{Kind: arenas.Blow, By: m.Actor, From: m.At, To: g.player.At, Missed: !hit})
		if hit {
			g.hurtPlayer(m, m.Melee.Damage)
		}
	}
}

func (g *game) shoot(m *monster, pace float64) {
	if m.ammo > 0 && g.wield(m, true) && m.InReach(m.Ranged.Range) {
		m.weapon.Start(g.Now, m.Ranged.Interval/pace)
		m.ammo--
		g.launch(m, m.Ranged.Damage, g.flightTime(m), 0)
	}
}

func (g *game) callAllies(m *monster) {
	g.ShowSound(arenas.Alarm, m.Actor, m.At, m.tactics.CallReach, "call")
	g.progress.WakeNear(m.At, m.tactics.CallReach)
	for _, ally := range g.active {
		if !g.Within(m.At, ally.At, m.tactics.CallReach) {
			continue
		}
		ally.hasCalled = true
		if !ally.Alert() {
			m.Did(eventCall)
		}
		if !ally.SeesPlayer && ally != m {
			ally.Learn(m.PlayerAt)
		}
	}
}

func (g *game) hurtPlayer(m *monster, damage float64) {
	p := &g.player
	damage = min(damage*m.strength, p.health)
	if damage == 0 {
		return
	}
	p.health -= damage
	m.Record(eventDamage, damage, m.Actor)
	if p.health <= 0 {
		m.Did(eventKillPlayer)
	}
}

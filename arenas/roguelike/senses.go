package roguelike

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

const (
	senseSeesPlayer = iota
	senseAlert
	senseDistance
	senseHealth
	senseTargeted
	senseAmmo
	senseHoldsRanged
	senseSpecialReady
	senseSpecialInRange
	senseLootDistance
	senseAllies
	senseLosses
	senseHasCalled
	sensePlayerHealth
	senseLostTime
	senseActionTime
)

var senses = [...]arenas.Entry{
	senseSeesPlayer:     sim.FlagSense("sees_player", "the player is in sight"),
	senseAlert:          sim.FlagSense("alert", "it has seen or heard the player, or been called"),
	senseDistance:       sim.Sense("distance", "cells", sim.Far, "to where it last knew the player to be; 99 before it is alert"),
	senseHealth:         sim.ShareSense("health", "its own health"),
	senseTargeted:       sim.FlagSense("targeted", "the player is in sight, and aiming at it"),
	senseAmmo:           sim.ShareSense("ammo", "missiles left"),
	senseHoldsRanged:    sim.FlagSense("holds_ranged", "its ranged weapon is in hand, not its melee one"),
	senseSpecialReady:   sim.FlagSense("special_ready", "its special has cooled down"),
	senseSpecialInRange: sim.FlagSense("special_in_range", "its special has cooled down, and the player is in sight and near enough"),
	senseLootDistance:   sim.Sense("loot_distance", "cells", sim.Far, "to the nearest power-up in sight; 99 if there is none"),
	senseAllies:         sim.Sense("allies", "NPCs", sim.Far, "others of its encounter who still stand"),
	senseLosses:         sim.ShareSense("losses", "how much of the rest of its encounter has fallen"),
	senseHasCalled:      sim.FlagSense("has_called", "it has called its allies, or heard another call"),
	sensePlayerHealth:   sim.ShareSense("player_health", "the player's health if in sight, and otherwise 1"),
	senseLostTime:       sim.Sense("lost_time", "s", sim.Far, "since it last had news of the player; 99 before it is alert"),
	senseActionTime:     sim.Sense("action_time", "s", sim.Far, "since it took up its present action"),
}

// perceive updates what a monster knows. Only this, noises and calls tell it of the player.
func (g *game) perceive(m *monster) {
	if m.Look(g.player.At, m.tactics.Sight) {
		m.weapon.Delay(g.Now, m.tactics.Reaction)
		sim.Warn(&m.NPC, g.active, m.tactics.Shout, m.tactics.Muffled)
	}
	if !m.lootTarget.known {
		g.findLoot(m)
	}
}

func (g *game) sense(m *monster, out *[len(senses)]float64) {
	*out = [len(senses)]float64{}
	out[senseDistance], out[senseLostTime] = m.Distance(), sim.Far
	out[senseHealth] = m.health / m.fullHealth
	out[senseAmmo] = float64(m.ammo) / float64(max(1, m.Ranged.Ammo))
	out[senseHoldsRanged] = sim.Flag(m.holdsRanged)
	out[senseSpecialReady] = sim.Flag(m.power.Ready(g.Now))
	out[senseLootDistance] = m.lootTarget.distance
	out[senseAllies], out[senseLosses] = g.progress.Allies(m.room)
	out[senseHasCalled] = sim.Flag(m.hasCalled)
	out[sensePlayerHealth] = 1
	out[senseActionTime] = g.SecondsSince(m.Since)
	if m.Alert() {
		out[senseAlert], out[senseLostTime] = 1, g.SecondsSince(m.LastContact)
	}
	if m.SeesPlayer {
		out[senseSeesPlayer], out[senseTargeted] = 1, sim.Flag(g.player.Target == &m.NPC)
		out[senseSpecialInRange] = sim.Flag(m.power.Ready(g.Now) && out[senseDistance] <= m.Special.Range)
		out[sensePlayerHealth] = g.player.health / g.rules.Player.Health
	}
}

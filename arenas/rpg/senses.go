package rpg

import (
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	sensePeaceful = iota
	senseSeesPlayer
	senseAlert
	senseDistance
	senseHealth
	senseHurt
	senseTargeted
	senseMana
	senseAbilityReady
	senseAllies
	senseLosses
	senseAllyHealth
	senseAllyDistance
	sensePlayerHealth
	senseFriendly
	senseCombatTime
	senseActionTime
)

var senses = [...]arenas.Entry{
	sensePeaceful:     sim.FlagSense("peaceful", "this is a meeting, not a fight"),
	senseSeesPlayer:   sim.FlagSense("sees_player", "the player is in sight"),
	senseAlert:        sim.FlagSense("alert", "it has seen or heard the player, or been warned"),
	senseDistance:     sim.Sense("distance", "cells", sim.Far, "to where it last knew the player to be; 99 before it is alert"),
	senseHealth:       sim.ShareSense("health", "its own health"),
	senseHurt:         sim.FlagSense("hurt", "it has just been wounded"),
	senseTargeted:     sim.FlagSense("targeted", "the player is in sight, and coming for it"),
	senseMana:         sim.ShareSense("mana", "its store of mana; 0 when it has less than a point"),
	senseAbilityReady: sim.FlagSense("ability_ready", "its ability has cooled down, and it has the mana"),
	senseAllies:       sim.Sense("allies", "NPCs", sim.Far, "others of its encounter who still stand"),
	senseLosses:       sim.ShareSense("losses", "how much of the rest of its encounter has fallen"),
	senseAllyHealth:   sim.ShareSense("ally_health", "the health of the worst hurt ally in sight; 1 if there is none"),
	senseAllyDistance: sim.Sense("ally_distance", "cells", sim.Far, "to the nearest ally in sight; 99 if there is none"),
	sensePlayerHealth: sim.ShareSense("player_health", "the player's health if in sight, and otherwise 1"),
	senseFriendly:     sim.FlagSense("friendly", "it has talked with the player, or helped"),
	senseCombatTime:   sim.Sense("combat_time", "s", sim.Far, "since it became alert, or the meeting began"),
	senseActionTime:   sim.Sense("action_time", "s", sim.Far, "since it took up its present action"),
}

// perceive updates what a creature knows. Only this and noises tell it of the player.
func (g *game) perceive(c *creature) {
	if g.meeting.open {
		c.SeesPlayer = g.InSight(g.player.At, c.At, c.tactics.Sight)
		return
	}
	c.mana = min(float64(c.Mana), c.mana+sim.TickSeconds/c.tactics.ManaTime)
	if !c.Look(g.player.At, c.tactics.Sight) {
		return
	}
	delay := c.tactics.Reaction
	if !c.engaged {
		c.engaged, delay = true, delay+g.forewarning(c.room)
	}
	c.blow.Delay(g.Now, delay)
	c.power.Delay(g.Now, delay)
	sim.Warn(&c.NPC, g.active, c.tactics.Shout, c.tactics.Muffled)
}

func (g *game) sense(c *creature, out *[len(senses)]float64) {
	*out = [len(senses)]float64{}
	out[sensePeaceful] = sim.Flag(g.meeting.open)
	out[senseDistance] = c.Distance()
	out[senseHealth] = c.health / c.fullHealth
	out[senseHurt] = sim.Flag(g.Now < c.hurtUntil)
	if c.mana >= 1 {
		out[senseMana] = c.mana / float64(c.Mana)
		out[senseAbilityReady] = sim.Flag(c.power.Ready(g.Now))
	}
	out[senseAllies] = float64(min(sim.Far, len(g.active)-1))
	if !g.meeting.open {
		out[senseAllies], out[senseLosses] = g.progress.Allies(c.room)
	}
	out[senseAllyHealth], out[senseAllyDistance] = g.scanAllies(c)
	out[senseFriendly] = sim.Flag(c.talked || c.helped)
	out[senseActionTime] = g.SecondsSince(c.Since)
	out[sensePlayerHealth] = 1
	if c.Alert() {
		out[senseAlert], out[senseCombatTime] = 1, g.SecondsSince(c.AlertSince)
	}
	if c.SeesPlayer {
		out[senseSeesPlayer], out[senseTargeted] = 1, sim.Flag(g.player.Target == &c.NPC)
		out[sensePlayerHealth] = min(1, g.player.health/g.rules.Player.Health)
	}
}

// scanAllies finds the worst hurt and the nearest ally in sight, in the creature's own
// encounter.
func (g *game) scanAllies(c *creature) (worstHealth, nearestDistance float64) {
	var patient, neighbour *creature
	worstHealth, nearest := 1.0, sim.Far*sim.Far
	board, at := g.Board, g.Board.Point(c.At)
	squaredSight := c.tactics.Sight * c.tactics.Sight
	for _, ally := range g.active {
		if ally.room != c.room || ally == c {
			continue
		}
		there := board.Point(ally.At)
		offset := grid.Point{X: there.X - at.X, Y: there.Y - at.Y}
		squared := offset.Dot(offset)
		if float64(squared) > squaredSight {
			continue
		}
		isWorse := ally.health < worstHealth*ally.fullHealth
		if !isWorse && squared >= nearest || !board.Sees(c.At, ally.At) {
			continue
		}
		if isWorse {
			patient, worstHealth = ally, ally.health/ally.fullHealth
		}
		if squared < nearest {
			neighbour, nearest = ally, squared
		}
	}
	c.patient, c.neighbour = patient, neighbour
	return worstHealth, math.Sqrt(float64(nearest))
}

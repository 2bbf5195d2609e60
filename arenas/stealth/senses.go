package stealth

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// The levels of detection.
const (
	undetected = iota
	low
	medium
	high
)

const (
	senseSeesPlayer = iota
	senseDetection
	senseAlert
	senseClue
	senseDistance
	senseLostTime
	senseAlarmTime
	senseAlliesNear
	senseAllyDown
	senseLight
	senseAtStop
	senseLegTime
	senseActionTime
)

var senses = [...]arenas.Entry{
	senseSeesPlayer: sim.FlagSense("sees_player", "the player is in its cone, and near enough for the light"),
	senseDetection:  sim.Sense("detection", "level", high, "how well it sees the player: 0 not at all, 1 low, 2 medium, 3 high"),
	senseAlert:      sim.FlagSense("alert", "it has a clue: a sighting, a noise, an alarm or a stunned ally"),
	senseClue:       sim.ShareSense("clue", "how strong the clue is: a third for each level of detection; up to 2/3 for a noise, by its nearness"),
	senseDistance:   sim.Sense("distance", "cells", sim.Far, "to the clue; 99 without one"),
	senseLostTime:   sim.Sense("lost_time", "s", sim.Far, "the age of the clue; 99 without one"),
	senseAlarmTime:  sim.Sense("alarm_time", "s", sim.Far, "since it last heard or raised an alarm; 99 if never"),
	senseAlliesNear: sim.Sense("allies_near", "NPCs", sim.Far, "guards near it and in sight, while it has a clue"),
	senseAllyDown:   sim.FlagSense("ally_down", "it has found a stunned guard"),
	senseLight:      sim.ShareSense("light", "the light where it stands"),
	senseAtStop:     sim.FlagSense("at_stop", "it has reached a stop of its route, or ended a watch at its post"),
	senseLegTime:    sim.Sense("leg_time", "s", sim.Far, "since it last reached or left a stop"),
	senseActionTime: sim.Sense("action_time", "s", sim.Far, "since it took up its present action"),
}

// sightOf returns how far a guard with that sight sees someone in that light.
func (r *rules) sightOf(sight, light float64) float64 {
	return float64(sight * (r.Light.Dark + float64((1-r.Light.Dark)*light)))
}

// attention is the factor on a guard's sight and hearing.
func (n *guard) attention() float64 {
	if n.Action == actionDaydream {
		return n.rules.Tactics.Daydream
	}
	return 1
}

// detect returns how well a guard sees someone who stands in a cell, in that light.
func (g *game) detect(n *guard, cell grid.Cell, light float64) int {
	sight := g.rules.sightOf(n.rules.Sight, light) * n.attention()
	if !g.Within(n.At, cell, sight) || !n.facing.Offset().Faces(g.Board.Offset(n.At, cell), n.rules.View) || !g.Board.Sees(cell, n.At) {
		return undetected
	}
	switch levels := &g.rules.Detection; {
	case g.Within(n.At, cell, max(levels.Contact, sight*levels.High)):
		return high
	case g.Within(n.At, cell, sight*levels.Medium):
		return medium
	}
	return low
}

// perceive updates what a guard knows. Only this, sounds and alarms tell it anything.
func (g *game) perceive(n *guard) {
	p := &g.player
	n.detection = g.detect(n, p.At, g.lightOnPlayer())
	n.SeesPlayer = n.detection > undetected
	if n.SeesPlayer {
		n.MarkReached()
		if g.Now-n.sightingAt > n.rules.Tactics.Fresh {
			n.Record(eventSpotPlayer, 1, arenas.ThePlayer)
			n.reactsAt = g.Now + n.rules.Tactics.Reaction
		}
		n.sightingAt = g.Now
		g.suspect(n, p.At, clue{strength: float64(n.detection) / high, truth: trueClue})
	}
	if n.body != nil && !n.body.stunned {
		n.body = nil
	}
	if g.stunnedCount > 0 && n.body == nil {
		g.findBody(n)
	}
}

func (g *game) findBody(n *guard) {
	for _, ally := range g.guards {
		if ally.stunned && g.detect(n, ally.At, float64(g.layout.light[ally.At])) > undetected {
			n.body = ally
			if !n.SeesPlayer {
				g.suspect(n, ally.At, clue{strength: 1, truth: trueClue})
			}
			return
		}
	}
}

// sound gives a clue to the guards who hear it, the stronger the nearer they are.
func (g *game) sound(at grid.Cell, reach float64, truth clueTruth) {
	for _, n := range g.guards {
		heard := reach * n.rules.Hearing * n.attention()
		if n.stunned || n.SeesPlayer || heard == 0 || !g.Board.Hears(n.At, at, heard, g.rules.Noise.Muffled) {
			continue
		}
		if truth == trueClue {
			n.MarkReached()
		}
		g.suspect(n, at, clue{strength: (1 - g.Board.Distance(n.At, at)/heard) * medium / high, truth: truth})
	}
}

func (g *game) sense(n *guard, out *[len(senses)]float64) {
	*out = [len(senses)]float64{}
	out[senseAlarmTime] = g.SecondsSince(n.alarmAt)
	out[senseAllyDown] = sim.Flag(n.body != nil)
	out[senseLight] = float64(g.layout.light[n.At])
	out[senseAtStop] = sim.Flag(n.atStop)
	out[senseLegTime] = g.SecondsSince(n.legSince)
	out[senseActionTime] = g.SecondsSince(n.Since)
	if !n.Alert() {
		out[senseDistance], out[senseLostTime] = sim.Far, sim.Far
		return
	}
	out[senseAlert] = 1
	out[senseSeesPlayer] = sim.Flag(n.SeesPlayer)
	out[senseDetection] = float64(n.detection)
	out[senseClue] = n.clue.strength
	out[senseDistance] = n.Distance()
	out[senseLostTime] = g.SecondsSince(n.LastContact)
	for _, ally := range g.guards {
		if ally != n && !ally.stunned && g.InSight(n.At, ally.At, n.rules.Tactics.Near) {
			out[senseAlliesNear]++
		}
	}
}

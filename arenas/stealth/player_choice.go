package stealth

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

const (
	playerDash = sim.Script + 1 + iota
	playerSneak
	playerWait
	playerBackOff
	playerEscape
	playerStalk
	playerUseTorch
)

var playerActions = [...]arenas.Entry{
	sim.Script:     sim.ScriptAction,
	playerDash:     {Name: "dash", About: "take the shortest way, whoever watches it"},
	playerSneak:    {Name: "sneak", About: "take the shortest way while it is unwatched, and otherwise go round or wait; a low skill forgets to look"},
	playerWait:     {Name: "wait", About: "stand still"},
	playerBackOff:  {Name: "back_off", About: "step away from the nearest guard in mind; with none, as dash"},
	playerEscape:   {Name: "escape", About: "get on while giving the guards in mind a wide berth"},
	playerStalk:    {Name: "stalk", About: "creep up on any guard nearby whose back is turned, and swing the crowbar; with none, move as script"},
	playerUseTorch: {Name: "use_torch", About: "as script, with the torch lit wherever it is dark"},
}

const (
	playerSenseSeesGuard = iota
	playerSenseGuardsInMind
	playerSenseDistance
	playerSenseBackTurned
	playerSenseHunted
	playerSenseWatched
	playerSenseWayClear
	playerSenseLight
	playerSenseGoalDistance
	playerSenseGoalsLeft
	playerSenseStalledTime
	playerSenseActionTime
)

var playerSenses = [...]arenas.Entry{
	playerSenseSeesGuard:    sim.FlagSense("sees_guard", "a guard who is not stunned is in sight"),
	playerSenseGuardsInMind: sim.Sense("guards_in_mind", "NPCs", sim.Far, "guards that it has seen or heard, and not yet forgotten"),
	playerSenseDistance:     sim.Sense("distance", "cells", sim.Far, "to where it last noticed the nearest guard in mind; 99 with none"),
	playerSenseBackTurned:   sim.FlagSense("back_turned", "it last saw that guard facing away"),
	playerSenseHunted:       sim.FlagSense("hunted", "a guard in mind seemed to be after it, so it runs"),
	playerSenseWatched:      sim.FlagSense("watched", "it believes that a guard could see it here"),
	playerSenseWayClear:     sim.FlagSense("way_clear", "it believes that the next three steps of the shortest way are unwatched"),
	playerSenseLight:        sim.ShareSense("light", "the lamplight where it stands"),
	playerSenseGoalDistance: sim.Sense("goal_distance", "cells", sim.Far, "the walk to the next key, the treasure or the exit, up to 99"),
	playerSenseGoalsLeft:    sim.Sense("goals_left", "goals", float64(len(siteNames)), "of the keys, the treasure and the exit"),
	playerSenseStalledTime:  sim.Sense("stalled_time", "s", sim.Far, "since it last got nearer its goal; past its style's patience, only with no guard in mind"),
	playerSenseActionTime:   sim.ActionTimeSense,
}

// askPlayer returns the action that the player's mind chooses. It knows of guards only by the player's notes.
func (g *game) askPlayer() (int, error) {
	p, out := &g.player, g.PlayerSenses(len(playerSenses))
	for _, n := range g.guards {
		out[playerSenseSeesGuard] = max(out[playerSenseSeesGuard], sim.Flag(g.seesNow(n)))
		out[playerSenseGuardsInMind] = min(sim.Far, out[playerSenseGuardsInMind]+sim.Flag(g.remembers(n)))
	}
	out[playerSenseDistance], out[playerSenseWayClear] = sim.Far, 1
	if n := g.nearestNoted(); n != nil {
		out[playerSenseDistance] = min(sim.Far, g.Board.Distance(p.At, n.note.at))
		out[playerSenseBackTurned] = sim.Flag(g.hasBackTurned(n))
		out[playerSenseWatched] = sim.Flag(g.watched(p.At))
		out[playerSenseWayClear] = sim.Flag(g.clearAhead())
	}
	out[playerSenseHunted] = sim.Flag(p.running)
	out[playerSenseLight] = float64(g.layout.light[p.At])
	out[playerSenseGoalDistance] = min(sim.Far, float64(g.layout.sites[p.site].walk[p.At]))
	out[playerSenseGoalsLeft] = float64(len(g.layout.sites) - p.site)
	out[playerSenseStalledTime] = g.SecondsSince(p.progressAt)
	out[playerSenseActionTime] = g.PlayerActionTime()
	return g.AskPlayer(len(playerActions))
}

// scriptedAction sneaks past the guards in mind until the style's patience ends.
func (g *game) scriptedAction() int {
	switch {
	case !g.remembersAnyGuard() || g.impatient():
		return playerDash
	case g.player.running:
		return playerEscape
	case g.quarry() != nil:
		return playerStalk
	}
	return playerSneak
}

// wantsToStun reports whether the player would use the crowbar on a guard. The script drew lots for that when it noticed the guard.
func (g *game) wantsToStun(n *guard) bool {
	chosen := g.player.chosen
	return g.Person != nil || chosen == playerStalk || n.note.target && (chosen == sim.Script || chosen == playerUseTorch)
}

// wantsTorch reports whether the player lights the torch as it enters darkness.
func (g *game) wantsTorch() bool {
	p := &g.player
	if g.Person != nil {
		return p.torch
	}
	return p.chosen == playerUseTorch || p.chosen == sim.Script && !g.remembersAnyGuard() && g.RNG.Chance(p.style.Torch)
}

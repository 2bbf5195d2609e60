package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const (
	playerAdvance = sim.Script + 1 + iota
	playerHold
	playerBackAway
	playerTakeCover
	playerRetreat
	playerRush
	playerFocusWeakest
)

var playerActions = [...]arenas.Entry{
	sim.Script:         sim.ScriptAction,
	playerAdvance:      {Name: "advance", About: "close on the target; with none in sight, follow up noises, go to the goal and search"},
	playerHold:         {Name: "hold", About: "stand still, facing the nearest enemy that it knows of"},
	playerBackAway:     {Name: "back_away", About: "step away from the target, keeping it in sight; with none in sight, as advance"},
	playerTakeCover:    {Name: "take_cover", About: "fight from the nearest cover, or stand if there is none; with no target in sight, as advance"},
	playerRetreat:      {Name: "retreat", About: "step away from the nearest enemy that it knows of, even out of sight"},
	playerRush:         {Name: "rush", About: "make for the goal, past any enemies; once it has been there, as script"},
	playerFocusWeakest: {Name: "focus_weakest", About: "as script, but prefer the most wounded target"},
}

const (
	playerSenseEnemiesLeft = iota
	playerSenseMagazine
	playerSenseShotReady
	playerSenseInCover
	playerSenseTargetInCover
	playerSenseTargetRange
	playerSenseStalledTime
)

// playerSenses follow [sim.FightSenses].
var playerSenses = [...]arenas.Entry{
	playerSenseEnemiesLeft:   sim.Sense("enemies_left", "NPCs", far, "of this wave"),
	playerSenseMagazine:      sim.ShareSense("magazine", "rounds left before it reloads"),
	playerSenseShotReady:     sim.FlagSense("shot_ready", "it could fire now"),
	playerSenseInCover:       sim.FlagSense("in_cover", "its target is in sight, and cover shields the player from it"),
	playerSenseTargetInCover: sim.FlagSense("target_in_cover", "its target is in sight, behind cover"),
	playerSenseTargetRange:   sim.Sense("target_range", "cells", far, "how far the weapon in its target's hand reaches; 0 unless that is in sight"),
	playerSenseStalledTime:   sim.Sense("stalled_time", "s", far, "since its last hit, or the start of this fight; 0 with no target in sight"),
}

// askPlayer returns the action that the player's mind chooses.
func (g *game) askPlayer(target *soldier, inSight bool) (int, error) {
	p := &g.player
	fight := sim.Fight{View: p.view(), InSight: inSight, Health: p.health / p.rules.Health}
	if target != nil {
		fight.Target, fight.TargetHealth = &target.NPC, target.health/target.rules.Health
	}
	out := sim.SenseFight(&g.World, fight, g.active, len(playerSenses))
	out[playerSenseEnemiesLeft] = float64(min(far, len(g.active)))
	out[playerSenseMagazine] = float64(p.rounds) / float64(p.rules.Rifle.Magazine)
	out[playerSenseShotReady] = sim.Flag(p.trigger.Ready(g.Now))
	if inSight {
		out[playerSenseInCover] = sim.Flag(g.Board.Covered(p.At, target.At))
		out[playerSenseTargetInCover] = sim.Flag(g.Board.Covered(target.At, p.At))
		out[playerSenseTargetRange] = target.weapon.Range
	}
	if inSight && !g.startsAFight() {
		out[playerSenseStalledTime] = g.SecondsSince(p.lastProgress)
	}
	action, err := g.AskPlayer(len(playerActions))
	switch action {
	case playerAdvance, playerBackAway, playerRetreat:
		p.cover = grid.Nowhere // it would soon be far behind
	case playerRush:
		p.cover = grid.Nowhere
		if p.reachedGoal {
			action = sim.Script
		}
	}
	return action, err
}

// scriptedAction keeps the player at its style's distance or in its cover. After too long without a
// hit, the player closes in.
func (g *game) scriptedAction(inSight, isNewTarget bool) int {
	if !inSight {
		return playerAdvance
	}
	p := &g.player
	if isNewTarget && g.RNG.Chance(p.coverChance) {
		p.cover = g.playerCover()
	}
	distance := g.Board.Distance(p.At, p.target.At)
	switch impatient := g.Now-p.lastProgress > p.style.Patience; {
	case distance > p.rules.Rifle.Range, impatient && distance > besideTarget:
		p.cover = grid.Nowhere
		return playerAdvance
	case impatient:
		return playerHold
	case g.hasCover():
		return playerTakeCover
	case distance > p.style.Far:
		return playerAdvance
	case distance < p.style.Near:
		return playerBackAway
	}
	return playerHold
}

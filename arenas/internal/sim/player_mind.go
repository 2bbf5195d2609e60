package sim

import (
	"fmt"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// Script is the position of [ScriptAction] among every arena's player actions.
const Script = 0

// ScriptAction leaves the choice to the scripted player, so that a mind need only say where it differs.
var ScriptAction = arenas.Entry{Name: "script", About: "do what the scripted player of this style would do now"}

// ActionTimeSense describes [World.PlayerActionTime].
var ActionTimeSense = Sense("action_time", "s", Far, "since it took up its present action")

// playerChoice is what the world keeps for the player's mind.
type playerChoice struct {
	situation arenas.Situation
	action    int
	since     Ticks
	health    float64 // when it last sensed
	hurtAt    Ticks
	offset    arenas.Point // of a person, from the middle of its cell
}

func (c *playerChoice) reset() {
	*c = playerChoice{situation: c.situation, hurtAt: -Far * TicksPerSecond}
}

// PlayerSenses returns that many zeros, to be filled in before [World.AskPlayer].
func (w *World) PlayerSenses(count int) []float64 {
	s := &w.player.situation
	if len(s.Senses) != count {
		s.Senses = make([]float64, count)
	}
	clear(s.Senses)
	return s.Senses
}

// AskPlayer returns the choice of the player's mind among that many actions.
func (w *World) AskPlayer(actions int) (int, error) {
	c := &w.player
	c.situation.Time = w.Now.Seconds()
	action := w.Episode.PlayerMind.Decide(&c.situation).Action
	if action < 0 || action >= actions {
		return 0, fmt.Errorf("the player's mind chose action %d, but the player has %d", action, actions)
	}
	if action != c.action {
		c.action, c.since = action, w.Now
	}
	return action, nil
}

// PlayerActionTime returns the seconds for which the player's mind has kept to one action.
func (w *World) PlayerActionTime() float64 { return w.SecondsSince(w.player.since) }

const (
	senseSeesEnemy = iota
	senseDistance
	senseNearest
	senseEnemiesInSight
	senseEnemiesClose
	senseHealth
	senseTargetHealth
	senseHurtTime
	senseActionTime
)

// closeBy is the reach of the sense enemies_close.
const closeBy = 3

// FightSenses are the first senses of every player that fights.
var FightSenses = [...]arenas.Entry{
	senseSeesEnemy:      FlagSense("sees_enemy", "its target is in sight"),
	senseDistance:       Sense("distance", "cells", Far, "to its target, or to where that has just gone out of sight; 99 with none"),
	senseNearest:        Sense("nearest", "cells", Far, "to the nearest place where it last saw or heard an enemy; 99 with none"),
	senseEnemiesInSight: Sense("enemies_in_sight", "NPCs", Far, "enemies that it sees"),
	senseEnemiesClose:   Sense("enemies_close", "NPCs", Far, "enemies that it sees within 3 cells"),
	senseHealth:         ShareSense("health", "its own health"),
	senseTargetHealth:   ShareSense("target_health", "its target's health; 0 unless that is in sight"),
	senseHurtTime:       Sense("hurt_time", "s", Far, "since it last lost health; 99 if it never has"),
	senseActionTime:     ActionTimeSense,
}

// A Fight is how the player stands, once [ChooseTarget] has marked what it sees.
type Fight struct {
	View                 grid.View
	Target               *NPC // or nil
	InSight              bool
	Health, TargetHealth float64 // as shares
}

// SenseFight fills in the [FightSenses], and returns the arena's own senses, which follow them.
func SenseFight[T Character](w *World, f Fight, active []T, own int) []float64 {
	out := w.PlayerSenses(len(FightSenses) + own)
	out[senseDistance], out[senseNearest] = Far, Far
	if f.Target != nil {
		out[senseDistance] = min(Far, w.Board.Distance(f.View.From, f.Target.LastKnownAt))
	}
	if f.InSight {
		out[senseSeesEnemy], out[senseTargetHealth] = 1, min(1, f.TargetHealth)
	}
	if nearest := NearestKnown(w, f.View.From, active); nearest != grid.Nowhere {
		out[senseNearest] = min(Far, w.Board.Distance(f.View.From, nearest))
	}
	for _, c := range active {
		if n := c.npc(); n.isIn(f.View) {
			out[senseEnemiesInSight] = min(Far, out[senseEnemiesInSight]+1)
			out[senseEnemiesClose] = min(Far, out[senseEnemiesClose]+Flag(n.line.within(closeBy)))
		}
	}
	if f.Health < w.player.health {
		w.player.hurtAt = w.Now
	}
	w.player.health = f.Health
	out[senseHealth] = min(1, f.Health)
	out[senseHurtTime] = w.SecondsSince(w.player.hurtAt)
	out[senseActionTime] = w.PlayerActionTime()
	return out[len(FightSenses):]
}

func (n *NPC) isIn(view grid.View) bool {
	line := n.lineFrom(view.From)
	return line.within(view.Reach) && view.Faces(line.offset) && line.isClear(n.world.Board)
}

package fps

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

const far = sim.Far

const (
	senseSeesPlayer = iota
	senseAlert
	senseDistance
	senseInRange
	senseHealth
	senseUnderFire
	senseInCover
	senseMelee
	senseAmmo
	senseAmmoDistance
	senseWeaponDistance
	senseAllies
	senseLosses
	sensePlayerHealth
	sensePlayerInCover
	sensePlayerFacing
	senseCombatTime
	senseLostTime
	senseActionTime
)

var senses = [...]arenas.Entry{
	senseSeesPlayer:     sim.FlagSense("sees_player", "the player is in sight"),
	senseAlert:          sim.FlagSense("alert", "it has seen or heard the player, or been warned"),
	senseDistance:       sim.Sense("distance", "cells", far, "to where it last knew the player to be; 99 before it is alert"),
	senseInRange:        sim.FlagSense("in_range", "the player is in sight and its weapon reaches"),
	senseHealth:         sim.ShareSense("health", "its own health"),
	senseUnderFire:      sim.ShareSense("under_fire", "rises with each shot at it, and fades"),
	senseInCover:        sim.FlagSense("in_cover", "cover stands between it and where it last knew the player to be"),
	senseMelee:          sim.FlagSense("melee", "it has no gun, or an empty one"),
	senseAmmo:           sim.ShareSense("ammo", "rounds left in its gun; 0 without one"),
	senseAmmoDistance:   sim.Sense("ammo_distance", "cells", far, "to the nearest container in its zone; 99 if there is none or it has no gun"),
	senseWeaponDistance: sim.Sense("weapon_distance", "cells", far, "to the nearest better weapon in sight; 99 if there is none"),
	senseAllies:         sim.Sense("allies", "NPCs", far, "others of its wave who are still fighting"),
	senseLosses:         sim.ShareSense("losses", "how much of the rest of its wave has fallen or given up"),
	sensePlayerHealth:   sim.ShareSense("player_health", "the player's health when last seen"),
	sensePlayerInCover:  sim.FlagSense("player_in_cover", "the player is in sight, behind cover"),
	sensePlayerFacing:   sim.FlagSense("player_facing", "the player is in sight, and looking its way"),
	senseCombatTime:     sim.Sense("combat_time", "s", far, "since it became alert"),
	senseLostTime:       sim.Sense("lost_time", "s", far, "since it last had news of the player; 99 before it is alert"),
	senseActionTime:     sim.Sense("action_time", "s", far, "since it took up its present action"),
}

// perceive updates what a soldier knows. Only this and noises tell it of the player.
func (g *game) perceive(s *soldier) {
	p := &g.player
	if s.Look(p.At, s.rules.Sight) {
		g.spot(s)
	}
	if s.SeesPlayer {
		s.playerHealth = p.health / p.rules.Health
	}
	if s.underFire > 0 {
		s.underFire = max(0, s.underFire-float64(s.rules.Tactics.Calm*sim.TickSeconds))
	}
	if !s.supplies.known {
		g.findSupplies(s)
	}
}

// spot is the moment of catching sight: the soldier is slow to fire, and warns its wave.
func (g *game) spot(s *soldier) {
	s.Record(eventSpotPlayer, 1, arenas.ThePlayer)
	s.trigger.Delay(g.Now, s.rules.Reaction)
	sim.Warn(&s.NPC, g.active, g.rules.Noise.Shout, g.rules.Noise.Muffled)
}

func (g *game) playerNoise(reach float64) {
	sim.Sound(&g.World, g.player.At, g.active, reach, g.rules.Noise.Muffled)
}

func (g *game) sense(s *soldier, out *[len(senses)]float64) {
	*out = [len(senses)]float64{}
	out[senseHealth] = s.health / s.rules.Health
	out[senseUnderFire] = s.underFire
	out[senseMelee] = sim.Flag(s.weapon.melee())
	out[senseAmmo] = s.load()
	out[senseAmmoDistance] = s.supplies.ammoDistance
	out[senseWeaponDistance] = s.supplies.lootDistance
	out[senseAllies] = float64(min(far, len(g.active)-1))
	if fallen := len(g.wave) - len(g.active); fallen > 0 {
		out[senseLosses] = float64(fallen) / float64(len(g.wave)-1)
	}
	out[sensePlayerHealth] = s.playerHealth
	out[senseActionTime] = g.SecondsSince(s.Since)
	if s.PlayerAt == grid.Nowhere {
		out[senseDistance], out[senseLostTime] = far, far
		return
	}
	if s.ground.own != s.At || s.ground.players != s.PlayerAt {
		g.surveyGround(s)
	}
	distance := s.ground.distance
	out[senseAlert] = 1
	out[senseDistance] = min(far, distance)
	out[senseInCover] = s.ground.inCover
	out[senseCombatTime] = g.SecondsSince(s.AlertSince)
	out[senseLostTime] = g.SecondsSince(s.LastContact)
	if s.SeesPlayer {
		out[senseSeesPlayer] = 1
		out[senseInRange] = sim.Flag(distance <= s.weapon.Range)
		out[sensePlayerInCover] = s.ground.playerInCover
		out[sensePlayerFacing] = sim.Flag(g.inView(s.At))
	}
}

// ground caches the senses that follow from two cells, since a step takes several ticks.
type ground struct {
	own, players           grid.Cell
	distance               float64
	inCover, playerInCover float64
}

func (g *game) surveyGround(s *soldier) {
	s.ground = ground{
		own: s.At, players: s.PlayerAt, distance: s.DistanceTo(s.PlayerAt),
		inCover:       sim.Flag(g.Board.Covered(s.At, s.PlayerAt)),
		playerInCover: sim.Flag(g.Board.Covered(s.PlayerAt, s.At)),
	}
}

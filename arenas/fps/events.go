package fps

import "github.com/npc-emotion-lab/genie/arenas"

const (
	eventKillPlayer = iota
	eventDamage
	eventHit
	eventFlankHit
	eventShot
	eventSpotPlayer
	eventWounded
	eventDeath
	eventSurrender
	eventSurvive
	eventCoverTime
	eventPickUp
	eventResupply
	eventOutOfAmmo
)

var events = [...]arenas.Entry{
	eventKillPlayer: {Name: "kill_player", Unit: "times", Final: true, About: "dealt the blow that killed the player"},
	eventDamage:     {Name: "damage", Unit: "points", About: "health taken from the player"},
	eventHit:        {Name: "hit", Unit: "times", About: "hit the player"},
	eventFlankHit:   {Name: "flank_hit", Unit: "times", About: "hit the player from outside the player's view"},
	eventShot:       {Name: "shot", Unit: "times", About: "fired or struck, whether or not it hit"},
	eventSpotPlayer: {Name: "spot_player", Unit: "times", About: "caught sight of the player"},
	eventWounded:    {Name: "wounded", Unit: "points", About: "health lost to the player"},
	eventDeath:      {Name: "death", Unit: "times", Final: true, About: "was killed"},
	eventSurrender:  {Name: "surrender", Unit: "times", Final: true, About: "gave up"},
	eventSurvive:    {Name: "survive", Unit: "times", Final: true, About: "was still fighting when the episode ended"},
	eventCoverTime:  {Name: "cover_time", Unit: "s", About: "time spent crouched in cover"},
	eventPickUp:     {Name: "pick_up", Unit: "times", About: "took a better weapon"},
	eventResupply:   {Name: "resupply", Unit: "times", About: "refilled its gun at a container"},
	eventOutOfAmmo:  {Name: "out_of_ammo", Unit: "times", About: "fired its last round"},
}

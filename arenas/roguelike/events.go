package roguelike

import "github.com/npc-emotion-lab/genie/arenas"

const (
	eventKillPlayer = iota
	eventDamage
	eventSpecial
	eventLoot
	eventCall
	eventWounded
	eventDeath
	eventSurvive
)

var events = [...]arenas.Entry{
	eventKillPlayer: {Name: "kill_player", Unit: "times", Final: true, About: "dealt the blow that killed the player"},
	eventDamage:     {Name: "damage", Unit: "points", About: "health taken from the player"},
	eventSpecial:    {Name: "special", Unit: "times", About: "used its special"},
	eventLoot:       {Name: "loot", Unit: "times", About: "grabbed or stole a power-up"},
	eventCall:       {Name: "call", Unit: "NPCs", About: "allies that its call brought into the fight"},
	eventWounded:    {Name: "wounded", Unit: "points", About: "health lost to the player"},
	eventDeath:      {Name: "death", Unit: "times", Final: true, About: "was killed"},
	eventSurvive:    {Name: "survive", Unit: "times", Final: true, About: "was still fighting when the episode ended"},
}

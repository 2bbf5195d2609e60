package rpg

import "github.com/npc-emotion-lab/genie/arenas"

// The first five are the rows of the paper's Table II.
const (
	eventKillPlayer = iota
	eventCureAlly
	eventBasicDamage
	eventAbilityDamage
	eventRecoverLife
	eventDamage
	eventWounded
	eventDeath
	eventSurvive
	eventTalk
	eventHelp
)

var events = [...]arenas.Entry{
	eventKillPlayer:    {Name: "kill_player", Unit: "times", Final: true, About: "dealt the blow that killed the player"},
	eventCureAlly:      {Name: "cure_ally", Unit: "times", About: "healed a wounded ally"},
	eventBasicDamage:   {Name: "basic_damage", Unit: "times", About: "hit the player with a basic attack"},
	eventAbilityDamage: {Name: "ability_damage", Unit: "times", About: "hit the player with its ability"},
	eventRecoverLife:   {Name: "recover_life", Unit: "times", About: "rested and regained health"},
	eventDamage:        {Name: "damage", Unit: "points", About: "health taken from the player"},
	eventWounded:       {Name: "wounded", Unit: "points", About: "health lost to the player"},
	eventDeath:         {Name: "death", Unit: "times", Final: true, About: "was killed"},
	eventSurvive:       {Name: "survive", Unit: "times", Final: true, About: "was still fighting when the episode ended"},
	eventTalk:          {Name: "talk", Unit: "times", About: "talked with the player in a meeting"},
	eventHelp:          {Name: "help", Unit: "times", About: "helped the player in a meeting"},
}

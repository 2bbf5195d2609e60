package stealth

import "github.com/npc-emotion-lab/genie/arenas"

const (
	eventCatch = iota
	eventAssist
	eventSpotPlayer
	eventAlarm
	eventFalseAlarm
	eventCheckpoint
	eventStunned
	eventWakeAlly
	eventTheft
)

var events = [...]arenas.Entry{
	eventCatch:      {Name: "catch", Unit: "times", Final: true, About: "caught the player"},
	eventAssist:     {Name: "assist", Unit: "times", Final: true, About: "saw another make the catch, or raised the alarm that brought it"},
	eventSpotPlayer: {Name: "spot_player", Unit: "times", About: "caught sight of the player with no fresh sighting of its own"},
	eventAlarm:      {Name: "alarm", Unit: "times", About: "raised the alarm over a true clue"},
	eventFalseAlarm: {Name: "false_alarm", Unit: "times", About: "went to look into one of the building's noises, or raised the alarm over one"},
	eventCheckpoint: {Name: "checkpoint", Unit: "times", About: "reached a stop of its route, or kept one watch at its post"},
	eventStunned:    {Name: "stunned", Unit: "times", About: "was hit with the crowbar"},
	eventWakeAlly:   {Name: "wake_ally", Unit: "times", About: "woke a stunned guard"},
	eventTheft:      {Name: "theft", Unit: "times", About: "was the nearest guard when the player took something or got out"},
}

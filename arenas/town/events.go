package town

import "github.com/npc-emotion-lab/genie/arenas"

const (
	eventNeedsMet = iota
	eventWealth
	eventFriendship
	eventMeal
	eventEarnings
	eventLeisure
	eventWant
	eventSetback
	eventTheft
	eventCaught
	eventStranger
	eventTalk
	eventKindness
	eventInsult
	eventSnub
	eventAttacked
	eventFight
	eventFlight
)

var events = [...]arenas.Entry{
	eventNeedsMet:   {Name: "needs_met", Unit: "share", About: "how much of its life its four needs were met: food, water, rest and company"},
	eventWealth:     {Name: "wealth", Unit: "share", About: "its wealth at the end"},
	eventFriendship: {Name: "friendship", Unit: "friends", About: "at the end, those whom it likes and who like it"},
	eventMeal:       {Name: "meal", Unit: "share", About: "the hunger and thirst that it stilled"},
	eventEarnings:   {Name: "earnings", Unit: "share", About: "the wealth that it earned"},
	eventLeisure:    {Name: "leisure", Unit: "h", About: "drank, sang, prayed or fished"},
	eventWant:       {Name: "want", Unit: "h", About: "was starving, parched or exhausted"},
	eventSetback:    {Name: "setback", Unit: "times", About: "found that it could not do what it came for"},
	eventTheft:      {Name: "theft", Unit: "h", About: "stole food"},
	eventCaught:     {Name: "caught", Unit: "times", About: "was caught stealing"},
	eventStranger:   {Name: "stranger", Unit: "times", About: "began to talk with someone whom it did not know"},
	eventTalk:       {Name: "talk", Unit: "h", About: "talked with someone"},
	eventKindness:   {Name: "kindness", Unit: "h", About: "was spoken to kindly"},
	eventInsult:     {Name: "insult", Unit: "h", About: "was spoken to meanly"},
	eventSnub:       {Name: "snub", Unit: "times", About: "offered to talk, and the other would not"},
	eventAttacked:   {Name: "attacked", Unit: "times", About: "someone started a fight with it"},
	eventFight:      {Name: "fight", Unit: "h", About: "fought"},
	eventFlight:     {Name: "flight", Unit: "times", About: "ran from a fight"},
}

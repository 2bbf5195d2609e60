package rpg

import (
	_ "embed"

	"github.com/npc-emotion-lab/genie/arenas/internal/dungeon"
	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

//go:embed rules.yaml
var defaultRules []byte

var rulebook = sim.NewRulebook[rules](defaultRules)

type rules struct {
	TimeLimit sim.Ticks     `rule:"time_limit" range:"1 3600" unit:"s" about:"when an episode times out"`
	Dungeon   dungeon.Rules `rule:"dungeon"`
	Harder    harder        `rule:"harder" range:"0.1 100" unit:"factor"`
	Movement  sim.Movement  `rule:"movement" added:"true"`

	Minion  kind    `rule:"minion" scope:"class"`
	Melee   kind    `rule:"melee" scope:"class"`
	Mage    kind    `rule:"mage" scope:"class"`
	Healer  kind    `rule:"healer" scope:"class"`
	Tactics tactics `rule:"tactics" scope:"class"`

	Meeting meetingRules `rule:"meeting"`
	Player  playerRules  `rule:"player"`
	Styles  styles       `rule:"styles"`
}

// kind follows the order of the spec's classes.
func (r *rules) kind(index int) *kind {
	return [...]*kind{&r.Minion, &r.Melee, &r.Mage, &r.Healer}[index]
}

type harder struct {
	Health float64 `rule:"health" about:"NPC health after the gate"`
	Damage float64 `rule:"damage" about:"NPC damage after the gate"`
}

type kind struct {
	Early   int     `rule:"early" range:"0 20" unit:"NPCs" about:"how many are in each encounter before the gate"`
	Late    int     `rule:"late" range:"0 20" unit:"NPCs" about:"how many are in each encounter after the gate"`
	Health  float64 `rule:"health" range:"1 100000" unit:"points" about:"its health"`
	Speed   float64 `rule:"speed" range:"0 10" unit:"cells/s" about:"its speed"`
	Mana    int     `rule:"mana" range:"1 1000" unit:"points" about:"its store; an ability, a heal, a recovery or a gift costs 1"`
	Attack  attack  `rule:"attack"`
	Ability ability `rule:"ability"`
	Heal    float64 `rule:"heal" range:"0 100000" unit:"points" about:"health given to an ally by a heal; 0 if it cannot heal"`
}

type attack struct {
	Damage   float64 `rule:"damage" range:"0 100000" unit:"points" about:"damage of a basic attack"`
	Interval float64 `rule:"interval" range:"0.1 60" unit:"s" about:"time between basic attacks"`
	Range    float64 `rule:"range" range:"1.5 99" unit:"cells" about:"how far a basic attack reaches"`
}

type ability struct {
	Damage   float64   `rule:"damage" range:"0 100000" unit:"points" about:"damage of its ability"`
	Range    float64   `rule:"range" range:"1.5 99" unit:"cells" about:"how far its ability reaches"`
	Cast     sim.Ticks `rule:"cast" range:"0 60" unit:"s" about:"the wind-up, which a wound interrupts"`
	Cooldown float64   `rule:"cooldown" range:"0.1 600" unit:"s" about:"time between uses"`
	Stun     sim.Ticks `rule:"stun" range:"0 60" unit:"s" about:"how long it stuns the player"`
	Slow     sim.Ticks `rule:"slow" range:"0 60" unit:"s" about:"how long it slows the player"`
}

type tactics struct {
	Sight        float64   `rule:"sight" range:"0 99" unit:"cells" about:"how far an NPC sees, all round"`
	Accuracy     float64   `rule:"accuracy" range:"0 1" unit:"chance" about:"an NPC's chance to hit, before the player dodges"`
	Reaction     float64   `rule:"reaction" range:"0 10" unit:"s" about:"an NPC's wait between sighting the player and attacking"`
	Stroll       float64   `rule:"stroll" range:"0 5" unit:"factor" about:"speed on patrol"`
	Sprint       float64   `rule:"sprint" range:"0 5" unit:"factor" about:"speed when fleeing or rushing to protect"`
	Pause        sim.Ticks `rule:"pause" range:"0 60" unit:"s" about:"the stop at each end of a patrol"`
	HideTime     sim.Ticks `rule:"hide_time" added:"true" range:"0 60" unit:"s" about:"how long an NPC stays in one hiding place before it moves to another; 0 for no limit"`
	Shout        float64   `rule:"shout" range:"0 200" unit:"cells" about:"how far a warning, or the clash of the player's sword, is heard"`
	Muffled      float64   `rule:"muffled" range:"0 1" unit:"factor" about:"how far sound carries without a line of sight"`
	ManaTime     float64   `rule:"mana_time" range:"0.1 3600" unit:"s" about:"the time to regain a point of mana"`
	HealRange    float64   `rule:"heal_range" range:"1.5 99" unit:"cells" about:"how far a heal reaches"`
	HealTime     sim.Ticks `rule:"heal_time" range:"0 60" unit:"s" about:"the wind-up of a heal, which a wound interrupts"`
	RecoverTime  sim.Ticks `rule:"recover_time" range:"0 60" unit:"s" about:"the rest that a recovery needs, which a wound interrupts"`
	Recovery     float64   `rule:"recovery" range:"0 1" unit:"share" about:"full health regained by a recovery"`
	SafeDistance float64   `rule:"safe_distance" range:"0 99" unit:"cells" about:"the distance that keep_distance keeps"`
	Guard        float64   `rule:"guard" range:"0 1" unit:"factor" about:"damage taken while guarding"`
	ProtectRate  float64   `rule:"protect_rate" range:"0.01 10" unit:"factor" about:"rate of attack while protecting"`
	Smarting     sim.Ticks `rule:"smarting" range:"0 60" unit:"s" about:"how long a wound keeps the sense hurt at 1"`
}

type meetingRules struct {
	Guests     int       `rule:"guests" range:"0 20" unit:"NPCs" about:"NPCs of the half ahead who meet the player in peace, at the start and at the gate"`
	Time       sim.Ticks `rule:"time" range:"0 60" unit:"s" about:"how long a meeting lasts"`
	Chat       sim.Ticks `rule:"chat" range:"0 60" unit:"s" about:"the time beside the player that talking or helping takes"`
	Distance   float64   `rule:"distance" range:"0 99" unit:"cells" about:"how near a guest comes to talk or help"`
	Gift       float64   `rule:"gift" range:"0 100000" unit:"points" about:"health that a helper gives the player, even above full"`
	Forewarned float64   `rule:"forewarned" range:"0 60" unit:"s" about:"the head start that a talker's gossip gives the player over its encounter"`
	Spared     float64   `rule:"spared" range:"0 99" unit:"cells" about:"how much further off the player counts a talker or helper when choosing a target"`
}

type playerRules struct {
	Health       float64     `rule:"health" range:"1 100000" unit:"points" about:"the player's health"`
	Speed        float64     `rule:"speed" range:"0.1 10" unit:"cells/s" about:"the player's speed"`
	Slowed       float64     `rule:"slowed" range:"0.1 1" unit:"factor" about:"the player's speed and rate of attack when slowed"`
	Sight        float64     `rule:"sight" range:"2 99" unit:"cells" about:"how far the player sees, all round"`
	Memory       sim.Ticks   `rule:"memory" range:"0 60" unit:"s" about:"how long the player keeps to a target that is out of sight"`
	Loyalty      float64     `rule:"loyalty" range:"0 99" unit:"cells" about:"how much nearer an NPC must be to take the target's place"`
	Taunt        float64     `rule:"taunt" range:"0 99" unit:"cells" about:"how much nearer the player counts an NPC who is protecting"`
	TauntTime    sim.Ticks   `rule:"taunt_time" added:"true" range:"0 60" unit:"s" about:"how long the player's target still counts as protecting after it has stopped"`
	Reach        float64     `rule:"reach" range:"1.5 99" unit:"cells" about:"how far the sword reaches"`
	SidestepTime sim.Ticks   `rule:"sidestep_time" added:"true" range:"0 60" unit:"s" about:"how long the player fights from one cell before it steps round its target; 0 for never"`
	Damage       float64     `rule:"damage" range:"0 100000" unit:"points" about:"damage of the sword"`
	Interval     float64     `rule:"interval" range:"0.1 60" unit:"s" about:"time between swings"`
	Cleave       float64     `rule:"cleave" range:"0.1 600" unit:"s" about:"time between swings that hit everyone in reach"`
	LevelUp      float64     `rule:"level_up" range:"0 10" unit:"share" about:"damage gained with each encounter beaten"`
	Rest         float64     `rule:"rest" range:"0 1" unit:"share" about:"full health regained with each encounter beaten"`
	Potions      int         `rule:"potions" range:"0 100" about:"potions carried"`
	Potion       float64     `rule:"potion" range:"0 1" unit:"share" about:"full health regained from a potion"`
	Accuracy     sim.BySkill `rule:"accuracy" range:"0 1" unit:"chance" about:"chance to hit"`
	Dodge        sim.BySkill `rule:"dodge" range:"0 1" unit:"chance" about:"chance to dodge a blow"`
	Reaction     sim.BySkill `rule:"reaction" range:"0 10" unit:"s" about:"wait before swinging at a new target"`
	Wits         sim.BySkill `rule:"wits" range:"0 10" unit:"1/s" about:"how soon the player thinks of a potion when low"`
}

type styles struct {
	Knight    style `rule:"knight"`
	Tactician style `rule:"tactician"`
	Berserker style `rule:"berserker"`
}

type style struct {
	Casters float64 `rule:"casters" range:"0 99" unit:"cells" about:"how much nearer it counts healers and those who attack from afar"`
	Damage  float64 `rule:"damage" range:"0 10" unit:"factor" about:"multiplies the sword's damage"`
	Dodge   float64 `rule:"dodge" range:"0 10" unit:"factor" about:"multiplies the chance to dodge"`
	DrinkAt float64 `rule:"drink_at" range:"0 1" unit:"share" about:"the health below which it wants a potion"`
}

// at follows the order of the spec's styles.
func (s *styles) at(index int) *style {
	return [...]*style{&s.Knight, &s.Tactician, &s.Berserker}[index]
}

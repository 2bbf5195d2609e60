package roguelike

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
	Pool      poolRules     `rule:"pool"`
	Dungeon   dungeon.Rules `rule:"dungeon"`
	Movement  sim.Movement  `rule:"movement" added:"true"`

	Rat     kind    `rule:"rat" scope:"class"`
	Goblin  kind    `rule:"goblin" scope:"class"`
	Archer  kind    `rule:"archer" scope:"class"`
	Ogre    kind    `rule:"ogre" scope:"class"`
	Shaman  kind    `rule:"shaman" scope:"class"`
	Ghost   kind    `rule:"ghost" scope:"class"`
	Bomber  kind    `rule:"bomber" scope:"class"`
	Tactics tactics `rule:"tactics" scope:"class"`

	Loot   lootRules   `rule:"loot"`
	Player playerRules `rule:"player"`
	Styles styles      `rule:"styles"`
}

func (r *rules) kind(species int) *kind {
	return [...]*kind{rat: &r.Rat, goblin: &r.Goblin, archer: &r.Archer, ogre: &r.Ogre, shaman: &r.Shaman, ghost: &r.Ghost, bomber: &r.Bomber}[species]
}

type poolRules struct {
	Size int `rule:"size" range:"1 1000" unit:"levels" about:"generated levels for selection; as many others serve the final figures"`
	Seed int `rule:"seed" range:"0 1000000000" about:"decides which levels are generated"`
}

type kind struct {
	Count   int     `rule:"count" range:"0 100" unit:"NPCs" about:"how many are in the dungeon"`
	Health  float64 `rule:"health" range:"1 100000" unit:"points" about:"its health"`
	Speed   float64 `rule:"speed" range:"0 10" unit:"cells/s" about:"its speed"`
	Melee   melee   `rule:"melee"`
	Ranged  ranged  `rule:"ranged"`
	Special special `rule:"special"`
}

type melee struct {
	Damage   float64 `rule:"damage" range:"0 100000" unit:"points" about:"damage of a blow"`
	Interval float64 `rule:"interval" range:"0.1 60" unit:"s" about:"time between blows"`
}

type ranged struct {
	Damage   float64 `rule:"damage" range:"0 100000" unit:"points" about:"damage of a missile"`
	Interval float64 `rule:"interval" range:"0.1 60" unit:"s" about:"time between missiles"`
	Range    float64 `rule:"range" range:"1.5 99" unit:"cells" about:"how far a missile flies"`
	Ammo     int     `rule:"ammo" range:"0 10000" about:"missiles carried"`
}

type special struct {
	Power    float64   `rule:"power" range:"0 1000" about:"the strength of its special; the class's description says of what"`
	Range    float64   `rule:"range" range:"1.5 99" unit:"cells" about:"how near the player must be for its special"`
	Time     sim.Ticks `rule:"time" range:"0 60" unit:"s" about:"how long a frenzy or a ward lasts, a volley or a bomb is delayed, or any other special stuns"`
	Cooldown float64   `rule:"cooldown" range:"0.1 600" unit:"s" about:"time between uses of its special"`
}

type tactics struct {
	Sight        float64   `rule:"sight" range:"0 99" unit:"cells" about:"how far a monster sees, all round"`
	Reaction     float64   `rule:"reaction" range:"0 10" unit:"s" about:"a monster's wait between sighting the player and attacking"`
	Stroll       float64   `rule:"stroll" range:"0 5" unit:"factor" about:"speed when wandering"`
	Flight       float64   `rule:"flight" range:"0 5" unit:"factor" about:"speed when retreating"`
	Pause        sim.Ticks `rule:"pause" range:"0 60" unit:"s" about:"the stop at each end of a wander"`
	HideTime     sim.Ticks `rule:"hide_time" added:"true" range:"0 60" unit:"s" about:"how long a monster stays in one hiding place before it moves to another; 0 for no limit"`
	Swap         float64   `rule:"swap" range:"0 60" unit:"s" about:"the time to change weapons"`
	Accuracy     float64   `rule:"accuracy" range:"0 1" unit:"chance" about:"chance that a blow hits"`
	MissileSpeed float64   `rule:"missile_speed" range:"1 1000" unit:"cells/s" about:"missiles land where the player stood, so slow ones miss a moving player"`
	Volley       int       `rule:"volley" range:"1 20" about:"arrows in an archer's volley"`
	Blast        float64   `rule:"blast" range:"0 20" unit:"cells" about:"how far a bomb's blast reaches"`
	CallTime     sim.Ticks `rule:"call_time" range:"0 60" unit:"s" about:"the time to call allies"`
	CallReach    float64   `rule:"call_reach" range:"0 200" unit:"cells" about:"how far a call reaches, through any wall; it wakes other encounters"`
	Shout        float64   `rule:"shout" range:"0 200" unit:"cells" about:"how far the cry on sighting the player is heard"`
	Muffled      float64   `rule:"muffled" range:"0 1" unit:"factor" about:"how far sound carries without a line of sight"`
	LootReach    float64   `rule:"loot_reach" range:"0 99" unit:"cells" about:"how far off a monster notices loot"`
}

type lootRules struct {
	Drop  float64 `rule:"drop" range:"0 1" unit:"chance" about:"chance that a slain monster leaves a power-up"`
	Heart float64 `rule:"heart" range:"0 100000" unit:"points" about:"health that a heart gives the player"`
	Power float64 `rule:"power" range:"0 10" unit:"share" about:"damage that a crystal adds to the wand"`
	Haste float64 `rule:"haste" range:"0 10" unit:"share" about:"rate of fire that a feather adds to the wand"`
	Meal  float64 `rule:"meal" range:"0 10" unit:"share" about:"full health that any power-up adds to a monster"`
	Might float64 `rule:"might" range:"0 10" unit:"share" about:"damage that any power-up adds to a monster"`
}

type playerRules struct {
	Health    float64     `rule:"health" range:"1 100000" unit:"points" about:"the player's health; only hearts restore it"`
	Speed     float64     `rule:"speed" range:"0.1 10" unit:"cells/s" about:"the player's speed"`
	Backpedal float64     `rule:"backpedal" range:"0 1" unit:"factor" about:"the player's speed when backing away"`
	Sight     float64     `rule:"sight" range:"2 99" unit:"cells" about:"how far the player sees, all round"`
	Memory    sim.Ticks   `rule:"memory" range:"0 60" unit:"s" about:"how long the player keeps to a target that is out of sight"`
	Loyalty   float64     `rule:"loyalty" range:"0 99" unit:"cells" about:"how much nearer a monster must be to take the target's place"`
	Patience  sim.Ticks   `rule:"patience" range:"0 60" unit:"s" about:"time without a hit before the player closes in, whatever its style"`
	Wand      wand        `rule:"wand"`
	Aim       sim.BySkill `rule:"aim" range:"0 1" unit:"chance" about:"chance that a bolt hits"`
	Dodge     sim.BySkill `rule:"dodge" range:"0 1" unit:"chance" about:"chance to duck a missile or a bomb that lands on target"`
	Reaction  sim.BySkill `rule:"reaction" range:"0 10" unit:"s" about:"wait before firing at a new target"`
}

type wand struct {
	Damage       float64 `rule:"damage" range:"0 100000" unit:"points" about:"damage of a bolt"`
	Interval     float64 `rule:"interval" range:"0.1 60" unit:"s" about:"time between bolts"`
	Range        float64 `rule:"range" range:"2 99" unit:"cells" about:"how far a bolt flies"`
	Noise        float64 `rule:"noise" range:"0 200" unit:"cells" about:"how far a bolt is heard"`
	MovingTarget float64 `rule:"moving_target" range:"0 1" unit:"factor" about:"chance to hit a monster that is moving"`
}

type styles struct {
	Skirmisher style `rule:"skirmisher"`
	Brawler    style `rule:"brawler"`
	Scavenger  style `rule:"scavenger"`
}

type style struct {
	Near  float64 `rule:"near" range:"0 99" unit:"cells" about:"backs away from a target nearer than this"`
	Far   float64 `rule:"far" range:"1.5 99" unit:"cells" about:"closes on a target further than this"`
	Greed float64 `rule:"greed" range:"0 99" unit:"cells" about:"how far it goes for a power-up in the middle of a fight"`
}

// at follows the order of the spec's styles.
func (s *styles) at(index int) *style {
	return [...]*style{&s.Skirmisher, &s.Brawler, &s.Scavenger}[index]
}

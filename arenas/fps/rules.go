package fps

import (
	_ "embed"

	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

//go:embed rules.yaml
var defaultRules []byte

var rulebook = sim.NewRulebook[rules](defaultRules)

type rules struct {
	Missions       int          `rule:"missions" range:"1 9" about:"missions in a row, each with one wave"`
	WaveSize       int          `rule:"wave_size" range:"1 100" unit:"NPCs" about:"NPCs in a wave"`
	TimeLimit      sim.Ticks    `rule:"time_limit" range:"1 3600" unit:"s" about:"when an episode times out"`
	ZoneRadius     float64      `rule:"zone_radius" range:"3 100" unit:"cells" about:"how far from its goal a wave patrols and retreats"`
	MissionSpacing float64      `rule:"mission_spacing" range:"5 200" unit:"cells" about:"the walk between goals that a level leaves unmarked"`
	Movement       sim.Movement `rule:"movement" added:"true"`

	Health   float64 `rule:"health" scope:"class" range:"1 100000" unit:"points" about:"an NPC's health"`
	Speed    float64 `rule:"speed" scope:"class" range:"0 10" unit:"cells/s" about:"an NPC's speed"`
	Aim      float64 `rule:"aim" scope:"class" range:"0 10" unit:"factor" about:"multiplies the accuracy of an NPC's weapon"`
	Reaction float64 `rule:"reaction" scope:"class" range:"0 10" unit:"s" about:"an NPC's wait between sighting the player and attacking"`
	Sight    float64 `rule:"sight" scope:"class" range:"0 99" unit:"cells" about:"how far an NPC sees, all round"`
	Recovery float64 `rule:"recovery" scope:"class" range:"0 1000" unit:"points/s" about:"health regained while hiding or in cover, and not under fire"`

	Weapons armoury     `rule:"weapons" scope:"class"`
	Tactics tactics     `rule:"tactics" scope:"class"`
	Combat  combat      `rule:"combat" range:"0 10" unit:"factor"`
	Noise   noise       `rule:"noise" range:"0 200" unit:"cells"`
	Player  playerRules `rule:"player"`
	Styles  styles      `rule:"styles"`
}

type armoury struct {
	Knife   weapon `rule:"knife"`
	Pistol  weapon `rule:"pistol"`
	Shotgun weapon `rule:"shotgun"`
	SMG     weapon `rule:"smg"`
	Rifle   weapon `rule:"rifle"`
}

type weapon struct {
	Odds     float64 `rule:"odds" range:"0 1000" unit:"weight" about:"how often an NPC starts with it"`
	Rank     int     `rule:"rank" range:"0 100" about:"NPCs take a higher rank for the better weapon"`
	Damage   float64 `rule:"damage" range:"0 100000" unit:"points" about:"damage of a hit"`
	Interval float64 `rule:"interval" range:"0.1 60" unit:"s" about:"time between attacks"`
	Accuracy float64 `rule:"accuracy" range:"0 1" unit:"chance" about:"chance to hit at point-blank range"`
	Range    float64 `rule:"range" range:"1.5 99" unit:"cells" about:"how far it reaches"`
	Rounds   int     `rule:"rounds" range:"0 10000" about:"ammunition carried; 0 makes it a melee weapon"`
}

type tactics struct {
	Sprint        float64   `rule:"sprint" range:"0 5" unit:"factor" about:"speed when charging, flanking, fleeing or running for cover"`
	Stroll        float64   `rule:"stroll" range:"0 5" unit:"factor" about:"speed on patrol"`
	Backpedal     float64   `rule:"backpedal" range:"0 5" unit:"factor" about:"speed when giving ground"`
	Pause         sim.Ticks `rule:"pause" range:"0 60" unit:"s" about:"the stop at each end of a patrol"`
	HideTime      sim.Ticks `rule:"hide_time" added:"true" range:"0 60" unit:"s" about:"how long an NPC stays in one hiding place before it moves to another; 0 for no limit"`
	Close         float64   `rule:"close" range:"1.5 99" unit:"cells" about:"how near a charge or a pressed attack goes"`
	PressRate     float64   `rule:"press_rate" range:"0.1 10" unit:"factor" about:"rate of fire when pressing the attack"`
	PressAim      float64   `rule:"press_aim" range:"0 10" unit:"factor" about:"accuracy when pressing the attack"`
	CoverRate     float64   `rule:"cover_rate" range:"0.01 10" unit:"factor" about:"rate of fire when crouched in cover"`
	CoverReach    float64   `rule:"cover_reach" range:"0 30" unit:"cells" about:"the longest run to cover"`
	FlankDistance float64   `rule:"flank_distance" range:"1.5 99" unit:"cells" about:"how far to the player's side a flanker goes, if its weapon reaches"`
	FlankHold     sim.Ticks `rule:"flank_hold" range:"0 60" unit:"s" about:"how long a flanker stays in one place once the player turns to it"`
	LootReach     float64   `rule:"loot_reach" range:"0 99" unit:"cells" about:"how far off an NPC notices a weapon"`
	Resupply      sim.Ticks `rule:"resupply" range:"0 60" unit:"s" about:"the time to refill at a container"`
	Pressure      float64   `rule:"pressure" range:"0 1" unit:"share" about:"what each shot at an NPC adds to under_fire"`
	Calm          float64   `rule:"calm" range:"0 10" unit:"share/s" about:"how fast under_fire fades"`
}

type combat struct {
	FarAim        float64 `rule:"far_aim" about:"a gun's accuracy at its full range"`
	Cover         float64 `rule:"cover" about:"chance to hit someone who stands behind cover"`
	Crouch        float64 `rule:"crouch" about:"applies as well as cover to an NPC who has taken cover"`
	MovingTarget  float64 `rule:"moving_target" about:"chance to hit someone who is moving"`
	MovingShooter float64 `rule:"moving_shooter" about:"a gun's accuracy on the move"`
	Surprise      float64 `rule:"surprise" about:"chance to hit the player from outside the player's view"`
}

type noise struct {
	Gunfire   float64 `rule:"gunfire" about:"how far a shot is heard"`
	Shout     float64 `rule:"shout" about:"how far an NPC's warning to its wave is heard"`
	Footsteps float64 `rule:"footsteps" about:"how far a step is heard; flankers are silent"`
	Muffled   float64 `rule:"muffled" range:"0 1" unit:"factor" about:"how far sound carries without a line of sight"`
}

type playerRules struct {
	Health     float64     `rule:"health" range:"1 100000" unit:"points" about:"the player's health"`
	Heal       float64     `rule:"heal" range:"0 1" unit:"share" about:"full health regained after each mission"`
	Speed      float64     `rule:"speed" range:"0.1 10" unit:"cells/s" about:"the player's speed"`
	Sight      float64     `rule:"sight" range:"2 99" unit:"cells" about:"how far the player sees"`
	View       float64     `rule:"view" range:"-1 1" unit:"cosine" about:"the edge of the player's view: 0 is a quarter turn each way, -1 all round"`
	Memory     sim.Ticks   `rule:"memory" range:"0 60" unit:"s" about:"how long the player keeps to a target that is out of sight"`
	CoverReach float64     `rule:"cover_reach" range:"0 30" unit:"cells" about:"the player's longest run to cover"`
	Threat     float64     `rule:"threat" range:"0 99" unit:"cells" about:"how much nearer an NPC must be to draw fire from the target; crouching counts as that much further"`
	Aim        sim.BySkill `rule:"aim" range:"0 1" unit:"chance" about:"chance to hit at point-blank range"`
	Reaction   sim.BySkill `rule:"reaction" range:"0 10" unit:"s" about:"wait before firing at a new target, or swinging round again"`
	Cover      sim.BySkill `rule:"cover" range:"0 1" unit:"chance" about:"chance to seek cover from a new target"`
	Rifle      playerRifle `rule:"rifle"`
}

type playerRifle struct {
	Damage   float64 `rule:"damage" range:"0 100000" unit:"points" about:"damage of a hit"`
	Interval float64 `rule:"interval" range:"0.1 60" unit:"s" about:"time between shots"`
	Range    float64 `rule:"range" range:"2 99" unit:"cells" about:"how far it reaches"`
	Magazine int     `rule:"magazine" range:"1 10000" about:"shots between reloads; ammunition is unlimited"`
	Reload   float64 `rule:"reload" range:"0 60" unit:"s" about:"time to reload"`
}

type styles struct {
	Balanced style `rule:"balanced"`
	Rusher   style `rule:"rusher"`
	Sniper   style `rule:"sniper"`
}

type style struct {
	Near     float64   `rule:"near" range:"0 99" unit:"cells" about:"backs away from a target nearer than this"`
	Far      float64   `rule:"far" range:"1.5 99" unit:"cells" about:"closes on a target further than this"`
	Cover    float64   `rule:"cover" range:"0 10" unit:"factor" about:"multiplies the chance to seek cover"`
	Patience sim.Ticks `rule:"patience" range:"0 60" unit:"s" about:"time without a hit before advancing on the target"`
}

// at follows the order of the spec's styles.
func (s *styles) at(index int) *style { return [...]*style{&s.Balanced, &s.Rusher, &s.Sniper}[index] }

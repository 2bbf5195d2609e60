package stealth

import (
	_ "embed"

	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
)

//go:embed rules.yaml
var defaultRules []byte

var rulebook = sim.NewRulebook[rules](defaultRules)

type rules struct {
	Guards      int          `rule:"guards" range:"1 100" unit:"NPCs" about:"guards on duty"`
	TimeLimit   sim.Ticks    `rule:"time_limit" range:"1 3600" unit:"s" about:"when an episode times out"`
	SiteSpacing float64      `rule:"site_spacing" range:"5 200" unit:"cells" about:"the walk between keys, treasure and exit that a level leaves unmarked"`
	Movement    sim.Movement `rule:"movement" added:"true"`

	Speed   float64 `rule:"speed" scope:"class" range:"0 10" unit:"cells/s" about:"a guard's walking speed"`
	Sight   float64 `rule:"sight" scope:"class" range:"0 99" unit:"cells" about:"how far a guard sees someone in full light"`
	View    float64 `rule:"view" scope:"class" range:"-1 1" unit:"cosine" about:"the edge of a guard's view cone: 0 is a quarter turn each way, -1 all round"`
	Hearing float64 `rule:"hearing" scope:"class" range:"0 10" unit:"factor" about:"multiplies how far a guard hears"`
	Grip    float64 `rule:"grip" scope:"class" range:"0 10" unit:"1/s" about:"how readily a guard beside the player makes the catch; each ally there adds as much again"`

	Tactics   tactics     `rule:"tactics" scope:"class"`
	Light     light       `rule:"light"`
	Detection detection   `rule:"detection"`
	Noise     noise       `rule:"noise" range:"0 200" unit:"cells"`
	Player    playerRules `rule:"player"`
	Styles    styles      `rule:"styles"`
}

type tactics struct {
	Run          float64   `rule:"run" range:"0 5" unit:"factor" about:"speed when chasing, converging or hurrying to an ambush"`
	Reaction     sim.Ticks `rule:"reaction" added:"true" range:"0 10" unit:"s" about:"how long a guard stands startled by a new sighting, before it can follow the clue or make a catch"`
	Turn         sim.Ticks `rule:"turn" range:"0.1 10" unit:"s" about:"the time for an eighth of a turn when looking around"`
	Watch        sim.Ticks `rule:"watch" range:"0 60" unit:"s" about:"how long a guard at a post faces front between stops"`
	Call         sim.Ticks `rule:"call" range:"0 60" unit:"s" about:"the time to raise the alarm"`
	Wake         sim.Ticks `rule:"wake" range:"0 60" unit:"s" about:"the time to wake a stunned ally"`
	SearchRadius int       `rule:"search_radius" range:"1 30" unit:"cells" about:"how far from a clue a guard searches"`
	Near         float64   `rule:"near" range:"0 99" unit:"cells" about:"how near an ally in sight must be to count in allies_near"`
	Help         float64   `rule:"help" range:"0 99" unit:"cells" about:"how near the player an ally must be to help with a catch"`
	Linger       sim.Ticks `rule:"linger" range:"0 60" unit:"s" about:"the look around at each place of a search"`
	Daydream     float64   `rule:"daydream" range:"0 1" unit:"factor" about:"sight and hearing while daydreaming"`
	Fresh        sim.Ticks `rule:"fresh" range:"0 60" unit:"s" about:"how long a clue outweighs a weaker one, and an alarm needs no repeating"`
}

type light struct {
	Lamp  float64 `rule:"lamp" range:"1 30" unit:"cells" about:"how far a lamp shines"`
	Torch float64 `rule:"torch" range:"0 99" unit:"cells" about:"how far guards notice the torch's glow, which spills round corners as sound does"`
	Dark  float64 `rule:"dark" range:"0 1" unit:"factor" about:"a guard's sight of someone in darkness"`
}

type detection struct {
	High    float64 `rule:"high" range:"0 1" unit:"share" about:"detection is high within this share of a guard's sight"`
	Medium  float64 `rule:"medium" range:"0 1" unit:"share" about:"detection is medium within this share, and low beyond"`
	Contact float64 `rule:"contact" range:"1 5" unit:"cells" about:"arm's length, for a catch or the crowbar"`
}

type noise struct {
	Footsteps float64 `rule:"footsteps" about:"how far the player hears a guard's step"`
	Running   float64 `rule:"running" about:"how far the player's running is heard; walking is silent"`
	Bump      float64 `rule:"bump" about:"how far a bump into an exhibit is heard"`
	Crowbar   float64 `rule:"crowbar" about:"how far a swing of the crowbar is heard"`
	Lock      float64 `rule:"lock" about:"how far the taking of a key or the treasure is heard"`
	Creak     float64 `rule:"creak" about:"how far the building's own noises are heard"`
	Creaks    float64 `rule:"creaks" range:"0 10" unit:"1/s" about:"how often the building makes one"`
	Alarm     float64 `rule:"alarm" about:"how far an alarm reaches, through any wall"`
	Muffled   float64 `rule:"muffled" range:"0 1" unit:"factor" about:"how far sound carries without a line of sight"`
}

type playerRules struct {
	Speed      float64     `rule:"speed" range:"0.1 10" unit:"cells/s" about:"the player's walking speed"`
	Run        sim.BySkill `rule:"run" range:"0.1 10" unit:"cells/s" about:"the player's speed when hunted"`
	Groping    float64     `rule:"groping" range:"0.1 1" unit:"factor" about:"walking speed in darkness, without the torch"`
	Sight      float64     `rule:"sight" range:"0 99" unit:"cells" about:"how far the player sees a guard in full light, or by the torch"`
	Dark       float64     `rule:"dark" range:"0 1" unit:"factor" about:"the player's sight of a guard in darkness"`
	Take       sim.BySkill `rule:"take" range:"0 60" unit:"s" about:"the time to take a key or the treasure, or to open the exit"`
	Stun       sim.Ticks   `rule:"stun" range:"0 3600" unit:"s" about:"how long the crowbar stuns a guard"`
	Swing      float64     `rule:"swing" range:"0.1 60" unit:"s" about:"time between swings of the crowbar"`
	Stalk      float64     `rule:"stalk" range:"0 30" unit:"cells" about:"how far the player will creep up on a guard"`
	Margin     float64     `rule:"margin" range:"0 30" unit:"cells" about:"the room that the player leaves round a guard and its cone"`
	Fear       float64     `rule:"fear" range:"0 1000" unit:"weight" about:"how much a hunted player prefers getting away to getting on"`
	Care       sim.BySkill `rule:"care" range:"0 1" unit:"chance" about:"chance to heed the known guards before a move"`
	Memory     sim.BySkill `rule:"memory" range:"0 60" unit:"s" about:"how long an unseen guard is kept in mind"`
	Clumsiness sim.BySkill `rule:"clumsiness" range:"0 1" unit:"chance" about:"chance to bump an exhibit when passing it in darkness"`
	Crowbar    sim.BySkill `rule:"crowbar" range:"0 1" unit:"chance" about:"chance that a swing from behind stuns"`
	Wriggle    sim.BySkill `rule:"wriggle" range:"0 1" unit:"chance" about:"chance to slip out of a catch"`
}

type styles struct {
	Prowler style `rule:"prowler"`
	Ghost   style `rule:"ghost"`
	Bruiser style `rule:"bruiser"`
}

type style struct {
	Torch    float64   `rule:"torch" range:"0 1" unit:"chance" about:"chance to light the torch on entering darkness with no guard in mind"`
	Crowbar  float64   `rule:"crowbar" range:"0 1" unit:"chance" about:"chance to mean to stun a newly noticed guard"`
	Patience sim.Ticks `rule:"patience" range:"0 600" unit:"s" about:"time without progress before making a dash"`
}

// at follows the order of the spec's styles.
func (s *styles) at(index int) *style { return [...]*style{&s.Prowler, &s.Ghost, &s.Bruiser}[index] }

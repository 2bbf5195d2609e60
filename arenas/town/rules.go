package town

import (
	_ "embed"

	"github.com/npc-emotion-lab/genie/arenas/internal/sim"
	"github.com/npc-emotion-lab/genie/internal/base/document"
)

//go:embed rules.yaml
var defaultRules []byte

var rulebook, defaultEffects = readRules()

// readRules sets the effects aside: they are a sparse table, which a struct cannot describe.
func readRules() (*sim.Rulebook[rules], *document.Node) {
	file, err := document.Parse("rules.yaml", defaultRules)
	if err != nil {
		panic(err)
	}
	effects := file.Take("effects")
	return sim.NewRulebook[rules]([]byte(file.JSON())), effects
}

type rules struct {
	Villagers int     `rule:"villagers" range:"1 100000" unit:"NPCs" about:"how many live in the town"`
	Days      int     `rule:"days" range:"1 100" unit:"days" about:"the length of an episode, which starts at dawn"`
	Dawn      int     `rule:"dawn" range:"0 12" unit:"o'clock" about:"when the night ends and the market opens"`
	Dusk      int     `rule:"dusk" range:"12 24" unit:"o'clock" about:"when the night begins and the market closes"`
	Speed     float64 `rule:"speed" scope:"class" range:"0 200" unit:"cells/h" about:"walking speed, which is halved with no energy left"`
	Need      float64 `rule:"need" range:"0 1" unit:"share" about:"the hunger, thirst, sociability or lack of energy at which a need is unmet"`
	MakeWay   int     `rule:"make_way" added:"true" range:"0 1" about:"at 1, a villager steps aside from a cell that is taken, and does not stop in a doorway"`

	Food    food    `rule:"food" range:"0 1"`
	Theft   theft   `rule:"theft"`
	Company company `rule:"company"`
	Detail  detail  `rule:"detail"`

	NightWork float64 `rule:"night_work" scope:"class" range:"0 1" unit:"factor" about:"what work yields at night"`
	Jobs      jobs    `rule:"jobs" scope:"class"`
}

type food struct {
	Meal     float64 `rule:"meal" unit:"share" about:"the hunger that carried food takes away"`
	Price    float64 `rule:"price" unit:"share" about:"the wealth that it costs at the market"`
	Errand   float64 `rule:"errand" range:"0 24" unit:"h" about:"the time to buy, pick or eat it"`
	Berries  float64 `rule:"berries" range:"0 10" unit:"meals" about:"the most on the bushes, for each villager"`
	Regrowth float64 `rule:"regrowth" unit:"share/h" about:"how fast the berries grow back"`
}

type theft struct {
	Risk     float64 `rule:"risk" range:"0 10" unit:"1/h" about:"how often a thief is caught"`
	Guarded  float64 `rule:"guarded" range:"0 10" unit:"factor" about:"multiplies that while a guard is at work"`
	Fine     float64 `rule:"fine" range:"0 1" unit:"share" about:"the wealth that a caught thief pays"`
	Disgrace float64 `rule:"disgrace" range:"0 1" unit:"share" about:"how far a caught thief falls in the opinion of all whom it knows"`
}

type company struct {
	Meetings float64   `rule:"meetings" range:"0 10" unit:"1/h" about:"how often a villager looks round for someone to meet"`
	Rest     sim.Ticks `rule:"rest" range:"0 24" unit:"h" about:"the least time between its meetings"`
	Friend   float64   `rule:"friend" range:"0 1" unit:"share" about:"the opinion that both must have for a friendship"`
	Brawl    sim.Ticks `rule:"brawl" range:"0.2 24" unit:"h" about:"how long a fight lasts before it is broken up"`
}

type detail struct {
	Radius   float64   `rule:"radius" range:"0 2000" unit:"cells" about:"beyond this from the focus a villager runs at low detail; 0 keeps all at full detail"`
	Interval sim.Ticks `rule:"interval" range:"0.1 2" unit:"h" about:"how often one at low detail decides"`
}

type jobs struct {
	Blacksmith job `rule:"blacksmith" about:"a blacksmith"`
	Farmer     job `rule:"farmer" about:"a farmer"`
	Woodcutter job `rule:"woodcutter" about:"a woodcutter"`
	Guard      job `rule:"guard" about:"a guard"`
	Hunter     job `rule:"hunter" about:"a hunter"`
}

type job struct {
	Output float64 `rule:"output" range:"0 10" unit:"share/h" about:"the resources from diligent work"`
	Wage   float64 `rule:"wage" range:"0 10" unit:"share/h" about:"the wealth from diligent work"`
	Toil   float64 `rule:"toil" range:"0 10" unit:"factor" about:"multiplies the energy that diligent work takes"`
}

// The occupations, in the order of the sense and of the workplaces.
const (
	blacksmith = iota
	farmer
	woodcutter
	guard
	hunter
	occupations
)

var occupationNames = [occupations]string{"blacksmith", "farmer", "woodcutter", "guard", "hunter"}

func (j *jobs) of(occupation int) *job {
	return [occupations]*job{&j.Blacksmith, &j.Farmer, &j.Woodcutter, &j.Guard, &j.Hunter}[occupation]
}

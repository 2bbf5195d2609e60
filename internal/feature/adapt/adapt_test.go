package adapt

import (
	"reflect"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A pool without a ladder needs scores that measure trouble.
var trouble = map[string]string{"fps": "{events: {damage: 1}}", "rpg": "{events: {basic_damage: 1}}"}

func adapted(t *testing.T, arena string, options Options) *Report {
	t.Helper()
	e := labtest.Load(t, arena, "scoring="+trouble[arena])
	options.WinRate, options.Pace, options.Turnover = 0.6, 0.035, 0.2
	report, err := Run(t.Context(), e, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestThePoolMakesUpForAStepThatAFixedCastDoesNot(t *testing.T) {
	report := adapted(t, "fps", Options{Scenarios: []string{"step-down"}, Change: 0.2, StepAfter: 5, Encounters: 40, Playthroughs: 30, Freeze: 20})
	played := report.Results[0]
	late := played.Windows[2]
	if late.First != 31 || late.Last != 40 || !(late.Fixed.WinRate <= 0.36) || !testenv.Near(late.Pool.WinRate, 0.6, 0.15) {
		t.Errorf("%+v", late)
	}
	if !testenv.Near(played.Frozen.WinRate, late.Pool.WinRate, 0.15) || !testenv.Near(played.Frozen.WinRate, 0.6, played.Frozen.RMSMiss) {
		t.Errorf("frozen, the casts give %+v", played.Frozen)
	}
	if v := played.Variety; !(v.First >= 0.2 && v.LeastRatio <= v.Last/v.First) {
		t.Errorf("%+v", v)
	}
}

func TestSkillsOfTheScenarios(t *testing.T) {
	s := simulation{Options: Options{Change: 0.25, Encounters: 3, StepAfter: 2}, experiment: &config.Experiment{}}
	s.experiment.Player.Skill = 0.875
	scenarios, _ := scenariosNamed(Scenarios)
	for i, want := range [][3]float64{{0.625, 0.8125, 1}, {1, 0.8125, 0.625}, {0.875, 0.875, 1}, {0.875, 0.875, 0.625}, {0.875, 0.875, 0.875}} {
		if sc := scenarios[i]; [3]float64{s.skill(sc, 1), s.skill(sc, 2), s.skill(sc, 3)} != want {
			t.Errorf("%s does not go %v", sc.name, want)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	options := Options{Scenarios: []string{"tiring"}, Change: 0.2, Encounters: 6, Playthroughs: 5}
	options.Workers = 1
	alone := adapted(t, "rpg", options)
	options.Workers = 3
	if !reflect.DeepEqual(alone.Results, adapted(t, "rpg", options).Results) {
		t.Error("the reports differ")
	}
}

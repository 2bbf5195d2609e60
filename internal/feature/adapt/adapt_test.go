package adapt

import (
	"math"
	"reflect"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// A pool without a ladder needs scores that measure trouble.
var trouble = map[string]string{"fps": "{events: {damage: 1}}", "rpg": "{events: {basic_damage: 1}}"}

func adapted(t *testing.T, arena string, options Options) *Report {
	t.Helper()
	e, err := labtest.TryLoad(arena, config.Loader{Set: []string{"scoring=" + trouble[arena]}})
	if err != nil {
		t.Fatal(err)
	}
	options.WinRate, options.Pace, options.Turnover = 0.6, 0.035, 0.2
	report, err := Run(t.Context(), e, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestThePoolMakesUpForAStepThatAFixedCastDoesNot(t *testing.T) {
	report := adapted(t, "fps", Options{Scenarios: []string{"step-down"}, Change: 0.2, StepAfter: 5, Encounters: 40, Playthroughs: 30, Freeze: 20})
	course := report.Courses[0]
	late := course.Windows[2]
	if late.First != 31 || late.Last != 40 || late.Fixed.WinRate > 0.36 || math.Abs(late.Pool.WinRate-0.6) > 0.15 {
		t.Errorf("%+v", late)
	}
	if math.Abs(course.Frozen.WinRate-late.Pool.WinRate) > 0.15 || course.Frozen.RMSMiss < math.Abs(course.Frozen.WinRate-0.6) {
		t.Errorf("frozen, the casts give %+v", course.Frozen)
	}
	if v := course.Variety; v.First < 0.2 || v.LeastRatio > v.Last/v.First {
		t.Errorf("%+v", v)
	}
}

func TestSkillsOfTheScenarios(t *testing.T) {
	l := lab{Options: Options{Change: 0.25, Encounters: 3, StepAfter: 2}, experiment: &config.Experiment{}}
	l.experiment.Player.Skill = 0.875
	scenarios, _ := scenariosNamed(Scenarios)
	for i, want := range [][3]float64{{0.625, 0.8125, 1}, {1, 0.8125, 0.625}, {0.875, 0.875, 1}, {0.875, 0.875, 0.625}, {0.875, 0.875, 0.875}} {
		if s := scenarios[i]; [3]float64{l.skill(s, 1), l.skill(s, 2), l.skill(s, 3)} != want {
			t.Errorf("%s does not go %v", s.name, want)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	options := Options{Scenarios: []string{"tiring"}, Change: 0.2, Encounters: 6, Playthroughs: 5}
	options.Workers = 1
	alone := adapted(t, "rpg", options)
	if options.Workers = 3; !reflect.DeepEqual(alone.Courses, adapted(t, "rpg", options).Courses) {
		t.Error("the reports differ")
	}
}

package motion_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/feature/motion"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// released loads a file that names only its arena, which plays as the first release did.
func released(t *testing.T, arena string) *config.Experiment {
	t.Helper()
	return labtest.Load(t, labtest.Released(t, arena))
}

func measure(t *testing.T, e *config.Experiment, episodes int) *motion.Report {
	t.Helper()
	report, err := motion.Measure(t.Context(), e, motion.Options{Episodes: episodes})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

func TestReleasedFaultsAreFound(t *testing.T) {
	rpg := measure(t, released(t, "rpg"), 6)
	hops := slices.ContainsFunc(rpg.Faults, func(f motion.Fault) bool {
		return f.Episode == 5 && f.Slot == 25 && f.Kind == motion.Jitter && f.Action.Name == "keep_distance" && f.Flips()
	})
	if shared := percent(rpg.SharedTicks, rpg.Ticks); !hops || !(shared > 24 && shared < 54) {
		t.Errorf("in the RPG, a cell is shared on %.0f%% of ticks, and the faults are %+v; want 24%% to 54%%, and the mage of episode 5", shared, rpg.Faults)
	}
	roguelike := measure(t, released(t, "roguelike"), 6)
	if !slices.ContainsFunc(roguelike.Faults, func(f motion.Fault) bool { return f.Kind == motion.Stuck && f.Action.Name == "retreat" }) {
		t.Errorf("no monster is stuck in retreat among %+v", roguelike.Faults)
	}
}

func TestWarningsOfPlantedTrees(t *testing.T) {
	const start = "- if: not alert\n  then: patrol\n"
	for name, c := range map[string]struct{ tree, want string }{
		"hopping": {
			"- if: distance < 6\n  then: give_ground\n- else: charge",
			`soldier.yaml:3: "distance < 6" flips between give_ground \(line 4\) and charge \(line 5\), so NPCs hop .* in \d+ of \d+ lives$`,
		},
		"stuck": {"- else: pick_up", `soldier.yaml:3: in pick_up, NPCs stand stuck for over 10 s`},
		"stuck by flipping": {
			"- if: chance(0.9)\n  then: pick_up\n- else: idle",
			`soldier.yaml:3: "chance\(0.9\)" flips between pick_up \(line 4\) and idle \(line 5\), so NPCs stand stuck`,
		},
		"a middle range":     {"- if: distance < 6\n  then: give_ground\n- if: distance < 9\n  then: idle\n- else: charge", ""},
		"flips nobody sees":  {"- if: chance(0.5)\n  then: press\n- else: charge", ""},
		"waiting on purpose": {"- else: idle", ""},
	} {
		t.Run(name, func(t *testing.T) {
			e := labtest.WithTrees(t, released(t, "fps"), func(_, _ string) string { return start + c.tree })
			warnings := measure(t, e, 3).Warnings()
			if c.want == "" && len(warnings) > 0 || c.want != "" && (len(warnings) != 1 || !regexp.MustCompile(c.want).MatchString(warnings[0].Text)) {
				t.Errorf("the warnings are %+v, want %q", warnings, c.want)
			}
		})
	}
}

func TestAStrayLifeIsNoWarning(t *testing.T) {
	report := measure(t, released(t, "fps"), 6)
	for lives, want := range map[int]int{2: 0, 3: 0, report.Lives / 10: 1} { // 3 is under 5% of them
		report.Faults = slices.Repeat([]motion.Fault{{Kind: motion.Stuck, Seconds: 11}}, lives)
		if got := len(report.Warnings()); got != want {
			t.Errorf("%d of %d lives give %d warnings, want %d", lives, report.Lives, got, want)
		}
	}
}

func TestWhatIsNotWatched(t *testing.T) {
	if motion.Applies(labtest.Load(t, "town")) {
		t.Error("the town is watched")
	}
	if report := measure(t, labtest.LoadDuel(t), 3); report != nil {
		t.Errorf("an arena with no frames gives %+v", report)
	}
	report, err := motion.Measure(t.Context(), released(t, "fps"), motion.Options{Episodes: 100, Decisions: 1})
	if err != nil || report != nil {
		t.Errorf("a limit of one decision gives %+v, %v", report, err)
	}
	report, err = motion.Measure(t.Context(), released(t, "fps"), motion.Options{Episodes: 100, Decisions: 10_000})
	if err != nil || report == nil || report.Episodes > 20 {
		t.Errorf("a limit of a few episodes' decisions gives %+v, %v", report, err)
	}
}

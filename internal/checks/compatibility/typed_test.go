package compatibility

import (
	"path/filepath"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/feature/calibrate"
	"github.com/npc-emotion-lab/genie/internal/feature/village"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

func TestAnExperimentWithItsTreeAndSheets(t *testing.T) {
	e := load(t, sample("typed"))
	expect(t, "the plan", e.Plan(), experiments.Plan{
		Arena: "fps", Classes: []string{"soldier"}, Emotions: []string{"afraid", "angry", "bold"},
		Population: 6, Generations: 2, Replicates: 2, Selection: "tournament",
	})
	score, err := labtest.Load(t, sample("typed")).Scoring.Score(fitness.Life{Lifespan: 4, Events: map[string]float64{"damage": 30, "kill_player": 1}})
	check(t, err)
	expect(t, "a score by points.csv", score.Points, 3-8+2.0)

	var conditions []string
	for _, node := range e.Tree("soldier").Nodes() {
		if node.Condition != "" {
			conditions = append(conditions, node.Condition)
		}
	}
	expect(t, "the tree", conditions, []string{"not sees_player", "health < afraid * 0.8 and chance(0.9)", "angry + bold > 0.9 or distance < 2"})

	saved := t.TempDir()
	check(t, e.Save(saved))
	expectText(t, read(t, saved, "experiment.yaml"), "wave_size: 4", "style: rusher", "pin: {bold: 0.25}", "afraid: {health_falls: 0.6}")
}

func TestALevel(t *testing.T) {
	level, err := grid.Parse("yard.level", testenv.Read(t, sample("typed/yard.level")))
	check(t, err)
	expect(t, "the size", [2]int{level.Width, level.Height}, [2]int{20, 6})
	for at, terrain := range map[grid.Point]grid.Terrain{{X: 3, Y: 1}: grid.Wall, {X: 8, Y: 1}: grid.Crate, {X: 3, Y: 4}: grid.Water, {X: 15, Y: 2}: grid.Passage} {
		expect(t, "the terrain", level.At(at), terrain)
	}
	markers := map[string]int{}
	for _, marker := range level.Markers {
		markers[marker.Name]++
	}
	expect(t, "the markers", markers, map[string]int{"player": 1, "goal_1": 1, "spawn_1": 2, "ammo": 1, "weapon": 1})
}

func TestEveryMindWithFeelings(t *testing.T) {
	for _, mind := range []string{"utility.yaml", "planning.yaml", "social.yaml"} {
		set := []string{"classes.villager.mind=" + sample("town/"+mind), "feelings=" + sample("town/feelings.yaml"), "rules.villagers=3", "rules.days=1"}
		summary, err := load(t, "town", set...).Play(t.Context(), experiments.PlayOptions{Episodes: 1, SkipVariety: true})
		check(t, err)
		if share := summary.Replicates[0].Actions; share["eat_at_home"]+share["eat_at_market"]+share["eat_food"] == 0 {
			t.Errorf("by %s nobody eats in a whole day: %v", mind, share)
		}
	}
}

func TestPeopleAndEndings(t *testing.T) {
	e := load(t, sample("town"))
	expect(t, "the people", labtest.Load(t, sample("town")).Names(), []string{"Ann Fenn", "bob"})
	expect(t, "the endings", e.Plan().Endings, []string{"enemies", "none"})
}

func TestPlaytests(t *testing.T) {
	playtests, err := calibrate.ReadPlaytests(sample("typed/playtests.csv"), labtest.Load(t, sample("typed")), func(override string) (*config.Experiment, error) {
		return labtest.Load(t, sample("typed"), override), nil
	})
	check(t, err)
	expect(t, "the pairings of level and cast", playtests.Pairings(), 1)
}

func TestVillageRatesWithTheirNames(t *testing.T) {
	rates, err := village.LoadRates(sample("typed/rates.yaml"))
	check(t, err)
	v, err := village.Generate(t.Context(), rates, village.Options{Founders: 6, Years: 12, Seed: 3})
	check(t, err)
	expect(t, "the name", v.Name, "Murton")
	for _, villager := range v.Villagers[:6] {
		if villager.Surname != "Fenn" || villager.Sex == village.Female && villager.Forename != "Ada" && villager.Forename != "Bea" {
			t.Errorf("a founder is called %s %s", villager.Forename, villager.Surname)
		}
	}
	dir := filepath.Join(t.TempDir(), "village")
	check(t, store.Village.Write(dir, func(dir string) error { return v.Save(t.Context(), dir) }))
	expectColumns(t, "village/villagers.csv", dir)
}

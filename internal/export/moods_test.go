package export_test

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/csharp"
	"github.com/npc-emotion-lab/genie/internal/export/jsonout"
)

// moodyLadder has pushes of every kind, one of them by a sense that no tree reads.
func moodyLadder(t *testing.T, reactivity string) *export.Bundle {
	t.Helper()
	return ladderWith(t, "fps", "moods=true", "moods.reactivity="+reactivity, "moods.pushes.angry.allies_falls=0.01", "moods.pushes.bold.wounded=-0.013")
}

// exportedMoods follow the steps in export.json. They share no code with the lab.
type exportedMoods struct {
	Fade, Reactivity float64
	Gene             *int `json:"reactivity_gene"`
	Pushes           []struct {
		Emotion, Index int
		On             string
		Amount         float64
	}
}

func (m exportedMoods) move(genes, levels []float64, last, now export.Moment) {
	pending := make([]float64, len(genes))
	for _, event := range now.Events {
		for _, push := range m.Pushes {
			if push.On == "event" && push.Index == event.Event {
				pending[push.Emotion] += float64(push.Amount * event.Amount)
			}
		}
	}
	for _, push := range m.Pushes {
		if sign := map[string]float64{"rise": 1, "fall": -1}[push.On]; sign != 0 {
			pending[push.Emotion] += float64(push.Amount * max(0, sign*(now.Senses[push.Index]-last.Senses[push.Index])))
		}
	}
	if m.Gene != nil {
		m.Reactivity = 2 * genes[*m.Gene]
	}
	x := (now.Time - last.Time) * 0.6931471805599453 / m.Fade
	left := 6 / (6 + float64(x*(6+float64(x*(3+x)))))
	for i, gene := range genes {
		away := float64((levels[i]-gene)*left) + float64(m.Reactivity*pending[i])
		if math.Abs(away) < 1e-6 {
			away = 0
		}
		levels[i] = min(max(gene+away, 0), 1)
	}
}

func TestAnEngineCanMoveMoodsFromTheJSONAlone(t *testing.T) {
	t.Parallel()
	for _, reactivity := range []string{"0.7", "evolve"} {
		files := testenv.Must(jsonout.Generate(moodyLadder(t, reactivity), "")).Files
		check(validate("", files["export.json"]))
		check(validate("#/$defs/vectors", files["vectors.json"]))
		if validate("", []byte(strings.Replace(string(files["export.json"]), `"format": 2`, `"format": 1`, 1))) == nil {
			t.Error("moods pass in format 1, whose readers would ignore them")
		}
		var v export.Vectors
		var exported struct{ Moods exportedMoods }
		check(json.Unmarshal(files["vectors.json"], &v))
		check(json.Unmarshal(files["export.json"], &exported))
		in, changedByMoods := newInterpreter(files["export.json"]), 0
		for _, life := range v.Moods {
			levels := slices.Clone(life.Genome)
			for i, now := range life.Moments {
				exported.Moods.move(life.Genome, levels, life.Moments[max(0, i-1)], now)
				if in.decide(export.DecisionVector{Seed: life.Seed, Genome: levels, Senses: now.Senses}, i+1) != now.Action || !slices.Equal(levels, now.Levels) {
					t.Fatalf("got the levels %v at %+v", levels, now)
				}
				if in.decide(export.DecisionVector{Seed: life.Seed, Genome: life.Genome, Senses: now.Senses}, i+1) != now.Action {
					changedByMoods++
				}
			}
		}
		if changedByMoods == 0 {
			t.Error("a port with no moods would choose every action of the vectors")
		}
	}
}

func TestOnlyAnExportWithMoodsMentionsThem(t *testing.T) {
	t.Parallel()
	for name, source := range testenv.Must(csharp.Generate(ladderWith(t, "fps"), "A")).Files {
		if strings.Contains(strings.ToLower(name+string(source)), "mood") {
			t.Errorf("%s mentions moods", name)
		}
	}
	b := moodyLadder(t, "1")
	if out := testenv.Must(csharp.Generate(b, "A")); !slices.Contains(out.Calls, "SenseAllies") || !strings.Contains(strings.Join(b.Warnings, ""), "events hit, wounded") {
		t.Errorf("got %v and %v in %v", out.Calls, b.Warnings, slices.Collect(maps.Keys(out.Files)))
	}
}

func TestAMindThatCannotBeExportedIsLeftOutAloud(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	labtest.WriteFile(t, dir, "plain.yaml", "{if: hunger > openness, then: eat_at_market, else: work_diligently}")
	labtest.WriteFile(t, dir, "feeling.yaml", "{if: fear > openness, then: flee, else: work_diligently}")
	for _, c := range []struct{ mind, feelings, warning string }{
		{"utility", "preset", "villager has a mind that is not a tree"},
		{dir + "/feeling.yaml", "preset", "villager has a tree that reads feelings"},
		{dir + "/feeling.yaml", "none", ""},
		{dir + "/plain.yaml", "preset", ""},
	} {
		b := ladderWith(t, "town", "classes.villager.mind="+c.mind, "feelings="+c.feelings)
		said, isExported := strings.Join(b.Warnings, ""), c.warning == ""
		if (b.Classes[0].Tree != nil) != isExported || (said == "") != isExported || !strings.Contains(said, c.warning) || len(b.Casts[0].Genomes["villager"]) == 0 {
			t.Errorf("%+v: got %q and %d trees", c, said, len(b.Trees))
		}
		if calls := testenv.Must(csharp.Generate(b, "A")).Calls; slices.Contains(calls, "SenseFear") {
			t.Errorf("%+v: the game is asked for a feeling", c)
		}
	}
}

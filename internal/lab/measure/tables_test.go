package measure_test

import (
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func TestAPlaysTablesAddUpToItsFigures(t *testing.T) {
	dir := t.TempDir()
	figures := labtest.Play(t, labtest.Load(t, "roguelike"), measure.PlayOptions{Episodes: 12, Out: dir, Tables: true, SkipVariety: true, Pin: map[string]float64{"angry": 0.25}})
	episodes, lives := labtest.ReadRows(t, dir, store.EpisodesFile), labtest.ReadRows(t, dir, store.LivesFile)
	sum := func(rows []labtest.Row, column string) (total float64) {
		for _, row := range rows {
			total += row.Number(column)
		}
		return total
	}
	count := float64(len(lives))
	for name, pair := range map[string][2]float64{
		"episodes":               {float64(len(episodes)), 12},
		"lives":                  {sum(episodes, "lives"), count},
		"the win rate":           {sum(episodes, "player_won") / 12, figures.Metrics["player_win_rate"]},
		"fitness":                {sum(lives, "score") / count, figures.Metrics["fitness"]},
		"damage in a life":       {sum(lives, "event_damage") / count, figures.Events["damage"]},
		"damage in an episode":   {sum(episodes, "event_damage") / count, figures.Events["damage"]},
		"the gene, as it played": {sum(lives, "gene_angry") / count, 0.25},
	} {
		if !testenv.Near(pair[0], pair[1], 1e-9) {
			t.Errorf("%s: %v in the tables, and %v in truth", name, pair[0], pair[1])
		}
	}
}

func TestVotesFollowTheVarietyOfAChangingPopulation(t *testing.T) {
	e := labtest.LoadDuel(t)
	variety, err := eval.With(e, result.Options{}, func(evaluator *eval.Evaluator) (*measure.Variety, error) {
		return measure.NewVariety(t.Context(), evaluator)
	})
	if err != nil {
		t.Fatal(err)
	}
	population := e.Classes[0].Genes.Random(9, 1)
	votes := variety.Votes(0, population)
	for i, newcomer := range e.Classes[0].Genes.Random(9, 2) {
		leaving, coming := variety.Choices(0, population[i]), variety.Choices(0, newcomer)
		least := votes.Variety() + votes.RiseWithout(leaving) - votes.FallWith(coming)
		votes.Replace(leaving, coming)
		population[i] = newcomer
		if want, _ := variety.OfClass(0, population); !testenv.Near(votes.Variety(), want, 1e-12) || least > want+1e-12 {
			t.Errorf("the votes give %v, and at least %v, for %v", votes.Variety(), least, want)
		}
	}
}

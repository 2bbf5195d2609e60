package measure_test

import (
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

func TestBehaviourFindsTheKindsOfACastAndCountsEveryDecision(t *testing.T) {
	e := labtest.LoadGauge(t, labtest.AsItIs)
	record, err := eval.With(e, result.Options{Workers: 3}, func(evaluator *eval.Evaluator) (*behaviour.Record, error) {
		return measure.Behaviour(t.Context(), evaluator, config.Populations{{{0.895}, {0.095}, {0.895}, {0.895}}}, e.Player, 100)
	})
	if err != nil {
		t.Fatal(err)
	}
	// In each of 20 episodes, three NPCs say yes 90 times in 100, and one 10 times.
	class := record.Classes[0]
	if class.Taken[0] != [2]int{20 * 280, 20 * 120} {
		t.Errorf("the branches were taken %v times", class.Taken[0])
	}
	kinds := class.Archetypes
	if len(kinds) != 2 || kinds[0].Share != 0.75 || !strings.Contains(kinds[0].Words, "often picks yes") || !strings.Contains(kinds[1].Words, "seldom picks yes") || kinds[1].Emotions["keen"] != 0.095 {
		t.Errorf("the archetypes are %+v", kinds)
	}
}

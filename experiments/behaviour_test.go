package experiments

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

func TestBehaviourFindsTheKindsOfACastAndCountsEveryDecision(t *testing.T) {
	referee, err := backstage.Of(loadGauge(t, asItIs)).NewReferee(3)
	if err != nil {
		t.Fatal(err)
	}
	cast := Cast{"npc": []genome.Genome{{0.895}, {0.095}, {0.895}, {0.895}}}
	text, err := referee.Behaviour(t.Context(), cast, 0.5, 100)
	var record behaviour.Record
	if err := errors.Join(err, json.Unmarshal(text, &record), referee.Close()); err != nil {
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

func TestCountingBranchesChangesNoMatch(t *testing.T) {
	referee, err := backstage.Of(load(t, "rpg")).NewReferee(2)
	if err != nil {
		t.Fatal(err)
	}
	var plain, counted [6]backstage.Match
	for _, matches := range [][]backstage.Match{plain[:], counted[:]} {
		deal, _ := referee.Deal(nil, 1)
		for i := range matches {
			deal(&matches[i])
		}
	}
	taken, err := referee.Branches(t.Context(), counted[:])
	if err := errors.Join(err, referee.Play(t.Context(), plain[:]), referee.Close()); err != nil {
		t.Fatal(err)
	}
	for i := range plain {
		if plain[i].Seconds != counted[i].Seconds || !slices.EqualFunc(plain[i].Turns, counted[i].Turns, func(a, b backstage.Turn) bool { return a.Score == b.Score }) {
			t.Errorf("match %d differs", i)
		}
	}
	if len(taken) != 4 || taken[0][0] == [2]int{} {
		t.Errorf("the counts are %v", taken)
	}
}

package export_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A population of 130 is more than a run describes, so positions in the sample and in the cast differ.
func TestARunExportsTheArchetypesOfTheGenomesThatItMeasured(t *testing.T) {
	e := labtest.LoadSmall(t, "fps", "population=130", "generations=0", "replicates=2")
	dir, _ := labtest.Evolve(t, e, 2)
	record := testenv.Must(behaviour.Read(dir))
	all, second := testenv.Must(export.Read(labtest.Loader(), dir, nil)).Casts[0], testenv.Must(export.Read(labtest.Loader(), dir, []int{1})).Casts[0]
	if len(all.Archetypes) != len(record.Archetypes()) || len(second.Archetypes) == 0 {
		t.Fatalf("the archetypes are %v and %v", all.Archetypes, second.Archetypes)
	}
	for _, a := range second.Archetypes {
		pooled := all.Archetypes[slices.IndexFunc(all.Archetypes, func(other export.Archetype) bool { return other.ID == a.ID })]
		for _, member := range a.Members {
			if !slices.Contains(pooled.Members, 130+member) {
				t.Errorf("genome %d of the second replicate is not a %s", member, a.ID)
			}
		}
	}

	record.Archetypes()[0].Members[0]++ // as if the population had been edited
	check(output.WriteJSON(filepath.Join(dir, store.BehaviourFile), record))
	if b := testenv.Must(export.Read(labtest.Loader(), dir, nil)); b.Casts[0].Archetypes != nil || !strings.Contains(strings.Join(b.Warnings, " "), "gets no archetypes") {
		t.Errorf("stale members give %v, with the warnings %q", b.Casts[0].Archetypes, b.Warnings)
	}
	check(os.Remove(filepath.Join(dir, store.BehaviourFile)))
	if b := testenv.Must(export.Read(labtest.Loader(), dir, nil)); b.Casts[0].Archetypes != nil {
		t.Errorf("no record gives %v", b.Casts[0].Archetypes)
	}
}

func TestEveryMemberIsOfItsOwnArchetype(t *testing.T) {
	vectors, strangers := testenv.Must(presetLadder(t, "rpg").Vectors()).Archetypes, 0
	for _, v := range vectors {
		switch isMember := slices.Equal(v.Other, v.Genome); {
		case isMember && v.Nearest != v.Archetype:
			t.Errorf("a member of %s is taken for a %s", v.Archetype, v.Nearest)
		case v.Nearest != v.Archetype:
			strangers++
		}
	}
	if strangers == 0 {
		t.Error("no vector tells the nearest archetype from the spawned one")
	}
}

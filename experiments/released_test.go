package experiments_test

import (
	"bytes"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// The first release wrote testdata/released. It is never regenerated.
func TestAFileWithoutTheAddedRulesPlaysAsReleased(t *testing.T) {
	eachArenaWithAPlayer(t, func(t *testing.T, name string) {
		file := labtest.Released(t, name)
		dir, _ := labtest.Evolve(t, labtest.LoadSmall(t, file, "generations=1"), 0)
		if got, want := testenv.Read(t, dir, store.GenerationsFile), testenv.Read(t, "testdata/released", name+".csv"); !bytes.Equal(got, want) {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
}

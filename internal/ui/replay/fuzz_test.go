package replay

import (
	"encoding/json"
	"io"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func FuzzRead(f *testing.F) {
	for _, set := range [][]string{
		{"fps", "rules.time_limit=5", "rules.wave_size=1"},
		{"testdata/gift"},
	} {
		// Without a checksum, a changed trace gets as far as being shown.
		f.Add(must(json.Marshal(must(Record(f.Context(), labtest.Load(f, set[0], set[1:]...), Options{})))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		trace, err := parse("trace.json", data)
		if testenv.Refused(t, err, "trace.json") {
			return
		}
		for _, tick := range []int{0, trace.LastTick / 2, trace.LastTick} {
			must(trace.Active(tick))
			for slot := range trace.NPCs {
				if must(trace.Explain(tick, slot)).String() == "" {
					t.Errorf("NPC %d has no explanation at tick %d", slot, tick)
				}
			}
		}
		trace.Ending()
		must(trace.View())
		// Drawing takes far longer than the rest, so only some traces are drawn.
		if len(data)%16 == 0 && len(trace.Rows) > 0 {
			if err := trace.WriteGIF(t.Context(), io.Discard, Clip{trace.LastTick / 2, trace.LastTick / 2}); err != nil {
				t.Error(err)
			}
		}
	})
}

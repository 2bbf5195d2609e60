package readers

import (
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func FuzzStored(f *testing.F) {
	all, dir := storedSamples(f), f.TempDir()
	for i, s := range all {
		f.Add(uint8(i), s.text)
	}
	f.Fuzz(func(t *testing.T, format uint8, text string) {
		s := all[int(format)%len(all)]
		if s.name == "rates.yaml" && strings.ContainsAny(text, `/\`) {
			t.Skip("it may name a file outside the test's folder")
		}
		path := write(t, dir, s.name, text)
		meaning, err := s.read.meaning(t, path)
		if testenv.Refused(t, err, s.name, "the default rates", dir) {
			return
		}
		if s.name != "summary.json" && s.name != "ladder.json" && s.name != "pool.json" {
			return // the others mean something that is not their own format
		}
		// A part that the file left out is written as null, which no reader takes.
		if again, err := s.read.meaning(t, write(t, dir, s.name, meaning)); again != meaning && !strings.Contains(meaning, "null") {
			t.Errorf("%s reads back as %s: %v", meaning, again, err)
		}
	})
}

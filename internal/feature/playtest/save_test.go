package playtest

import (
	"os"
	"path/filepath"
	"testing"
)

// A pool and a study go on from the last playthrough, so they would never fill a gap before it.
func TestASaveThatFailsMidwayLeavesNoGap(t *testing.T) {
	p := open(t, shortFPS(t), t.TempDir(), Options{Scripted: true, Budget: 11})
	if err := os.Mkdir(filepath.Join(p.Dir, playthroughsFolder, "1-3.json"), 0o777); err != nil {
		t.Fatal(err)
	}
	if p.PlayScripted(t.Context()) == nil {
		t.Fatal("the save did not fail")
	}
	if files := must(filepath.Glob(filepath.Join(p.Dir, playthroughsFolder, "*.json"))); len(files) != 3 {
		t.Errorf("the folder holds %q", files)
	}
}

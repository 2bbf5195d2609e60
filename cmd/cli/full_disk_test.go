//go:build integration && unix

package cli

import (
	"bytes"
	"path/filepath"
	"testing"
)

// A limit on file size fails writes as a full disk does.
func TestACommandFinishesAfterAFullDisk(t *testing.T) {
	t.Parallel()
	const quick = " fps --set rules.time_limit=2 --set rules.wave_size=1 "
	dir := t.TempDir()
	command(t, dir, nil, "sh", "-c", "genie run"+quick+"--set population=4 --set generations=0 --set evaluate.episodes=2 --out run")
	for name, line := range map[string]string{
		"balance":    "balance" + quick + "--vary health --budget 60 --resume --out",
		"exploit":    "exploit" + quick + "--budget 200 --resume --out",
		"suggest":    "suggest" + quick + "--for harder --budget 600 --resume --out",
		"playtest":   "playtest" + quick + "--scripted --budget 3 --out",
		"godot":      "init godot",
		"gdscript":   "export run --to gdscript --out",
		"typescript": "export run --to typescript --out",
		"cpp":        "export run --to cpp --out",
	} {
		t.Run(name, func(t *testing.T) {
			line, whole, cut := "genie "+line+" ", name+"-whole", name+"-cut"
			command(t, dir, nil, "sh", "-c", line+whole)
			limit := "ulimit -f 14; " // in blocks of 512 bytes; a search can begin its journal
			if name == "godot" {
				limit = "ulimit -f 4; "
			}
			told := command(t, dir, nil, "sh", "-c", limit+line+cut+" 2>&1; echo exit $?")
			if !bytes.HasSuffix(told, []byte("exit 4\n")) || !bytes.Contains(told, []byte("file too large")) {
				t.Fatalf("got %s", told)
			}
			command(t, dir, nil, "sh", "-c", line+cut)
			sameFiles(t, filepath.Join(dir, cut), filepath.Join(dir, whole))
		})
	}
}

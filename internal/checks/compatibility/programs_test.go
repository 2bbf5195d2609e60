//go:build integration

package compatibility

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func TestTheFirstReleasesProgramsBuildAndRunInAnotherModule(t *testing.T) {
	checkout, err := filepath.Abs("../../..")
	check(t, err)
	dir := t.TempDir()
	check(t, txtar.Write(txtar.Parse(testenv.Read(t, "testdata/programs.txtar")), dir))
	shell := exec.CommandContext(t.Context(), "sh", "-ec", `
		go mod init example.com/released
		go mod edit -require github.com/npc-emotion-lab/genie@v0.0.0 -replace github.com/npc-emotion-lab/genie="$GENIE"
		go get ./...
		go test ./...
		go run ./own-arena run generations=3`)
	shell.Dir, shell.Env = dir, append(os.Environ(), "GENIE="+checkout, "GOPROXY=off", "GOSUMDB=off", "GOWORK=off")
	if out, err := shell.CombinedOutput(); err != nil || strings.Count(string(out), "ok  ") != 2 {
		t.Fatalf("%v\n%s", err, out)
	}
	expect(t, "whether the run finished", experiments.Finished(filepath.Join(dir, "run")), true)
}

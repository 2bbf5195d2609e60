//go:build integration

package outline

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func TestGitAndPatchApplyADiff(t *testing.T) {
	for _, c := range []struct{ name, before, after string }{
		{"t.yaml", "a\nb\nc\n", "a\nx\nc\n"},
		{"my tree.yaml", "\ufeffa\r\nb\r\n", "\ufeffx\r\na\r\nb\r\n"},
		{"敵.yaml", "a\nb", "a\nx\ny"},
		{"t.yaml", "a\r\nb", "x\r\nb"},
	} {
		for _, words := range [][]string{{"git", "apply"}, {"patch", "-p1"}} {
			path, diff := filepath.Join(t.TempDir(), c.name), Diff(c.name, []byte(c.before), []byte(c.after))
			if err := os.WriteFile(path, []byte(c.before), 0o600); err != nil {
				t.Fatal(err)
			}
			command := exec.Command(words[0], words[1:]...)
			command.Dir, command.Stdin = filepath.Dir(path), strings.NewReader(diff)
			if out, err := command.CombinedOutput(); err != nil || string(testenv.Read(t, path)) != c.after {
				t.Errorf("%s did not apply %q: %v\n%s", words[0], diff, err, out)
			}
		}
	}
	if diff := Diff("t.yaml", []byte("a"), []byte("a")); diff != "" {
		t.Errorf("the diff of equal files is %q", diff)
	}
}

//go:build integration && linux

package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

const testTag = "v0.7.3"

// Each way runs its block of docs/01-install.md as it stands, on a repository made from the working tree.
func TestInstalling(t *testing.T) {
	t.Parallel()
	repository := filepath.Join(t.TempDir(), "genie.git")
	root, err := filepath.Abs(checkout)
	if err != nil {
		t.Fatal(err)
	}
	// Git may open only files, and Go has only the modules that are already downloaded.
	env := []string{
		"URL=file://" + repository, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + filepath.Join(t.TempDir(), "config"),
		"GOPROXY=off", "GOSUMDB=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=auto -modcacherw",
	}
	inRepository := slices.Concat(env, []string{"GIT_DIR=" + repository, "GIT_WORK_TREE=" + root})
	command(t, ".", env, "git", "init", "-q", "--bare", repository)
	command(t, root, inRepository, "sh", "-ec", "git add -A; git -c user.name=test -c user.email=test@example.com commit -qm test; git tag "+testTag)

	t.Run("archive", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		command(t, dir, slices.Concat(inRepository, []string{"GOFLAGS=-buildvcs=false"}), root+"/.ci/release", "--reuse-cache", "--out", ".", "linux/"+runtime.GOARCH)
		followInstallPage(t, "From an archive", dir, env)
		unpacked := filepath.Join(dir, "genie-"+testTag+"-linux-"+runtime.GOARCH)
		for _, pattern := range []string{"README.md", "docs/images/*.png", "examples/tiled/*.tmx", "notices/go/LICENSE", "notices/github.com/*/eaopt@*/LICENSE", "notices/*/*/liberation@*/LICENSE-SIL"} {
			if found, _ := filepath.Glob(filepath.Join(unpacked, pattern)); len(found) == 0 {
				t.Errorf("the archive has no %s", pattern)
			}
		}
		checkInstalled(t, filepath.Join(unpacked, "genie"))
	})
	t.Run("clone", func(t *testing.T) {
		t.Parallel()
		bin := t.TempDir()
		followInstallPage(t, "From source", t.TempDir(), slices.Concat(env, []string{"GOBIN=" + bin}))
		checkInstalled(t, filepath.Join(bin, "genie"))
	})
	t.Run("module", func(t *testing.T) {
		t.Parallel()
		// A cache of its own keeps the made-up version out of the real one, which stands in for the proxy.
		downloads := filepath.Join(strings.TrimSpace(string(command(t, ".", nil, "go", "env", "GOMODCACHE"))), "cache", "download")
		env, dir := slices.Concat(env, []string{"GOMODCACHE=" + t.TempDir(), "GOPROXY=file://" + downloads}), t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.go"), testenv.Read(t, "testdata/game/main.go"), 0o666); err != nil {
			t.Fatal(err)
		}
		followInstallPage(t, "In a Go program", dir, env)
		if got := string(command(t, dir, env, "./game")); got != "flee 3\n" {
			t.Errorf("the game prints %q", got)
		}
		if built := string(command(t, dir, env, "go", "version", "-m", "game")); !strings.Contains(built, "npc-emotion-lab/genie\t"+testTag) {
			t.Errorf("the game was built from\n%s", built)
		}
	})
}

func followInstallPage(t *testing.T, heading, dir string, env []string) {
	t.Helper()
	block := regexp.MustCompile("(?s)## " + heading + "\n.*?```sh\n(.*?)```").FindSubmatch(testenv.Read(t, "../../docs/01-install.md"))
	if block == nil {
		t.Fatalf("01-install.md has no commands under %q", heading)
	}
	command(t, dir, env, "sh", "-ec", strings.ReplaceAll(string(block[1]), "amd64", runtime.GOARCH))
}

func checkInstalled(t *testing.T, genie string) {
	t.Helper()
	empty := t.TempDir()
	if got := string(command(t, empty, nil, genie, "--version")); got != "genie version "+testTag+"\n" {
		t.Errorf("--version prints %q", got)
	}
	command(t, empty, nil, genie, "run", "fps")
	var status struct{ Version, Status string }
	if err := json.Unmarshal(testenv.Read(t, empty, "runs/fps-001/run.json"), &status); err != nil || status.Version != testTag || status.Status != "finished" {
		t.Errorf("run.json has %+v (%v)", status, err)
	}
	if len(testenv.Read(t, empty, "runs/fps-001/emotions.png")) == 0 {
		t.Error("the plot is empty")
	}
}

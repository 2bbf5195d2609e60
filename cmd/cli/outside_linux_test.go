package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("still waiting until", what)
		}
	}
}

// The game has a child of its own, and neither heeds its stdin closing.
func TestNoProcessOutlivesTheLab(t *testing.T) {
	for name, c := range map[string]struct {
		fault  string
		signal syscall.Signal
		code   int
	}{
		"finished":    {"", 0, 0},
		"failed":      {"long", 0, exitFailure},
		"interrupted": {"silent", syscall.SIGINT, exitInterrupted},
		"greeting":    {"mute", syscall.SIGTERM, exitInterrupted},
		"killed":      {"silent", syscall.SIGKILL, -1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			project := mockProject(t, "-child", "-log=log", "-fault="+c.fault, "-deaf="+strconv.FormatBool(c.code == 0))
			log := func() string {
				text, _ := os.ReadFile(filepath.Join(project, "log"))
				return string(text)
			}
			lab := exec.CommandContext(t.Context(), "genie", "play", project, "--episodes", "4", "--set", "arena.timeout=1h")
			if err := lab.Start(); err != nil {
				t.Fatal(err)
			}
			if c.signal != 0 {
				eventually(t, "the game hangs", func() bool {
					return strings.Contains(log(), map[string]string{"mute": "hello", "silent": "episode"}[c.fault])
				})
				_ = lab.Process.Signal(c.signal)
			}
			_ = lab.Wait()
			if lab.ProcessState.ExitCode() != c.code {
				t.Errorf("the lab ended with %v", lab.ProcessState)
			}
			pids := regexp.MustCompile(`pid (\d+)`).FindAllStringSubmatch(log(), -1)
			if len(pids) < 2 {
				t.Fatal("the game did not start")
			}
			for _, pid := range pids {
				eventually(t, pid[0]+" is gone", func() bool {
					status, err := os.ReadFile("/proc/" + pid[1] + "/stat")
					return err != nil || strings.Contains(string(status), ") Z ")
				})
			}
		})
	}
}

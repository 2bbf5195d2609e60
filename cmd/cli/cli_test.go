package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"genie": func() { os.Exit(Run(context.Background(), os.Args, Options{})) }, "mockgame": mockGame})
}

// TestScripts runs testdata/scripts. Besides testscript's own commands:
//
//	exits N ARGS...            runs genie and expects that exit code
//	json PATH OP VALUE         compares a value of the last stdout, as in json actions/idle > 0.5
//	replace FILE OLD NEW       edits a file
func TestScripts(t *testing.T) { runScripts(t, "testdata/scripts") }

func runScripts(t *testing.T, dir string) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:  dir,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": compareJSON, "replace": replace},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("genie", args[1:]...); err != nil {
		code = -1
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			code = exit.ExitCode()
		}
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func compareJSON(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for key := range strings.SplitSeq(args[0], "/") {
		if index, err := strconv.Atoi(key); err == nil {
			value = value.([]any)[index]
		} else {
			value = value.(map[string]any)[key]
		}
	}
	number, isNumber := value.(float64)
	bound, _ := strconv.ParseFloat(args[2], 64)
	if !map[string]bool{"==": fmt.Sprint(value) == args[2], "<": isNumber && number < bound, ">": isNumber && number > bound}[args[1]] {
		ts.Fatalf("%s is %v", args[0], value)
	}
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], strings.ReplaceAll(args[2], `\n`, "\n"), 1)), 0o666))
}

func runGenie(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	return run(ctx, newApp("genie", Options{}, stdout, stderr), args)
}

func TestAnInterruptExits130(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	var out strings.Builder
	if code := runGenie(ctx, []string{"genie", "run", "fps", "--out", t.TempDir()}, &out, &out); code != exitInterrupted {
		t.Errorf("exit code %d: %s", code, &out)
	}
}

// BenchmarkPreset times a whole run, with its writing and plotting.
func BenchmarkPreset(b *testing.B) {
	for _, arena := range labtest.Loader().ArenaNames() {
		b.Run(arena, func(b *testing.B) {
			for b.Loop() {
				var out strings.Builder
				if runGenie(b.Context(), []string{"genie", "run", arena, "--out", b.TempDir()}, &out, &out) != 0 {
					b.Fatal(&out)
				}
			}
		})
	}
}

package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/level/grid"
)

// BenchmarkPeakMemory runs the whole command on a trace of each shape, and fails if its peak
// resident memory passes 60 MB plus ten times the trace.
func BenchmarkPeakMemory(b *testing.B) {
	genie := filepath.Join(b.TempDir(), "genie")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", genie, "../../../cmd/genie").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	record := func(b *testing.B, preset string, set ...string) *Trace {
		return must(Record(b.Context(), labtest.Load(b, preset, set...), Options{}))
	}
	saved := func(t *Trace) []byte { return must(t.encodeWithin(maxTraceBytes)) }
	for _, shape := range []struct {
		name string
		file func(b *testing.B) []byte
	}{
		{"small", func(b *testing.B) []byte { return saved(record(b, "fps")) }},
		{"town", func(b *testing.B) []byte { return saved(record(b, "town", "rules.villagers=1000")) }},
		{"fight", func(b *testing.B) []byte { return saved(record(b, "fps", longFight...)) }},
		{"log", func(b *testing.B) []byte { return saved(withLongestLog(record(b, "fps"))) }},
		{"level", func(b *testing.B) []byte { return saved(onLargestLevel(record(b, "fps"))) }},
		{"resaved", func(b *testing.B) []byte { return resaved(saved(record(b, "town", "rules.villagers=100"))) }},
	} {
		b.Run(shape.name, func(b *testing.B) {
			b.Chdir(b.TempDir())
			if err := os.WriteFile("trace.json", shape.file(b), 0o600); err != nil {
				b.Fatal(err)
			}
			for _, flag := range []string{"--out=page.html", "--tick=50", "--gif=clip.gif", "--trace=copy.json"} {
				name, _, _ := strings.Cut(flag[2:], "=")
				b.Run(name, func(b *testing.B) { measureReplay(b, genie, flag) })
			}
		})
	}
}

var longFight = []string{"rules.time_limit=3000", "rules.wave_size=20", "rules.health=10000", "rules.player.health=100000"}

// withLongestLog gives a trace as many lines as an outside game may log.
func withLongestLog(t *Trace) *Trace {
	const lines = 50_000
	t.Outside = true
	for i := range lines {
		t.Log = append(t.Log, logLine{i * t.LastTick / lines, fmt.Sprint(i, strings.Repeat(" The orc draws its axe.", 30))})
	}
	return t
}

func onLargestLevel(t *Trace) *Trace {
	t.Rows, t.Light = slices.Repeat([]string{strings.Repeat(".", grid.MaxSide)}, grid.MaxSide), track{grid.MaxSide * grid.MaxSide, 50, 0}
	return t
}

// resaved indents a file, and saves it as UTF-16 with a byte-order mark and CRLF.
func resaved(data []byte) []byte {
	var indented bytes.Buffer
	_ = json.Indent(&indented, data, "", " ") // genie wrote it
	text := bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n"))
	return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text))
}

func measureReplay(b *testing.B, genie, flag string) {
	const megabyte = 1e6
	// Linux starts a child's peak at its parent's, so this process first shrinks and resets its own.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		b.Skip("cannot reset the peak: ", err)
	}
	var peak, seconds float64
	for b.Loop() {
		command := exec.CommandContext(b.Context(), genie, "replay", "trace.json", "--overwrite", flag)
		if out, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		state := command.ProcessState
		peak = max(peak, float64(state.SysUsage().(*syscall.Rusage).Maxrss)*1024/megabyte)
		seconds += (state.UserTime() + state.SystemTime()).Seconds()
	}
	size := float64(must(os.Stat("trace.json")).Size()) / megabyte
	limit := 60 + 10*size
	b.ReportMetric(size, "trace-MB")
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(limit, "limit-MB")
	b.ReportMetric(seconds/float64(b.N), "CPU-s")
	if peak > limit {
		b.Errorf("the peak of %.0f MB passes the limit of %.0f MB", peak, limit)
	}
}

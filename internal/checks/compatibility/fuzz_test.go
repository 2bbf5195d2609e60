//go:build integration

package compatibility

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

// damage is structure-aware mutation: it puts text in place of a JSON file's nth value, counted depth first from the whole
// file, or removes that value if there is no text. In any other file it overwrites the bytes from the nth.
func damage(stored string, nth int, text string) string {
	var root any
	if json.Unmarshal([]byte(stored), &root) != nil {
		at := nth % len(stored)
		return stored[:at] + text + stored[min(at+len(text), len(stored)):]
	}
	values := 0
	var write func(value any) string
	write = func(value any) string {
		values++
		if values-1 == nth {
			return text
		}
		var parts []string
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				if child := write(value[key]); child != "" {
					parts = append(parts, asJSON(key)+":"+child)
				}
			}
			return "{" + strings.Join(parts, ",") + "}"
		case []any:
			for _, item := range value {
				if child := write(item); child != "" {
					parts = append(parts, child)
				}
			}
			return "[" + strings.Join(parts, ",") + "]"
		}
		return asJSON(value)
	}
	if damaged := write(root); nth < values {
		return damaged
	}
	nth, values = nth%values, 0
	return write(root)
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // it was read from JSON
	return string(text)
}

// expectNoFault allows any answer to a damaged file, or its refusal as bad input. Exit code 4 is a panic or a failure.
func (u use) expectNoFault(t *testing.T, nth int, text string) {
	dir := u.copy(t)
	damaged := damage(read(t, dir, u.file), nth, text)
	labtest.WriteFile(t, dir, u.file, damaged)
	if code, _, stderr := genie(t, dir, u.line); code > 3 {
		t.Errorf("genie %s exits %d: %s\n%s is %.3000s", u.line, code, stderr, u.file, damaged)
	}
}

func TestDamageThatOnceCrashedOrHungIsRefused(t *testing.T) {
	const playthrough = "played/playthroughs/1-1.json"
	for _, c := range []struct{ file, line, old, damaged string }{
		{playthrough, "replay played", `"genomes": [`, `"genomes": [], "others": [`},
		{playthrough, "replay played", `"genomes": [`, `"genomes": [[], [], [], [], [], []], "others": [`},
		{"survey/balance.json", "report survey", `"points": `, `"points": 1e308, "other": `},
	} {
		dir := use{line: c.line}.copy(t)
		labtest.WriteFile(t, dir, c.file, strings.Replace(read(t, dir, c.file), c.old, c.damaged, 1))
		if code, _, stderr := genie(t, dir, c.line); code != 2 || !strings.Contains(stderr, path.Base(c.file)) {
			t.Errorf("with %s, genie %s exits %d: %s", c.damaged, c.line, code, stderr)
		}
	}
}

func FuzzResultFolders(f *testing.F) {
	texts := []string{"", "{}", "[]", "-1", "1e300", `""`, "[{}]", "99999"}
	for i := range uses {
		f.Add(uint8(i), uint16(3+i), texts[i%len(texts)])
	}
	f.Fuzz(func(t *testing.T, which uint8, nth uint16, text string) {
		u := uses[int(which)%len(uses)]
		if strings.ContainsAny(text, `/\`) || strings.Contains(text, "..") || u.file == "exploit/experiment.yaml" {
			t.Skip("it may name a file outside the test's folder, or a program")
		}
		u.expectNoFault(t, int(nth), text)
	})
}

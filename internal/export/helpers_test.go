package export_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/csharp"
	"github.com/npc-emotion-lab/genie/internal/export/jsonout"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

var presets = []string{"fps", "stealth", "rpg", "roguelike"}

var languages = []string{jsonout.Language, csharp.Language}

const adapterFile, manifestFile = "NpcAdapter.cs", "export-manifest.json"

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// ladderOf exports a folder like that of tune, with random casts in place of a costly search.
func ladderOf(t *testing.T, experiment string, size int, rungs ...string) *export.Bundle {
	t.Helper()
	return ladderFrom(t, labtest.Load(t, experiment), size, rungs...)
}

func ladderWith(t *testing.T, preset string, set ...string) *export.Bundle {
	t.Helper()
	return ladderFrom(t, labtest.Load(t, preset, set...), 2, "only")
}

func ladderFrom(t *testing.T, e *config.Experiment, size int, rungs ...string) *export.Bundle {
	t.Helper()
	dir := t.TempDir()
	ladder := e.NewLadder()
	for i, name := range rungs {
		rung := genome.Rung{Name: name, WinRate: []float64{0.8, 0.55, 0.3, 0.55, 0.9}[i], Cast: map[string][]genome.Genome{}}
		for position, class := range e.Classes {
			rung.Cast[class.Name] = class.Genes.Random(size+i, uint64(100*i+position))
		}
		ladder.Rungs = append(ladder.Rungs, rung)
	}
	check(e.Save(dir))
	check(output.Write(filepath.Join(dir, "ladder.json"), ladder.Save))
	labtest.WriteFile(t, dir, store.TuneFile, "")
	return testenv.Must(export.Read(labtest.Loader(), dir, nil))
}

func presetLadder(t *testing.T, preset string) *export.Bundle {
	t.Helper()
	return withArchetypes(ladderOf(t, preset, 10, "easy", "normal", "hard"), "flanks", "takes_cover", "surrender")
}

// withArchetypes deals each class's genomes out to some names. Later casts have fewer, down to none.
func withArchetypes(b *export.Bundle, names ...string) *export.Bundle {
	for i, cast := range b.Casts {
		own := names[min(i, len(names)):]
		for position, class := range b.Classes {
			members := make([][]int, min(len(own), len(cast.Genomes[class.Name])))
			for member := 0; len(members) > 0 && member < len(cast.Genomes[class.Name]); member++ {
				members[member%len(members)] = append(members[member%len(members)], member)
			}
			for n := range members {
				b.Casts[i].Archetypes = append(b.Casts[i].Archetypes, export.Archetype{ID: class.Name + "_" + own[n], Class: position, Words: own[n], Members: members[n]})
			}
		}
	}
	return b
}

const hostile = "\"quoted\" \\ */ </summary> <b> & \u2028\u0085\r\nnamespace Genie { \u202e\x00\uffff 😀 {{.}} \\"

// oddLadder has names and trees that are hard on generated code.
func oddLadder(t *testing.T) *export.Bundle {
	t.Helper()
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS("testdata/odd")))
	var long strings.Builder
	for i := range 70 {
		fmt.Fprintf(&long, "- {if: distance <= %d + afraid, then: %s}\n", i, []string{"flee", "attack", "flank"}[i%3])
	}
	labtest.WriteFile(t, dir, "long.yaml", long.String()+"- else: idle\n")
	b := ladderOf(t, dir, 3, "default", "1", hostile, "Default", "very easy")
	// An outside game chooses these texts.
	b.Arena, b.Senses[0].About, b.Senses[0].Unit = hostile, hostile, hostile
	b.Senses[1].Name, b.Senses[2].Range = "ToString", nil
	for i, name := range []string{hostile, "new", "New", "NpcAction", "3", strings.Repeat("ü", 600)} {
		b.Actions[i].Name = name
	}
	b.Events, b.Scoring.Events = append(b.Events, arenas.Entry{Name: hostile}), append(b.Scoring.Events, 0)
	return withArchetypes(b, hostile, "a b", "a_b")
}

// constantComparisons counts those of the odd ladder that no input can move.
func constantComparisons(b *export.Bundle) int {
	if b.Arena == hostile {
		return 2
	}
	return 0
}

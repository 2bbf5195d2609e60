package compatibility

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/jsonout"
	adaptreport "github.com/npc-emotion-lab/genie/internal/feature/adapt/report"
	"github.com/npc-emotion-lab/genie/internal/feature/calibrate"
	"github.com/npc-emotion-lab/genie/internal/feature/probe"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	tunereport "github.com/npc-emotion-lab/genie/internal/feature/tune/report"
	"github.com/npc-emotion-lab/genie/internal/feature/village"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

func TestTraces(t *testing.T) {
	for name, want := range map[string][]string{
		"trace.json":        {"not sees_player? yes", "patrol", "afraid 0.906"},
		"social-trace.json": {"Ann Fenn", "for the sake of calm", "pray_at_church", "bob (enemy)"},
	} {
		trace, err := replay.Read(sample(name))
		check(t, err)
		explanation, err := trace.Explain(30, 0)
		check(t, err)
		expectText(t, strings.Join(strings.Fields(explanation.String()), " "), want...)
		check(t, trace.WritePage(io.Discard, ""))
	}
}

func TestATuning(t *testing.T) {
	t.Parallel()
	dir := copyOf(t, "tune")
	report, err := tunereport.Redraw(dir)
	check(t, err)
	expect(t, "the second target", report.Casts[1].Target, tune.Target{Name: "hard", WinRate: 0.6, Player: "skill 0.6"})
	expectKeys(t, "tune/tune.json", report)
	expectText(t, read(t, dir, "report.html"), "easy=0.8")
	cast, err := load(t, dir).ReadCast(tune.CastFile(dir, report.Casts[1].Target))
	check(t, err)
	expect(t, "the size of its cast", len(cast["soldier"]), 6)
}

func TestATuningStartsAnother(t *testing.T) {
	t.Parallel()
	e := labtest.Load(t, sample("tune"))
	earlier, err := tune.ReadEarlier(e, sample("tune"))
	check(t, err)
	report, err := tune.Run(t.Context(), e, tune.Options{Targets: []tune.Target{{WinRate: 0.6}}, Budget: 100, From: earlier, Alone: true})
	check(t, err)
	expect(t, "whether the earlier figures were used", report.Change != nil, true)
}

func TestAnAdaptation(t *testing.T) {
	t.Parallel()
	report, err := adaptreport.Redraw(copyOf(t, "adapt"))
	check(t, err)
	expect(t, "the report", []any{report.WinRate, report.Encounters, report.Results[0].Scenario}, []any{0.7, 10, "steady"})
	expectKeys(t, "adapt/adapt.json", report)
}

func TestALadderStartsAPool(t *testing.T) {
	ladder, err := genome.ReadLadder("ladder.json", strings.NewReader(read(t, sample("tune/ladder.json"))))
	check(t, err)
	expect(t, "the rungs", []string{ladder.Rungs[0].Name, ladder.Rungs[1].Name}, []string{"easy", "hard"})
	pool, err := genome.NewPool(ladder, genome.PoolOptions{WinRate: 0.7})
	check(t, err)
	npc, err := pool.Spawn("soldier")
	check(t, err)
	expect(t, "the pinned gene", npc.Genome[2], 0.25)
}

func TestASavedPoolGoesOnExactly(t *testing.T) {
	pool, err := genome.RestorePool("pool.json", strings.NewReader(read(t, sample("pool.json"))))
	check(t, err)
	expect(t, "the status", pool.Status(), genome.PoolStatus{WinRate: 0.7, Encounters: 3, Difficulty: -2.360928219484091, AtLimit: true})
	npc, err := pool.Spawn("soldier")
	check(t, err)
	expect(t, "the next NPC", npc, genome.NPC{ID: 5, Genome: genome.Genome{0.208412, 0.519274, 0.25}})
	expect(t, "reports of NPCs that were in and out", []bool{pool.Report(3, 1), pool.Report(4, 1)}, []bool{false, true})
}

func TestACalibration(t *testing.T) {
	players, err := calibrate.ReadPlayers(sample("calibration"))
	check(t, err)
	p := players[1]
	expect(t, "the second player", []any{p.Name, p.Skill, p.Style, p.Fits}, []any{"veterans", 0.46, "rusher", true})
}

func TestAVillageMovesIntoTheTown(t *testing.T) {
	names := labtest.Load(t, "town", "village="+sample("village")).Names()
	expect(t, "the first people", names[:2], []string{"Bea Fenn", "Basil Fenn"})
}

// Only users' scripts read the whole of these.
func TestReportsKeepTheirKeys(t *testing.T) {
	for path, report := range map[string]any{"probe/probe.json": &probe.Report{}, "calibration/players.json": &calibrate.Report{}, "village/village.json": &village.Village{}} {
		check(t, json.Unmarshal(testenv.Read(t, sample(path)), report))
		expectKeys(t, path, report)
	}
}

func TestAnExportIsReplaced(t *testing.T) {
	bundle, err := export.Read(labtest.Loader(), sample("run"), nil)
	check(t, err)
	expectKeys(t, "export/export.json", bundle)
	files, err := jsonout.Generate(bundle, "")
	check(t, err)
	dir := copyOf(t, "export")
	if _, err := files.Write(dir, false, []string{jsonout.Language}); err == nil || !strings.Contains(err.Error(), "holds an earlier export") {
		t.Errorf("without replacing: %v", err)
	}
	_, err = files.Write(dir, true, []string{jsonout.Language})
	check(t, err)
	expectText(t, read(t, dir, "export.json"), "[0.035893,0.682543,0.25]")
}

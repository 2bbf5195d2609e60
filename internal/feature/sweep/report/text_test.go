package report

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// values are each metric's, over the replicates.
type values map[string][]float64

// runOf has replicates of 20 episodes. The input that is named, if any, differs from other runs'.
func runOf(changed string, metrics values) *result.Summary {
	genes := []string{"openness"}
	plan := result.Plan{Classes: []string{"villager"}, Emotions: genes, Signed: genes, Generations: 1}
	run := &result.Summary{Format: store.SummaryFormat, Kind: store.Run.Name, Plan: plan, Inputs: map[string]string{changed: "other"}}
	for metric, all := range metrics {
		for i, value := range all {
			if i == len(run.Replicates) {
				none := map[string]float64{}
				figures := result.Figures{Episodes: 20, Metrics: map[string]float64{}, Intervals: map[string][2]float64{}, Actions: none, Events: none}
				run.Replicates = append(run.Replicates, result.Replicate{Figures: figures})
			}
			run.Replicates[i].Metrics[metric] = value
			if strings.HasSuffix(metric, "_rate") {
				run.Replicates[i].Intervals[metric] = stats.WilsonOfShare(value, 20)
			}
		}
	}
	return run
}

// shown is what a user sees of two runs side by side.
type shown struct{ terminal, page, csv string }

func sideBySide(t *testing.T, first, second *result.Summary) shown {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, run := range map[string]*result.Summary{"a": first, "b": second} {
		writeSummary(t, name, run)
	}
	table, err := SideBySide([]string{"a", "b"}, ".")
	if err != nil {
		t.Fatal(err)
	}
	return shown{strings.Join(append(Tables(table), Findings(table)...), "\n"), string(testenv.Read(t, store.PageFile)), string(testenv.Read(t, store.EffectsFile))}
}

func writeSummary(t *testing.T, dir string, run *result.Summary) {
	t.Helper()
	if err := errors.Join(os.Mkdir(dir, 0o777), output.WriteJSON(filepath.Join(dir, store.SummaryFile), run)); err != nil {
		t.Fatal(err)
	}
}

func wantMatches(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("%s is not in:\n%.3000s", pattern, text[max(0, strings.Index(text, "<main>")):])
		}
	}
}

func TestAWinInEveryEpisodeIsNotCertainty(t *testing.T) {
	got := sideBySide(t, runOf("", values{"player_win_rate": {0, 0, 0}}), runOf("", values{"player_win_rate": {1, 1, 1}}))
	wantMatches(t, got.terminal, `100% \(94% to 100%\) +\+100 points \(\+91.5 to \+100\) +1.00 +<0.0001 +higher`)
	wantMatches(t, got.page, `100% \(94% to 100%\) \*`)
	wantMatches(t, got.csv, `b,player_win_rate,3,1,0.9398\d+,1,paired,1,0.9149\d+,1,1,1e-16,1e-16,0.08\d+,differs,\n`)
}

func TestWhatCannotBeToldHasADifferenceASampleSizeAndAdvice(t *testing.T) {
	got := sideBySide(t, runOf("", values{"player_win_rate": {0.4, 0.55}}), runOf("", values{"player_win_rate": {0.75, 0.65}}))
	for _, text := range []string{got.terminal, got.page} {
		wantMatches(t, text, `47.5% \(\d.*% to 9\d.*%\)`, `\+22.5 points \(-100 to \+100\)`, "2 replicates, measured on 20 fresh episodes", "No clear difference", "about 7 replicates would settle it")
	}
	wantMatches(t, got.csv, `a,player_win_rate,2,0.475,0\.\d+,0\.\d+,`, `,cannot_tell,7\n`)
}

func TestTheVerdictComesFirst(t *testing.T) {
	for want, second := range map[string][]float64{"No clear difference from": {0.9, 0.05, 0.7}, "1 clear difference from": {1, 1, 1}, "With one replicate": {0.7}} {
		first := []float64{0.1, 0.15, 0.1}[:len(second)]
		got := sideBySide(t, runOf("", values{"player_win_rate": first}), runOf("", values{"player_win_rate": second}))
		if _, items, _ := strings.Cut(got.page, "<li>"); !strings.HasPrefix(items, want) {
			t.Errorf("the page opens with %.80s, want %s", items, want)
		}
		wantMatches(t, got.terminal, `(?s)\n`+want+`.*\nEach run has`)
	}
}

func TestNoDifferenceIsSingledOutIfItsCorrectedPIsOne(t *testing.T) {
	got := sideBySide(t, runOf("", values{"player_win_rate": {0.2, 0.7}, "fitness": {1, 9}}), runOf("", values{"player_win_rate": {0.6, 0.4}, "fitness": {8, 3}}))
	wantMatches(t, got.terminal, ` 1 +cannot tell`, "how many replicates would settle it")
	if text := got.terminal + got.page; strings.Contains(text, "a difference of") || strings.Contains(text, "evidence") {
		t.Error(got.terminal)
	}
}

func TestOneReplicateHasIntervalsAndDifferencesButNoTest(t *testing.T) {
	got := sideBySide(t, runOf("", values{"player_win_rate": {0.5}}), runOf("", values{"player_win_rate": {0.75}}))
	for _, text := range []string{got.terminal, got.page} {
		wantMatches(t, text, `75% \(53.1% to 88.8%\)`, `\+25 points.*not tested`, "only that one population")
	}
}

func TestTheFiguresThatCanBeComparedComeFirst(t *testing.T) {
	metrics := values{"fitness": {1, 2}, "player_win_rate": {0.1, 0.2}, "vs_1.player_win_rate": {0.3, 0.4}}
	for changed, order := range map[string][3]string{
		"rules":   {"fitness", "player_win_rate", "vs_1.player_win_rate"},
		"scoring": {"player_win_rate", "vs_1.player_win_rate", "fitness.*scored differently"},
		"player":  {"vs_1.player_win_rate", "fitness", "player_win_rate"},
	} {
		got := sideBySide(t, runOf("", metrics), runOf(changed, metrics))
		wantMatches(t, got.terminal, `\nb\n  `+strings.Join(order[:], `.*\n  `))
		wantMatches(t, got.page, `against vs_1 of evaluate.players.*\n.*<td>35% \(`)
		if rescored := changed == "scoring"; strings.Contains(got.page, "<li>Fitness") == rescored || strings.Contains(got.page, "cannot be compared") != rescored {
			t.Errorf("with another %s, the page is wrong on whether fitness can be compared", changed)
		}
	}
}

func TestATraitIsShownSignedAndAnEndlessLifeNotAtAll(t *testing.T) {
	town := func(openness ...float64) *result.Summary {
		return runOf("", values{"npc_lifespan": {48, 48, 48}, "episode_seconds": {48, 48, 48}, "villager.openness_mean": openness})
	}
	got := sideBySide(t, town(0.19, 0.2, 0.21), town(0.65, 0.64, 0.66))
	wantMatches(t, got.terminal, `villager.openness_mean +\+0.30 \(\+0.25 to \+0.35\) +\+0.9 \(`)
	wantMatches(t, got.terminal, `\nAt b, villager.openness_mean differs by \+0.9 \(`)
	wantMatches(t, got.csv, `\Arun,.*\na,villager.*\nb,villager.openness_mean,3,0.65,.*,paired,0.45,.*\n\z`)
}

package sweep

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/inference"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A Table compares runs with the first of them, with the replicate as the unit.
type Table struct {
	Rows     []Row           `json:"effects"`
	Runs     []int           `json:"-"` // those that were added
	Arena    string          `json:"-"`
	Baseline *result.Summary `json:"-"` // of the first run, or nil if that is missing
	Evolved  bool            `json:"-"` // some run has generations
}

// A Row is one metric of one run.
type Row struct {
	Run        int         `json:"run"`
	Label      string      `json:"label"`
	Metric     string      `json:"metric"`
	Replicates int         `json:"replicates"`
	Mean       float64     `json:"mean"`
	Interval   *[2]float64 `json:"interval,omitempty"`
	Effect     *Effect     `json:"effect,omitempty"` // absent where no test would mean anything
	Signed     bool        `json:"-"`                // it is the mean of a gene that is shown from -1 to 1
}

// IsClear reports whether the run differs from the first, after Holm's correction.
func (r Row) IsClear() bool { return r.Effect != nil && r.Effect.PHolm < 0.05 }

// Shown returns the row as people read it. Files keep every gene from 0 to 1.
func (r Row) Shown() Row {
	if !r.Signed {
		return r
	}
	signed := func(stored float64) float64 { return 2*stored - 1 }
	r.Mean = signed(r.Mean)
	if r.Interval != nil {
		r.Interval = &[2]float64{max(-1, signed(r.Interval[0])), min(1, signed(r.Interval[1]))}
	}
	if r.Effect != nil {
		effect := *r.Effect
		effect.Difference, effect.Interval = 2*effect.Difference, [2]float64{2 * effect.Interval[0], 2 * effect.Interval[1]}
		r.Effect = &effect
	}
	return r
}

// An Effect is a run's difference from the first.
type Effect struct {
	Paired     bool       `json:"paired"`
	Difference float64    `json:"difference"`
	Interval   [2]float64 `json:"interval"`
	A12        float64    `json:"a12"`
	P          float64    `json:"p"`
	PHolm      float64    `json:"p_holm"`
	PRank      float64    `json:"p_rank"`
}

// Headlines are the metrics that every table tests and shows first.
var Headlines = []string{"fitness", "player_win_rate", "npc_lifespan", "variety"}

// tested lists the endings, the headline metrics, those against further players, and then the emotions.
func tested(summary *result.Summary) []string {
	var endings []string
	for _, name := range summary.Plan.Endings {
		endings = append(endings, behaviour.EndingMetric(name))
	}
	if len(endings) > 0 && summary.Plan.Generations == 0 { // genes that were only drawn would just weaken the other tests
		return append(endings, Headlines...)
	}
	names := slices.Sorted(maps.Keys(summary.Replicates[0].Metrics))
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.HasPrefix(name, "vs_") || strings.HasSuffix(name, "timeout_rate") || strings.HasSuffix(name, "_mean")
	})
	return slices.Concat(endings, Headlines, others, slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, "_mean") }))
}

// Add takes in the next run.
func (t *Table) Add(run int, label string, summary *result.Summary) {
	livesEnd := slices.ContainsFunc(summary.Replicates, func(r result.Replicate) bool { return !behaviour.AllSurvive(r.Metrics) })
	t.Runs = append(t.Runs, run)
	t.Arena = summary.Plan.Arena
	t.Evolved = t.Evolved || summary.Plan.Generations > 0
	for _, metric := range tested(summary) {
		values := summary.Values(metric)
		if len(values) == 0 || metric == "npc_lifespan" && !livesEnd {
			continue
		}
		moments := stats.Of(values)
		row := Row{Run: run, Label: label, Metric: metric, Replicates: moments.N, Mean: moments.Mean}
		row.Signed = slices.ContainsFunc(summary.Plan.Signed, func(gene string) bool { return strings.HasSuffix(metric, "."+gene+"_mean") })
		if bounds, ok := moments.Interval(); ok {
			row.Interval, row.Effect = &bounds, t.effect(summary, metric)
		}
		if row.IsEnding() {
			row.Interval = endingInterval(row, summary.Replicates[0].Episodes)
		}
		t.Rows = append(t.Rows, row)
	}
	if run == 0 { // if it is missing, no other may stand in for it
		t.Baseline = summary
	}
}

// effect is a paired t-test where the seeds match, and otherwise Welch's. It is nil where no test would mean anything.
func (t *Table) effect(summary *result.Summary, metric string) *Effect {
	if t.Baseline == nil || len(t.Baseline.Values(metric)) < 2 {
		return nil
	}
	values, first := summary.Values(metric), t.Baseline.Values(metric)
	rescored := strings.HasSuffix(metric, "fitness") && summary.Inputs["scoring"] != t.Baseline.Inputs["scoring"]
	if pinned := strings.HasSuffix(metric, "_mean") && (stats.Of(values).SD() == 0 || stats.Of(first).SD() == 0); rescored || pinned {
		return nil
	}
	paired := summary.SharesSeedsWith(t.Baseline) && len(values) == len(summary.Replicates) && len(first) == len(values)
	d := inference.Compare(values, first, paired)
	return &Effect{Paired: paired, Difference: d.Mean, Interval: d.Bounds(0.975), A12: stats.A12(values, first), P: d.P(), PRank: inference.RankP(values, first, paired)}
}

// correct applies Holm's correction over every test of the table.
func (t *Table) correct() {
	var effects []*Effect
	var p []float64
	for _, row := range t.Rows {
		if row.Effect != nil {
			effects, p = append(effects, row.Effect), append(p, row.Effect.P)
		}
	}
	for i, corrected := range inference.Holm(p) {
		effects[i].PHolm = corrected
	}
}

// Save writes effects.csv into a folder. Each row starts with the caller's cells, which name its run.
func (t *Table) Save(dir string, header []string, cells func(run int) []string) error {
	header = slices.Concat(header, []string{"metric", "replicates", "mean", "mean_low", "mean_high", "test", "difference", "difference_low", "difference_high", "a12", "p", "p_holm", "p_rank"})
	rows := [][]string{header}
	// Eight digits hide how CPUs differ in the last ones.
	rounded := func(values ...float64) (cells []string) {
		for _, value := range values {
			cells = append(cells, strconv.FormatFloat(value, 'g', 8, 64))
		}
		return cells
	}
	for _, r := range t.Rows {
		row := slices.Concat(cells(r.Run), []string{output.TextCell(r.Metric), strconv.Itoa(r.Replicates)}, rounded(r.Mean))
		if r.Interval != nil {
			row = append(row, rounded(r.Interval[:]...)...)
		}
		if e := r.Effect; e != nil {
			row = slices.Concat(row, []string{map[bool]string{true: "paired", false: "welch"}[e.Paired]}, rounded(e.Difference, e.Interval[0], e.Interval[1], e.A12, e.P, e.PHolm, e.PRank))
		}
		rows = append(rows, append(row, make([]string, len(header)-len(row))...))
	}
	return output.WriteCSV(filepath.Join(dir, store.EffectsFile), rows)
}

// IsEnding reports whether the metric is the share of episodes that end in one way.
func (r Row) IsEnding() bool { return behaviour.EndingOf(r.Metric) != "" }

// endingInterval is no narrower than the Wilson interval of the pooled episodes, since
// replicates that agree by chance do not make a share exact.
func endingInterval(r Row, episodesEach int) *[2]float64 {
	episodes := r.Replicates * episodesEach
	bounds := stats.Wilson(int(math.Round(r.Mean*float64(episodes))), episodes)
	if r.Interval != nil {
		bounds = [2]float64{max(0, min(bounds[0], r.Interval[0])), min(1, max(bounds[1], r.Interval[1]))}
	}
	return &bounds
}

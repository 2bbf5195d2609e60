package sweep

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/inference"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A Table compares runs with the first of them, with the replicate as the unit.
type Table struct {
	Rows     []Row           `json:"effects"`
	Runs     []int           `json:"-"` // those that were added
	Arena    string          `json:"-"`
	Baseline *result.Summary `json:"-"` // of the first run, or nil if that is missing
	Earliest *result.Summary `json:"-"` // of the first run that was added
	Evolved  bool            `json:"-"` // some run has generations
	SetAside []string        `json:"-"` // where the user's edits of a sweep's tables have been set aside
	// Not every run has the same scoring, or is measured against the same players.
	ScoringsDiffer bool `json:"-"`
	PlayersDiffer  bool `json:"-"`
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
	Episodes   int         `json:"-"`                // of each replicate
	Goal       float64     `json:"-"`                // of a win rate that the run was held to, or 0
	FromFirst  *float64    `json:"-"`                // the difference in the mean, where there are too few replicates to test it
}

// IsClear reports whether the run differs from the first, after Holm's correction.
func (r Row) IsClear() bool { return r.Effect != nil && r.Effect.Verdict.IsClear() }

// Shown returns the row with its mean and interval as they are drawn. Files keep every gene from 0 to 1.
func (r Row) Shown() Row {
	if !r.Signed {
		return r
	}
	signed := func(stored float64) float64 { return 2*stored - 1 }
	r.Mean = signed(r.Mean)
	if r.Interval != nil {
		r.Interval = &[2]float64{signed(r.Interval[0]), signed(r.Interval[1])}
	}
	return r
}

// An Effect is a run's difference from the first.
type Effect struct {
	Paired bool `json:"paired"`
	estimate.Change
	A12     float64          `json:"a12"`
	PHolm   float64          `json:"p_holm"`
	PRank   float64          `json:"p_rank"`
	Verdict estimate.Verdict `json:"verdict"`
	Needs   int              `json:"replicates_needed,omitempty"` // in all, to settle what cannot be told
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
	t.Evolved = t.Evolved || summary.Kind == store.Run.Name && summary.Plan.Generations > 0
	t.Earliest = cmp.Or(t.Earliest, summary)
	t.ScoringsDiffer = t.ScoringsDiffer || summary.Inputs["scoring"] != t.Earliest.Inputs["scoring"]
	t.PlayersDiffer = t.PlayersDiffer || summary.Inputs["player"] != t.Earliest.Inputs["player"]
	for _, metric := range tested(summary) {
		sample := estimate.Final(metric, summary)
		if sample.N == 0 || metric == "npc_lifespan" && !livesEnd {
			continue
		}
		row := Row{Run: run, Label: label, Metric: metric, Replicates: sample.N, Episodes: sample.Episodes / sample.N, Mean: sample.Mean, Interval: sample.Interval()}
		row.Signed = slices.ContainsFunc(summary.Plan.Signed, func(gene string) bool { return strings.HasSuffix(metric, "."+gene+"_mean") })
		if goal := summary.Plan.Goal; goal != nil && metric == "player_win_rate" {
			row.Goal = goal.WinRate
		}
		if sample.IsPinned() { // its mean is exact
			row.Interval = &[2]float64{sample.Mean, sample.Mean}
		}
		t.compare(&row, summary, sample)
		t.Rows = append(t.Rows, row)
	}
	if run == 0 { // if it is missing, no other may stand in for it
		t.Baseline = summary
	}
}

// compare sets a row against the first run, unless that would mean nothing.
// The test is paired where the seeds match.
func (t *Table) compare(row *Row, summary *result.Summary, sample estimate.Sample) {
	if t.Baseline == nil {
		return
	}
	first := estimate.Final(row.Metric, t.Baseline)
	rescored := sample.Kind == estimate.Score && summary.Inputs["scoring"] != t.Baseline.Inputs["scoring"]
	if first.N == 0 || rescored || sample.IsPinned() || first.IsPinned() {
		return
	}
	if min(sample.N, first.N) < 2 {
		row.FromFirst = new(sample.Mean - first.Mean)
		return
	}
	paired := summary.SharesSeedsWith(t.Baseline) && sample.N == len(summary.Replicates) && first.N == sample.N
	row.Effect = &Effect{
		Paired: paired, Change: estimate.Compare(sample, first, paired),
		A12: stats.A12(sample.Values, first.Values), PRank: max(inference.RankP(sample.Values, first.Values, paired), estimate.LeastP),
	}
}

// correct applies Holm's correction over every test of the table, and gives each its verdict.
func (t *Table) correct() {
	var effects []*Effect
	var p []float64
	for _, row := range t.Rows {
		if row.Effect != nil {
			effects, p = append(effects, row.Effect), append(p, row.Effect.P)
		}
	}
	for i, corrected := range inference.Holm(p) {
		e := effects[i]
		e.PHolm, e.Verdict = corrected, e.Judge(corrected)
		if e.Verdict == estimate.CannotTell {
			e.Needs = e.SamplesNeeded(len(effects))
		}
	}
}

// Save writes effects.csv into a folder. Each row starts with the caller's cells, which name its run.
func (t *Table) Save(dir string, header []string, cells func(run int) []string) error {
	header = slices.Concat(header, []string{"metric", "replicates", "mean", "mean_low", "mean_high", "test", "difference", "difference_low", "difference_high", "a12", "p", "p_holm", "p_rank", "verdict", "replicates_needed"})
	rows := [][]string{header}
	// Eight digits hide how CPUs differ in the last ones.
	rounded := func(values ...float64) (cells []string) {
		for _, value := range values {
			cells = append(cells, strconv.FormatFloat(value, 'g', 8, 64))
		}
		return cells
	}
	bounds := func(interval *[2]float64) []string {
		if interval == nil {
			return []string{"", ""}
		}
		return rounded(interval[:]...)
	}
	for _, r := range t.Rows {
		row := slices.Concat(cells(r.Run), []string{output.TextCell(r.Metric), strconv.Itoa(r.Replicates)}, rounded(r.Mean), bounds(r.Interval))
		if e := r.Effect; e != nil {
			row = append(row, map[bool]string{true: "paired", false: "welch"}[e.Paired])
			row = slices.Concat(row, rounded(e.Difference), bounds(e.Interval), rounded(e.A12, e.P, e.PHolm, e.PRank))
			row = append(row, string(e.Verdict), output.NumberCell(float64(e.Needs), e.Needs > 0))
		}
		rows = append(rows, append(row, make([]string, len(header)-len(row))...))
	}
	return output.WriteCSV(filepath.Join(dir, store.EffectsFile), rows)
}

// IsEnding reports whether the metric is the share of episodes that end in one way.
func (r Row) IsEnding() bool { return behaviour.EndingOf(r.Metric) != "" }

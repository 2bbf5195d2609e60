package gate

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/document"
	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/output"
)

// A Direction is the way in which a metric must not move.
type Direction string

// The directions.
const (
	Drop Direction = "drop"
	Rise Direction = "rise"
	Both Direction = "both"
)

// A Limit holds one metric.
type Limit struct {
	Metric    string    `json:"metric"`
	Direction Direction `json:"direction"`
	// Effect is the smallest change that matters, in the metric's units. At 0
	// it is defaultEffect pooled standard deviations.
	Effect float64 `json:"effect,omitempty"`
}

// ParseLimit reads NAME, NAME=EFFECT, NAME:DIRECTION or NAME:DIRECTION=EFFECT.
func ParseLimit(text string) (Limit, error) {
	at := input.Place{File: "--metric " + text}
	name, effect, hasEffect := strings.Cut(text, "=")
	name, direction, _ := strings.Cut(name, ":")
	limit := Limit{Metric: strings.TrimSpace(name), Direction: Direction(input.Fold(direction))}
	if limit.Direction == "" {
		limit.Direction = usualDirection(limit.Metric)
	}
	if hasEffect {
		var err error
		if limit.Effect, err = strconv.ParseFloat(strings.TrimSpace(effect), 64); err != nil || limit.Effect == 0 {
			return limit, at.Errorf("the smallest change that matters must be a number above 0, not %s", input.Quote(effect))
		}
	}
	return limit, at.Claim(limit.check())
}

func usualDirection(metric string) Direction {
	switch metric = input.Fold(metric); {
	case strings.HasSuffix(metric, "fitness"):
		return Drop
	case strings.HasSuffix(metric, "timeout_rate"):
		return Rise
	}
	return Both
}

func (l Limit) check() error {
	if directions := []string{string(Drop), string(Rise), string(Both)}; !slices.Contains(directions, string(l.Direction)) {
		return input.Errorf("%s", input.Unknown("direction", string(l.Direction), directions))
	}
	if !(l.Effect >= 0) || math.IsInf(l.Effect, 0) {
		return input.Errorf("the smallest change that matters must be a number above 0, not %v", l.Effect)
	}
	return nil
}

// A Baseline is a summary, with any limits that were accepted along with it.
type Baseline struct {
	*experiments.Summary
	Limits []Limit `json:"gate,omitempty"`
}

// FileOf returns the summary file that a path means: itself, or that of a folder.
func FileOf(path string) string { return document.FileIn(path, "summary.json") }

// ReadBaseline reads a summary.json, or that of a folder.
func ReadBaseline(path string) (*Baseline, error) {
	summary, err := experiments.ReadSummary(path)
	if err != nil {
		return nil, err
	}
	at := input.Place{File: FileOf(path)}
	var stored struct{ Gate []Limit }
	if err := document.DecodeFile(at.File, summary.Format, &stored); err != nil {
		return nil, err
	}
	for _, limit := range stored.Gate {
		if err := limit.check(); err != nil {
			return nil, at.Claim(err)
		}
	}
	return &Baseline{Summary: summary, Limits: stored.Gate}, nil
}

// Accepting returns the baseline that the candidate becomes. It keeps the limits,
// old and given, but for those on metrics that the candidate does not have.
func (b *Baseline) Accepting(candidate *experiments.Summary, given []Limit) *Baseline {
	known := slices.Collect(maps.Keys(candidate.Replicates[0].Metrics))
	return &Baseline{candidate, slices.DeleteFunc(merge(b.Limits, given), func(l Limit) bool { return input.Index(known, l.Metric) < 0 })}
}

// Save writes the baseline, making its folder if need be.
func (b *Baseline) Save(path string) error {
	if err := os.MkdirAll(filepath.Dir(FileOf(path)), 0o777); err != nil {
		return err
	}
	return output.WriteJSON(FileOf(path), b)
}

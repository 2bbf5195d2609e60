package gate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/input"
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
	return limit, at.Locate(limit.check())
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

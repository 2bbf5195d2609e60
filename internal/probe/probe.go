// Package probe finds what each emotion does. For each class and emotion it
// plays the same episodes with that gene low and then high, all other genes
// random, and compares how often the class chooses each action.
package probe

import (
	"context"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/input"
	"github.com/npc-emotion-lab/genie/internal/stats"
)

const (
	format = 1
	// LargeEffect is how far from 0.5 an A12 must lie to count, which is
	// Vargha and Delaney's "large".
	LargeEffect = 0.21
	// MinEpisodes keeps luck alone from showing a large effect.
	MinEpisodes = 30
	maxEpisodes = 100_000
)

// Options say how to probe.
type Options struct {
	experiments.Options
	Episodes  int // at each strength, for each class and emotion
	Low, High float64
}

// A Report is the content of probe.json.
type Report struct {
	Format   int     `json:"format"`
	Arena    string  `json:"arena"`
	Episodes int     `json:"episodes"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	Genes    []Gene  `json:"genes"`
	Pairs    []Pair  `json:"pairs"`
	// DistinctPairs counts the pairs of action and emotion with a large effect in any class.
	DistinctPairs int `json:"distinct_pairs"`
	// Silent lists the emotions that have a large effect on no action of any class.
	Silent []string `json:"silent"`
}

// A Gene is what one emotion of one class does to the game as a whole.
type Gene struct {
	Class   string `json:"class"`
	Emotion string `json:"emotion"`
	// Metrics holds the player's win rate and the class's fitness and lifespan, at low and at high.
	Metrics map[string][2]float64 `json:"metrics"`
}

// A Pair is what one emotion of one class does to one action.
type Pair struct {
	Class   string  `json:"class"`
	Emotion string  `json:"emotion"`
	Action  string  `json:"action"`
	Low     float64 `json:"low"` // the action's share of the class's decisions
	High    float64 `json:"high"`
	A12     float64 `json:"a12"` // the chance that an episode at high has the greater share
}

// Large reports whether the effect is plain to see.
func (p Pair) Large() bool { return math.Abs(p.A12-0.5) >= LargeEffect-1e-12 }

// Check refuses options that cannot give an answer.
func (o Options) Check() error {
	if o.Episodes < MinEpisodes || o.Episodes > maxEpisodes {
		return input.Errorf("a probe needs %d to %d episodes, not %d; with fewer, luck looks like an effect", MinEpisodes, maxEpisodes, o.Episodes)
	}
	if !(o.Low >= 0 && o.Low < o.High && o.High <= 1) {
		return input.Errorf("the strengths must satisfy 0 <= low < high <= 1, not low %v and high %v", o.Low, o.High)
	}
	return nil
}

// Run probes every emotion of every class.
func Run(ctx context.Context, e *experiments.Experiment, options Options) (*Report, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	plan, actions := e.Plan(), arenas.Names(e.Spec().Actions)
	r := &Report{Format: format, Arena: plan.Arena, Episodes: options.Episodes, Low: options.Low, High: options.High, Silent: []string{}}
	for class, name := range plan.Classes {
		for _, emotion := range plan.Emotions {
			var sides [2]*sample
			for i, strength := range []float64{options.Low, options.High} {
				var err error
				if sides[i], err = play(ctx, e, options, class, map[string]float64{name + "." + emotion: strength}); err != nil {
					return nil, err
				}
			}
			r.add(Gene{Class: name, Emotion: emotion}, actions, sides[0], sides[1])
			if options.Progress != nil {
				options.Progress(experiments.Progress{Done: len(r.Genes), Total: len(plan.Classes) * len(plan.Emotions)})
			}
		}
	}
	for _, emotion := range plan.Emotions {
		before := r.DistinctPairs
		for _, action := range actions {
			if slices.ContainsFunc(r.Pairs, func(p Pair) bool { return p.Emotion == emotion && p.Action == action && p.Large() }) {
				r.DistinctPairs++
			}
		}
		if r.DistinctPairs == before {
			r.Silent = append(r.Silent, emotion)
		}
	}
	return r, nil
}

// A sample is one class's play at one strength.
type sample struct {
	shares  [][]float64 // by action, for each episode in which the class decided anything
	counts  []int       // by action
	total   int
	metrics map[string]float64
}

func play(ctx context.Context, e *experiments.Experiment, options Options, class int, pin map[string]float64) (*sample, error) {
	actions := len(e.Spec().Actions)
	s := &sample{shares: make([][]float64, actions), counts: make([]int, actions)}
	summary, err := e.Play(ctx, experiments.PlayOptions{
		Options: experiments.Options{Workers: options.Workers}, Episodes: options.Episodes, Pin: pin, SkipVariety: true,
		Observe: func(record *experiments.Record) { s.add(record.Decisions[class]) },
	})
	if err != nil {
		return nil, err
	}
	s.metrics = summary.Replicates[0].Metrics
	return s, nil
}

func (s *sample) add(decisions []int) {
	total := 0
	for _, count := range decisions {
		total += count
	}
	if total == 0 {
		return
	}
	s.total += total
	for action, count := range decisions {
		s.counts[action] += count
		s.shares[action] = append(s.shares[action], float64(count)/float64(total))
	}
}

func (s *sample) share(action int) float64 {
	return float64(s.counts[action]) / float64(max(1, s.total))
}

func (r *Report) add(gene Gene, actions []string, low, high *sample) {
	gene.Metrics = map[string][2]float64{}
	for name, metric := range map[string]string{"player_win_rate": "player_win_rate", "fitness": gene.Class + ".fitness", "npc_lifespan": gene.Class + ".npc_lifespan"} {
		atLow, hasLow := low.metrics[metric]
		if atHigh, hasHigh := high.metrics[metric]; hasLow && hasHigh {
			gene.Metrics[name] = [2]float64{atLow, atHigh}
		}
	}
	r.Genes = append(r.Genes, gene)
	for action, name := range actions {
		pair := Pair{Class: gene.Class, Emotion: gene.Emotion, Action: name, Low: low.share(action), High: high.share(action), A12: 0.5}
		if low.total > 0 && high.total > 0 {
			pair.A12 = stats.A12(high.shares[action], low.shares[action])
		}
		r.Pairs = append(r.Pairs, pair)
	}
}

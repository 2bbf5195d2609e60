package treesearch

import (
	"context"
	"math"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// A Checked holds a variant's fresh episodes. They are those of genie play, which so repeats every figure.
type Checked struct {
	Tally
	// Results give each episode's outcome, in order.
	Results []arenas.Outcome
	points  []float64
	lives   []int
}

// Check plays a variant on episodes that no search sees. If each is set, it is told of every result.
func Check(ctx context.Context, evaluator *eval.Evaluator, variant *config.Experiment, genomes config.Populations, episodes int, collect eval.Detail, each func(*eval.Trial, *eval.Result)) (*Checked, error) {
	c := &Checked{}
	trials := eval.NewSampler(variant, genomes, eval.SeedSequence{Seed: variant.PlaySeed()}).Take(episodes)
	err := evaluator.Play(ctx, trials.Adjust(func(_ int, t *eval.Trial) { t.Variant, t.Collect = variant, collect }), func(t *eval.Trial, r *eval.Result) {
		c.add(t, r)
		if each != nil {
			each(t, r)
		}
		points, lives := measure.TotalPoints(r)
		c.Results, c.points, c.lives = append(c.Results, r.Outcome), append(c.points, points), append(c.lives, lives)
	})
	return c, err
}

// A Measurement is a mean, with each episode's part in its error. Two on the same episodes give a paired comparison.
type Measurement struct {
	Mean      float64
	residuals []float64
	variance  float64 // of the mean, besides what the residuals show
}

// RateOf measures the share of the episodes that ended in one way.
func (c *Checked) RateOf(outcome arenas.Outcome) Measurement {
	m := Measurement{Mean: c.Rate(outcome)}
	for _, result := range c.Results {
		residual := -m.Mean
		if result == outcome {
			residual++
		}
		m.residuals = append(m.residuals, residual)
	}
	return m
}

// MeanFitness measures the mean score of a life. Its residuals are those of the delta method for a ratio.
func (c *Checked) MeanFitness() Measurement {
	mean, _ := c.Fitness.Mean()
	_, lives := c.Fitness.Totals()
	m := Measurement{Mean: mean}
	for i, points := range c.points {
		m.residuals = append(m.residuals, (points-float64(mean*float64(c.lives[i])))*float64(len(c.points))/max(lives, 1))
	}
	return m
}

// InLogOdds turns the measurement of a share into one of its log odds, by the delta method.
// Half an episode of each kind is added, so that a share of 0 or 1 has them too.
func (m Measurement) InLogOdds() Measurement {
	episodes := float64(len(m.residuals))
	share := (float64(m.Mean*episodes) + 0.5) / (episodes + 1)
	odds := Measurement{Mean: stats.LogOdds(share)}
	for _, residual := range m.residuals {
		odds.residuals = append(odds.residuals, residual/share/(1-share))
	}
	// At 0 or 1 the residuals are all 0, though the log odds are then least sure. This is their variance there.
	if m.Mean == 0 || m.Mean == 1 {
		odds.variance = 1 / (episodes * share * (1 - share))
	}
	return odds
}

// Minus subtracts a measurement of the same episodes.
func (m Measurement) Minus(other Measurement) Measurement {
	difference := Measurement{Mean: m.Mean - other.Mean, variance: m.variance + other.variance}
	for i, residual := range m.residuals {
		difference.residuals = append(difference.residuals, residual-other.residuals[i])
	}
	return difference
}

// Interval is Student's 95% interval.
func (m Measurement) Interval() [2]float64 {
	bounds, _ := stats.Of(m.residuals).Interval()
	reach := (bounds[1] - bounds[0]) / 2
	reach = math.Sqrt(float64(reach*reach) + float64(stats.Z95*stats.Z95*m.variance))
	return [2]float64{m.Mean - reach, m.Mean + reach}
}

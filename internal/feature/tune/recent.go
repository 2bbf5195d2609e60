package tune

import (
	"path/filepath"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// closeMargin is the largest margin of an episode that counts as close.
const closeMargin = 0.25

// recentPlay adds up the episodes since a cast was last selected freely. It has changed little since, so they describe it.
type recentPlay struct {
	measure.Outcomes
	casts    []playedCast
	byLevel  []measure.Outcomes
	branches *measure.Branches
	watcher  *measure.Watcher
	habits   *measure.Habits

	lives   int
	events  []stats.Ratio
	isOften []bool // the event has come other than once in some life
	// These are of the episodes that have a margin.
	winMargins, lossMargins stats.Moments
	close                   int
}

type playedCast struct {
	copies   [][]int
	episodes int
}

func newRecentPlay(e *config.Experiment) *recentPlay {
	events := len(e.Arena.Spec.Events)
	return &recentPlay{
		byLevel: make([]measure.Outcomes, max(len(e.Levels), 1)), branches: measure.NewBranches(e), watcher: measure.NewWatcher(e),
		events: make([]stats.Ratio, events), isOften: make([]bool, events), habits: measure.NewHabits(e),
	}
}

func (p *recentPlay) add(trial *eval.Trial, r *eval.Result) {
	p.Add(trial, r)
	p.byLevel[trial.Level].Add(trial, r)
	p.branches.Add(trial, r)
	p.watcher.Add(trial, r)
	p.habits.Add(trial, r)
	_, lives := measure.TotalPoints(r)
	p.lives += lives
	for event := range p.events {
		sum := 0.0
		for _, life := range r.Lives {
			if life.Reached {
				sum += life.Events[event]
				p.isOften[event] = p.isOften[event] || life.Events[event] != 0 && life.Events[event] != 1
			}
		}
		p.events[event].Add(sum, lives)
	}
	switch {
	case r.Margin == 0 || r.Outcome == arenas.TimedOut:
		return
	case r.Outcome == arenas.PlayerWon:
		p.winMargins.Add(r.Margin)
	default:
		p.lossMargins.Add(r.Margin)
	}
	if r.Margin <= closeMargin {
		p.close++
	}
}

func (p *recentPlay) margins() *Margins {
	count := p.winMargins.N + p.lossMargins.N
	if count == 0 {
		return nil
	}
	return &Margins{Wins: p.winMargins.Mean, Losses: p.lossMargins.Mean, Close: float64(p.close) / float64(count)}
}

// levels gives the figures on each level, if the episodes took several in turn.
func (p *recentPlay) levels(e *config.Experiment, player string) (levels []LevelFigures) {
	for i, outcomes := range p.byLevel {
		if outcomes.Episodes() == p.Episodes() {
			return nil
		}
		if outcomes.Episodes() > 0 {
			levels = append(levels, LevelFigures{i + 1, filepath.Base(e.Levels[i].Name), figuresOf(outcomes, player)})
		}
	}
	return levels
}

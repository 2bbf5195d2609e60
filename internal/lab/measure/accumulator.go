package measure

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

// An Accumulator adds up the results of trials that collect scores.
type Accumulator struct {
	Outcomes
	All     Group
	ByClass []Group

	experiment *config.Experiment
	endings    []int // episodes
}

// A Group is the lives of one class, or of all.
type Group struct {
	Turns, Lives      int // a turn is a life if the NPC was reached
	Fitness, Lifespan stats.Ratio
	actions           []int
	events            []float64
	episode           lifeTotals // of the episode being added
}

type lifeTotals struct {
	lives           int
	points, seconds float64
}

// NewAccumulator returns an empty one.
func NewAccumulator(e *config.Experiment) *Accumulator {
	newGroup := func() Group {
		return Group{actions: make([]int, len(e.Arena.Spec.Actions)), events: make([]float64, len(e.Arena.Spec.Events))}
	}
	a := &Accumulator{experiment: e, All: newGroup(), endings: make([]int, len(e.Endings()))}
	for range e.Classes {
		a.ByClass = append(a.ByClass, newGroup())
	}
	return a
}

// Add adds one episode.
func (a *Accumulator) Add(t *eval.Trial, r *eval.Result) {
	a.Outcomes.Add(t, r)
	if len(a.endings) > 0 {
		a.endings[r.Ending]++
	}
	for slot, class := range a.experiment.Stage.Roster {
		a.All.add(&r.Lives[slot], &r.NPCs[slot])
		a.ByClass[class].add(&r.Lives[slot], &r.NPCs[slot])
	}
	a.All.endEpisode()
	for class := range a.ByClass {
		a.ByClass[class].endEpisode()
	}
}

func (g *Group) add(life *arenas.Life, npc *eval.NPCResult) {
	g.Turns++
	for action, count := range npc.Actions {
		g.actions[action] += count
	}
	if !life.Reached {
		return
	}
	g.Lives++
	g.episode.lives++
	g.episode.points += npc.Score.Points
	g.episode.seconds += life.Lifespan
	for event, amount := range life.Events {
		g.events[event] += amount
	}
}

func (g *Group) endEpisode() {
	g.Fitness.Add(g.episode.points, g.episode.lives)
	g.Lifespan.Add(g.episode.seconds, g.episode.lives)
	g.episode = lifeTotals{}
}

// Decisions counts all that the group's NPCs made.
func (g *Group) Decisions() (total int) {
	for _, count := range g.actions {
		total += count
	}
	return total
}

// UnreachedRate is the share of the turns in which the NPC had no chance to act.
func (g *Group) UnreachedRate() float64 { return float64(g.Turns-g.Lives) / float64(g.Turns) }

// TotalPoints adds up the scores of an episode's lives, and counts them. An NPC that was not reached had none.
func TotalPoints(r *eval.Result) (points float64, lives int) {
	for slot, life := range r.Lives {
		if life.Reached {
			points += r.NPCs[slot].Score.Points
			lives++
		}
	}
	return points, lives
}

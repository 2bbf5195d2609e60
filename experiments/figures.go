package experiments

import (
	"context"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// Figures measure a population on episodes that selection never saw.
// docs/run-folder.md defines each. A figure that does not apply is left out.
type Figures struct {
	Episodes int `json:"episodes"`
	NPCTicks int `json:"npc_ticks"`
	// Metrics are named as in "fitness", or for one class "soldier.fitness" and "soldier.afraid_mean".
	Metrics   map[string]float64    `json:"metrics"`
	Intervals map[string][2]float64 `json:"intervals"` // 95%, for the metrics that episodes estimate
	Actions   map[string]float64    `json:"actions"`   // each one's share of the decisions
	Events    map[string]float64    `json:"events"`    // the mean amount in a life
	// ClassActions are the shares of each class's own decisions, if there are several classes.
	ClassActions map[string]map[string]float64 `json:"class_actions,omitempty"`
}

// measure plays that many episodes of a series.
func (c *crew) measure(ctx context.Context, pending pendingBank, genomes populations, seed uint64, episodes int, played func(*match, *tally)) (Figures, error) {
	t := c.newTally(genomes)
	err := c.play(ctx, genomes, c.newDealer(series{seed: seed, player: c.player}, genomes).dealFirst(episodes), func(m *match) error {
		err := t.add(m)
		played(m, t)
		return err
	})
	if err != nil {
		return Figures{}, err
	}
	situations, err := pending()
	if err != nil {
		return Figures{}, err
	}
	f := t.figures()
	if len(genomes) > 1 {
		f.ClassActions = map[string]map[string]float64{}
	}
	variety, varieties := c.varieties(situations, genomes)
	for class, population := range genomes {
		prefix := c.classes[class].Name + "."
		f.addGroup(prefix, &t.byClass[class])
		if len(genomes) > 1 {
			f.ClassActions[c.classes[class].Name] = t.actionShares(&t.byClass[class])
		}
		if chance, ok := varieties[c.classes[class].Name]; ok {
			f.Metrics[prefix+"variety"] = chance
		}
		for gene, name := range c.emotions.Names() {
			f.Metrics[prefix+name+"_mean"] = geneMoments(population, gene).Mean
		}
	}
	if len(varieties) > 0 {
		f.Metrics["variety"] = variety
	}
	return f, c.measureOpponents(ctx, &f, genomes, seed)
}

// measureOpponents adds the figures against each of evaluate.players, on the same episodes.
func (c *crew) measureOpponents(ctx context.Context, f *Figures, genomes populations, seed uint64) error {
	for i, opponent := range c.opponents {
		t := c.newTally(genomes)
		if err := c.play(ctx, genomes, c.newDealer(series{seed: seed, player: opponent}, genomes).dealFirst(f.Episodes), t.add); err != nil {
			return err
		}
		against, prefix := t.figures(), "vs_"+strconv.Itoa(i+1)+"."
		for _, name := range []string{"fitness", "player_win_rate", "npc_lifespan", "timeout_rate"} {
			if value, measured := against.Metrics[name]; measured {
				f.Metrics[prefix+name] = value
			}
			if bounds, measured := against.Intervals[name]; measured {
				f.Intervals[prefix+name] = bounds
			}
		}
	}
	return nil
}

func (t *tally) figures() Figures {
	f := Figures{
		Episodes: t.episodes, NPCTicks: t.all.decisions(),
		Metrics: map[string]float64{}, Intervals: map[string][2]float64{}, Actions: t.actionShares(&t.all), Events: map[string]float64{},
	}
	addShare := func(name string, outcome arenas.Outcome) {
		f.Metrics[name], f.Intervals[name] = t.share(outcome), stats.Wilson(t.outcomes[outcome], t.episodes)
	}
	addShare("timeout_rate", arenas.TimedOut)
	if t.arena.Spec.HasPlayer() {
		addShare("player_win_rate", arenas.PlayerWon)
		addShare("player_loss_rate", arenas.PlayerLost)
	}
	for i, end := range t.Experiment.endings() {
		name := behaviour.EndingMetric(end)
		f.Metrics[name], f.Intervals[name] = float64(t.endings[i])/float64(t.episodes), stats.Wilson(t.endings[i], t.episodes)
	}
	f.Metrics["episode_seconds"] = t.seconds.Mean
	f.Metrics["unreached_rate"] = t.all.unreachedRate()
	f.addGroup("", &t.all)
	for event, amount := range t.all.events {
		if t.all.lives > 0 {
			f.Events[t.arena.Spec.Events[event].Name] = amount / float64(t.all.lives)
		}
	}
	return f
}

func (t *tally) actionShares(g *group) map[string]float64 {
	shares := map[string]float64{}
	if total := g.decisions(); total > 0 {
		for action, count := range g.choices {
			shares[t.arena.Spec.Actions[action].Name] = float64(count) / float64(total)
		}
	}
	return shares
}

func (f *Figures) addGroup(prefix string, g *group) {
	for name, ratio := range map[string]stats.Ratio{"fitness": g.fitness, "npc_lifespan": g.lifespan} {
		if mean, ok := ratio.Mean(); ok {
			f.Metrics[prefix+name] = mean
		}
		if bounds, ok := ratio.Interval(); ok {
			f.Intervals[prefix+name] = bounds
		}
	}
}

func (g *group) unreachedRate() float64 { return float64(g.turns-g.lives) / float64(g.turns) }

func geneMoments(population []genome.Genome, gene int) stats.Moments {
	var moments stats.Moments
	for _, genes := range population {
		moments.Add(genes[gene])
	}
	return moments
}

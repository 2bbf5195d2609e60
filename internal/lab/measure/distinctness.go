package measure

import (
	"cmp"
	"math"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
)

const (
	// A watcher takes so many lives in all, and of each class. More would cost time and add little.
	mostWatched, mostWatchedOfClass = 4000, 2400
	// largestWatchedCrowd keeps a huge episode from being traced.
	largestWatchedCrowd = 1000
	leastPairs          = 10
	folds               = 5
	// rivals are the lives of other NPCs that each true match is set against.
	rivals = 8
)

// Appearance lists what can be seen of a life: its movement, its length and its events.
// Amounts go by their square roots, so that one large value does not outweigh the rest.
func Appearance(life *arenas.Life, npc *eval.NPCResult) []float64 {
	seen := append(slices.Clone(npc.Movement), math.Sqrt(life.Lifespan))
	for _, amount := range life.Events {
		seen = append(seen, math.Copysign(math.Sqrt(math.Abs(amount)), amount))
	}
	return seen
}

// A Watcher measures distinctness by a forced choice. It is shown one life of an NPC, and must
// say which of two other lives is of the same NPC. It judges by their [Appearance] alone, with
// a model that was fitted to other lives. Distinctness is its lead over guessing.
type Watcher struct {
	experiment *config.Experiment
	lives      [][]sighting // by class
	episodes   int
}

// A sighting is a life as it was seen. The genes only say which lives belong together.
type sighting struct {
	genes   genome.Genome
	episode int
	seen    []float64
}

// NewWatcher returns one that has seen nothing.
func NewWatcher(e *config.Experiment) *Watcher {
	return &Watcher{experiment: e, lives: make([][]sighting, len(e.Classes))}
}

// Watching makes the first trials of a source collect movement, as many as a watcher can use.
func (w *Watcher) Watching(trials eval.Source) eval.Source {
	slots := len(w.experiment.Stage.Roster)
	return trials.Adjust(func(number int, t *eval.Trial) {
		if number*slots < mostWatched && slots <= largestWatchedCrowd {
			t.Collect |= eval.Movement
		}
	})
}

// Add watches an episode, if its trial collected movement.
func (w *Watcher) Add(t *eval.Trial, r *eval.Result) {
	if t.Collect&eval.Movement == 0 {
		return
	}
	w.episodes++
	for slot, class := range w.experiment.Stage.Roster {
		if r.Lives[slot].Reached && len(w.lives[class]) < mostWatchedOfClass {
			w.lives[class] = append(w.lives[class], sighting{slices.Clone(t.Genomes[slot]), w.episodes, Appearance(&r.Lives[slot], &r.NPCs[slot])})
		}
	}
}

// Distinctness gives the mean over the classes, and each one's by name. It leaves out a class with too few lives.
func (w *Watcher) Distinctness() (mean float64, byClass map[string]float64) {
	var all stats.Moments
	byClass = map[string]float64{}
	for class, name := range w.experiment.ClassNames() {
		if pairs := pairUp(w.lives[class]); len(pairs) >= leastPairs {
			lead := float64(2*accuracy(pairs)) - 1
			all.Add(lead) // not yet cut at 0, which would bias the mean
			byClass[name] = max(lead, 0)
		}
	}
	return max(all.Mean, 0), byClass
}

// Interval is a cautious 95% interval for the mean that [Watcher.Distinctness] gave. It allows for the sample of lives, and not of genomes.
func (w *Watcher) Interval(mean float64) [2]float64 {
	const leadVariance = 0.8 // for each life, where the watcher can only guess, which is the most
	var variance, classes float64
	for _, lives := range w.lives {
		if len(lives) >= 2*leastPairs {
			variance, classes = variance+leadVariance/float64(len(lives)), classes+1
		}
	}
	margin := float64(stats.RoughZ95*math.Sqrt(variance)) / max(classes, 1)
	return [2]float64{max(mean-margin, 0), min(mean+margin, 1)}
}

// A pair is two lives of one NPC.
type pair [2]sighting

// pairUp pairs the lives of each genome. In a large cast many play only once, so each life that is
// left over is paired with the one whose genome is nearest. That understates distinctness a little.
func pairUp(lives []sighting) (pairs []pair) {
	sorted := slices.Clone(lives)
	slices.SortStableFunc(sorted, func(a, b sighting) int { return slices.Compare(a.genes, b.genes) })
	var single []sighting
	for len(sorted) > 0 {
		count := 1
		for count < len(sorted) && slices.Equal(sorted[count].genes, sorted[0].genes) {
			count++
		}
		for i := range count / 2 {
			pairs = append(pairs, pair{sorted[i], sorted[i+count/2]}) // far apart, so of different episodes
		}
		if count%2 == 1 {
			single = append(single, sorted[count-1])
		}
		sorted = sorted[count:]
	}
	// A cast of few genomes has no near neighbours, and needs none.
	if len(single) > len(pairs)/2 {
		pairs = append(pairs, pairNearest(single)...)
	}
	// In the order of play, the next pairs are a random sample of the cast.
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a[0].episode, b[0].episode) })
	return pairs
}

// pairNearest matches greedily. It leaves out the last fifth, which would have no near partner left.
func pairNearest(lives []sighting) (pairs []pair) {
	for stop := max(len(lives)/5, 1); len(lives) > stop; {
		last, nearest, least := lives[len(lives)-1], 0, math.Inf(1)
		lives = lives[:len(lives)-1]
		for i := range lives {
			distance := linear.SquaredDistance(lives[i].genes, last.genes)
			if distance < least {
				nearest, least = i, distance
			}
		}
		pairs = append(pairs, pair{last, lives[nearest]})
		lives = slices.Delete(lives, nearest, nearest+1)
	}
	return pairs
}

// accuracy is the share of the forced choices that are right, by cross-validation. A tie counts as a guess.
func accuracy(pairs []pair) float64 {
	var right stats.Moments
	for fold := range folds {
		var training, held []pair
		for i, p := range pairs {
			if i%folds == fold {
				held = append(held, p)
			} else {
				training = append(training, p)
			}
		}
		m := fitMatcher(training)
		views := make([][2]view, len(held))
		for i, p := range held {
			views[i] = [2]view{m.view(p[0].seen), m.view(p[1].seen)}
		}
		for i, p := range held {
			for side, shown := range p {
				match := likeness(views[i][side], views[i][1-side])
				for step := 1; step <= min(rivals, len(held)-1); step++ {
					other := (i + step) % len(held)
					rival := held[other][1-side]
					switch {
					case (rival.episode == shown.episode) != (p[1-side].episode == shown.episode): // lives of one episode are alike anyway
					case slices.Equal(rival.genes, shown.genes):
						right.Add(0.5)
					default:
						right.Add(float64(0.5 * float64(1+cmp.Compare(match, likeness(views[i][side], views[other][1-side])))))
					}
				}
			}
		}
	}
	if right.N == 0 {
		return 0.5
	}
	return right.Mean
}

package experiments

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// These tests hold the rules of docs/method.md.

func TestGenesReachTheArenaOnlyThroughDecisions(t *testing.T) {
	playAt := func(tree string, strength float64) Figures {
		pins := map[string]float64{}
		for _, name := range genome.FPS().Names() {
			pins[name] = strength
		}
		f := play(t, load(t, "fps", "classes.soldier.tree="+writeFile(t, t.TempDir(), "t.yaml", tree)), PlayOptions{Episodes: 60, Pin: pins})
		for name := range pins {
			delete(f.Metrics, "soldier."+name+"_mean")
		}
		return f
	}
	const blind = "[{if: health < 0.5, then: take_cover}, {if: chance(0.1), then: flank}, attack]"
	if low, high := playAt(blind, 0), playAt(blind, 1); !reflect.DeepEqual(low, high) || low.Metrics["variety"] != 0 {
		t.Errorf("a tree that reads no emotion played\n%+v\n%+v", low, high)
	}
	feeling := strings.Replace(blind, "0.5", "afraid", 1)
	if reflect.DeepEqual(playAt(feeling, 0), playAt(feeling, 1)) {
		t.Error("a tree that reads an emotion played the same")
	}
}

func TestWorkersChangeNoByte(t *testing.T) {
	for _, arena := range Arenas() {
		e := loadSmall(t, arena.Spec.Name, "replicates=2", "evolution.elites=1")
		one, _ := evolve(t, e, 1)
		for _, workers := range []int{8, 2} {
			if workers == 2 && testing.Short() {
				break
			}
			many, _ := evolve(t, e, workers)
			sameResults(t, one, many)
		}
	}
}

func TestNoReplicateRepeatsAnother(t *testing.T) {
	seen := map[string]bool{}
	for _, seed := range []string{"42", "43"} {
		dir, summary := evolve(t, loadGauge(t, asItIs, "seed="+seed, "replicates=10", "generations=0"), 0)
		for _, r := range readRows(t, dir, generationsFile) {
			seen[r["keen_mean"]] = true
		}
		for _, r := range summary.Replicates {
			seen[fmt.Sprint(r.Seed)] = true
		}
	}
	if len(seen) != 40 {
		t.Errorf("%d distinct seeds and populations, want 20 of each", len(seen))
	}
}

func TestEveryScoreIsEarnedByItsOwnGenes(t *testing.T) {
	dir, _ := evolve(t, loadGauge(t, asItIs, "evolution.crossover_rate=1", "evolution.mutation_rate=0.5", "evolution.elites=2"), 0)
	byID := map[string]row{}
	for _, r := range readRows(t, dir, individualsFile) {
		byID[r["id"]] = r
		if math.Abs(r.number("fitness")-100*r.number("keen")) > 1 || r.number("lives") < 4 {
			t.Errorf("the score is not that of the genes, or is from too few lives: %v", r)
		}
		if parent := byID[r["parent_a"]]; r["origin"] != "random" && (parent.number("generation") != r.number("generation")-1 || (parent["keen"] != r["keen"]) != strings.Contains(r["origin"], "mutation")) {
			t.Errorf("%v is no child of %v", r, parent)
		}
	}
	if len(byID) != 4*21 {
		t.Errorf("%d ids for 84 genomes", len(byID))
	}
}

func TestElitesAndChildrenAreScoredAfresh(t *testing.T) {
	dir, _ := evolve(t, loadSmall(t, "fps", "evolution.elites=3", "evolution.crossover_rate=1"), 0)
	scores, elites, alike := map[string]string{}, 0, 0
	for _, r := range readRows(t, dir, individualsFile) {
		if scores[r["id"]] = r["fitness"]; r["fitness"] == scores[r["parent_a"]] || r["fitness"] == scores[r["parent_b"]] {
			alike++ // by chance, now and then
		}
		if r["origin"] == "elite" {
			elites++
		}
	}
	if elites != 9 || alike > 3 {
		t.Errorf("%d elites in three generations of three, and %d genomes with a parent's score", elites, alike)
	}
}

func TestTeamMatesAndPlacesAreShuffled(t *testing.T) {
	e := loadGauge(t, asItIs)
	const size, turns = 9, 400
	d := e.newDealer(series{seed: 1}, populations{make([]genome.Genome, size)})
	for position := range size {
		d.owe(0, position, turns)
	}
	var places [4]float64
	var mates [size]float64
	for m := (match{genomes: make([]int, 4)}); d.dealOwed(&m); {
		for place, position := range m.genomes {
			if position == 0 {
				places[place]++
			} else if slices.Contains(m.genomes, 0) {
				mates[position]++
			}
		}
	}
	if d.dealt != size*turns/4 || slices.Min(places[:]) < 65 || slices.Min(mates[1:]) < 0.6*slices.Max(mates[1:]) {
		t.Errorf("in %d episodes genome 0 took the places %v with the mates %v", d.dealt, places, mates)
	}
}

func TestTheUnreachedGetMoreTurnsAndThenTheMedian(t *testing.T) {
	// Only one place in four is reached, and the least keen never are.
	e := loadGauge(t, func(_ *arenas.Episode, result *arenas.Result) error {
		for place := range result.Lives {
			result.Lives[place].Reached = place == 0 && result.Lives[place].Events[0] > 30
		}
		return nil
	}, "generations=0")
	dir, summary := evolve(t, e, 0)
	var earned, given []float64
	for _, r := range readRows(t, dir, individualsFile) {
		if r.number("keen") <= 0.3 && r.number("lives") == 0 {
			given = append(given, r.number("fitness"))
		} else if earned = append(earned, r.number("fitness")); r.number("lives") < 4 {
			t.Errorf("too few lives: %v", r)
		}
	}
	if len(given) == 0 || slices.Min(given) != stats.Median(earned) || slices.Max(given) != stats.Median(earned) {
		t.Errorf("those who never lived scored %v, want the median %v", given, stats.Median(earned))
	}
	generation := readRows(t, dir, generationsFile)[0]
	if generation.number("unreached_genomes") != float64(len(given)) || summary.Replicates[0].UnreachedGenomes != len(given) || generation.number("episodes") > float64(21*e.maxTurns()) {
		t.Errorf("%d never lived, but the row says %v", len(given), generation)
	}
}

func TestAClassThatNeverLivesHasNoFitness(t *testing.T) {
	dir, summary := evolve(t, loadGauge(t, func(_ *arenas.Episode, result *arenas.Result) error {
		result.Reset(4, 1)
		result.Outcome = arenas.PlayerWon
		return nil
	}), 0)
	if _, has := summary.Replicates[0].Metrics["fitness"]; has || readRows(t, dir, generationsFile)[3]["fitness_mean"] != "" {
		t.Errorf("a fitness was made up: %v", summary.Replicates[0].Metrics)
	}
}

func TestFinalFiguresComeFromEpisodesThatSelectionNeverSaw(t *testing.T) {
	var seeds []int32
	e := loadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		seeds = append(seeds, episode.Seed)
		return nil
	})
	_, summary := evolve(t, e, 1)
	seeds = seeds[:len(seeds)-e.watchedEpisodes()]
	selection, final := seeds[bankEpisodes+30:len(seeds)-30], seeds[len(seeds)-30:]
	distinct := slices.Compact(slices.Sorted(slices.Values(slices.Concat(selection, final))))
	if len(selection) < 4*21 || len(distinct) != len(selection)+len(final) || distinct[0] < 0 {
		t.Errorf("%d distinct seeds in %d episodes of selection and %d final ones", len(distinct), len(selection), len(final))
	}
	r := summary.Replicates[0]
	if bounds := r.Intervals["fitness"]; !(bounds[0] < r.Metrics["fitness"] && r.Metrics["fitness"] < bounds[1]) {
		t.Errorf("fitness %v with the interval %v", r.Metrics["fitness"], bounds)
	}
}

func TestAFailureIsAnErrorAndNoScore(t *testing.T) {
	duringSelection := func(spoil playFunc) LoadOptions {
		return LoadOptions{Arenas: gauge(func(episode *arenas.Episode, result *arenas.Result) error {
			if episode.Seed%2 == 1 {
				return nil
			}
			return spoil(episode, result)
		})}
	}
	scoredBy := func(score fitness.Delegate) LoadOptions { return LoadOptions{Arenas: gauge(asItIs), Score: score} }
	huge := fitness.Table{Events: []fitness.Term{{Event: "reading", Points: math.Inf(1)}}}
	const team, one = `genomes \d+, \d+, \d+, \d+: episode seed \d+: `, `npc genome \d+ \(keen=[\d.]+\): episode seed \d+: `
	for want, options := range map[string]LoadOptions{
		"generation 0: " + team + "the arena crashed: oops": duringSelection(func(*arenas.Episode, *arenas.Result) error { panic("oops") }),
		team + "no answer": duringSelection(func(*arenas.Episode, *arenas.Result) error { return errors.New("no answer") }),
		team + "the arena reported NaN of the event reading": duringSelection(func(_ *arenas.Episode, r *arenas.Result) error {
			r.Lives[2].Events[0] = math.NaN()
			return nil
		}),
		one + "the term events.reading":        scoredBy(huge.Score),
		one + "the scoring delegate gave NaN":  scoredBy(func(fitness.Life) (fitness.Score, error) { return fitness.Score{Points: math.NaN()}, nil }),
		one + "the scoring delegate crashed: ": scoredBy(func(fitness.Life) (fitness.Score, error) { panic("oops") }),
	} {
		dir := t.TempDir()
		_, err := loadWith(t, "gauge", options).Run(t.Context(), dir, RunOptions{})
		if err == nil || errors.Is(err, ErrBadInput) || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("got %v, want %s", err, want)
		}
		if _, err := os.Stat(filepath.Join(dir, summaryFile)); err == nil || !strings.Contains(string(testenv.Read(t, dir, statusFile)), `"failed"`) {
			t.Errorf("%s: the folder looks finished", want)
		}
	}
}

func TestTimeOutsAreNeitherWinsNorLosses(t *testing.T) {
	m := play(t, load(t, "fps", "rules.time_limit=90"), PlayOptions{Episodes: 200}).Metrics
	won, lost, timedOut := m["player_win_rate"], m["player_loss_rate"], m["timeout_rate"]
	if min(won, lost, timedOut) == 0 || math.Abs(won+lost+timedOut-1) > 1e-9 {
		t.Errorf("won %v, lost %v, timed out %v", won, lost, timedOut)
	}
}

func TestVarietyIsTheChanceOfActingDifferently(t *testing.T) {
	e := loadGauge(t, asItIs)
	situations := bank{{{Senses: []float64{0.1}}, {Senses: []float64{0.5}}}}
	for want, population := range map[float64][]genome.Genome{
		0:       {{0.3}, {0.3}, {0.3}},
		1:       {{0}, {1}},
		0.5:     {{0.3}, {1}},
		1.0 / 3: {{0.3}, {0.3}, {1}},
	} {
		if got, _ := (&crew{Experiment: e, workers: make([]*worker, 2)}).variety(situations, 0, population); got != want {
			t.Errorf("%v has the variety %v, want %v", population, got, want)
		}
	}
	// Two uniform thresholds fall either side of a uniform level a third of the time.
	if got := play(t, e, PlayOptions{}).Metrics["variety"]; math.Abs(got-1.0/3) > 0.03 {
		t.Errorf("random genomes have the variety %v", got)
	}
}

func TestAnInterruptedRunKeepsItsGenerations(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	dir := t.TempDir()
	_, err := loadGauge(t, asItIs).Run(ctx, dir, RunOptions{Options: Options{Progress: func(p Progress) {
		if rows := readRows(t, dir, generationsFile); len(rows) != p.Done {
			t.Errorf("%d rows on disk after %d generations", len(rows), p.Done)
		}
		if p.Done == 2 {
			stop()
		}
	}}})
	if !errors.Is(err, context.Canceled) || len(readRows(t, dir, individualsFile)) != 2*21 || !strings.Contains(string(testenv.Read(t, dir, statusFile)), `"interrupted"`) {
		t.Errorf("got %v", err)
	}
}

func TestNeverLivingIsNoWayRoundABar(t *testing.T) {
	e := loadGauge(t, func(_ *arenas.Episode, result *arenas.Result) error {
		for place := range result.Lives {
			result.Lives[place].Reached = result.Lives[place].Events[0] > 25
		}
		return nil
	}, "generations=0", "scoring.bar=reading")
	dir, summary := evolve(t, e, 0)
	if r := readRows(t, dir, generationsFile)[0]; r["unreached_genomes"] == "0" || r["barred_genomes"] != "21" || summary.Replicates[0].MostBarred != 21 {
		t.Errorf("all who lived are barred, so the rest must be too: %v", r)
	}
}

func TestSpareLivesDoNotBar(t *testing.T) {
	barred := func(set ...string) float64 {
		dir, _ := evolve(t, loadSmall(t, "fps", append(set, "population=300", "generations=0", "scoring.bar=death")...), 0)
		return readRows(t, dir, generationsFile)[0].number("barred_genomes")
	}
	// A rare class needs more episodes, which gives the common one four times the lives.
	if alone, beside := barred(), barred("classes.boss={like: soldier, count: 1}"); math.Abs(alone-beside) > 40 || alone == 300 {
		t.Errorf("%v soldiers are barred alone, and %v beside a boss", alone, beside)
	}
}

func TestSelectionPlaysEvenSeedsAndMeasurementOdd(t *testing.T) {
	played := map[[2]bool]int{}
	evolve(t, loadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		played[[2]bool{episode.Fresh, episode.Seed%2 == 1}]++
		return nil
	}), 1)
	if len(played) != 2 || played[[2]bool{true, true}] != bankEpisodes+60+leastWatched || played[[2]bool{false, false}] == 0 {
		t.Errorf("episodes by (fresh, odd): %v", played)
	}
}

func TestTheBankIgnoresSeedPinsAndPlayer(t *testing.T) {
	cast := Cast{"soldier": {{0.9, 0, 0.3, 1, 0}, {0.1, 1, 0.8, 0, 0}}}
	variety := func(set ...string) float64 {
		return play(t, load(t, "fps", set...), PlayOptions{Episodes: 1, Cast: cast}).Metrics["variety"]
	}
	if plain, other := variety(), variety("seed=9", "pin.yielding=0", "player={skill: 1, style: sniper}"); plain != other || plain == 0 {
		t.Errorf("one cast has the varieties %v and %v", plain, other)
	}
}

package evolve_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// These tests hold the rules of docs/02-concepts.md.

func TestWorkersChangeNoByte(t *testing.T) {
	for _, arena := range experiments.Arenas() {
		e := labtest.LoadSmall(t, arena.Spec.Name, "replicates=2", "evolution.elites=1")
		one, _ := labtest.Evolve(t, e, 1)
		for _, workers := range []int{8, 2} {
			if workers == 2 && testing.Short() {
				break
			}
			many, _ := labtest.Evolve(t, e, workers)
			labtest.SameResults(t, one, many)
		}
	}
}

func TestNoReplicateRepeatsAnother(t *testing.T) {
	seen := map[string]bool{}
	for _, seed := range []string{"42", "43"} {
		dir, summary := labtest.Evolve(t, labtest.LoadGauge(t, labtest.AsItIs, "seed="+seed, "replicates=10", "generations=0"), 0)
		for _, r := range labtest.ReadRows(t, dir, store.GenerationsFile) {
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
	dir, _ := labtest.Evolve(t, labtest.LoadGauge(t, labtest.AsItIs, "evolution.crossover_rate=1", "evolution.mutation_rate=0.5", "evolution.elites=2"), 0)
	byID := map[string]labtest.Row{}
	for _, r := range labtest.ReadRows(t, dir, store.IndividualsFile) {
		byID[r["id"]] = r
		if !testenv.Near(r.Number("fitness"), 100*r.Number("keen"), 1) || r.Number("lives") < 4 {
			t.Errorf("the score is not that of the genes, or is from too few lives: %v", r)
		}
		if parent := byID[r["parent_a"]]; r["origin"] != "random" && (parent.Number("generation") != r.Number("generation")-1 || (parent["keen"] != r["keen"]) != strings.Contains(r["origin"], "mutation")) {
			t.Errorf("%v is no child of %v", r, parent)
		}
	}
	if len(byID) != 4*21 {
		t.Errorf("%d ids for 84 genomes", len(byID))
	}
}

func TestElitesAndChildrenAreScoredAfresh(t *testing.T) {
	dir, _ := labtest.Evolve(t, labtest.LoadSmall(t, "fps", "evolution.elites=3", "evolution.crossover_rate=1"), 0)
	scores, elites, alike := map[string]string{}, 0, 0
	for _, r := range labtest.ReadRows(t, dir, store.IndividualsFile) {
		scores[r["id"]] = r["fitness"]
		if r["fitness"] == scores[r["parent_a"]] || r["fitness"] == scores[r["parent_b"]] {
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

func TestTheUnreachedGetMoreTurnsAndThenTheMedian(t *testing.T) {
	// Only one place in four is reached, and the least keen never are.
	e := labtest.LoadGauge(t, func(_ *arenas.Episode, result *arenas.Result) error {
		for slot := range result.Lives {
			result.Lives[slot].Reached = slot == 0 && result.Lives[slot].Events[0] > 30
		}
		return nil
	}, "generations=0")
	dir, summary := labtest.Evolve(t, e, 0)
	var earned, given []float64
	for _, r := range labtest.ReadRows(t, dir, store.IndividualsFile) {
		if r.Number("keen") <= 0.3 && r.Number("lives") == 0 {
			given = append(given, r.Number("fitness"))
			continue
		}
		earned = append(earned, r.Number("fitness"))
		if r.Number("lives") < 4 {
			t.Errorf("too few lives: %v", r)
		}
	}
	if len(given) == 0 || slices.Min(given) != stats.Median(earned) || slices.Max(given) != stats.Median(earned) {
		t.Errorf("those who never lived scored %v, want the median %v", given, stats.Median(earned))
	}
	generation := labtest.ReadRows(t, dir, store.GenerationsFile)[0]
	if generation.Number("unreached_genomes") != float64(len(given)) || summary.Replicates[0].UnreachedGenomes != len(given) || generation.Number("episodes") > float64(21*(6*e.Lives+30)) {
		t.Errorf("%d never lived, but the row says %v", len(given), generation)
	}
}

func TestAClassThatNeverLivesHasNoFitness(t *testing.T) {
	dir, summary := labtest.Evolve(t, labtest.LoadGauge(t, func(_ *arenas.Episode, result *arenas.Result) error {
		result.Reset(4, 1)
		result.Outcome = arenas.PlayerWon
		return nil
	}), 0)
	if _, has := summary.Replicates[0].Metrics["fitness"]; has || labtest.ReadRows(t, dir, store.GenerationsFile)[3]["fitness_mean"] != "" {
		t.Errorf("a fitness was made up: %v", summary.Replicates[0].Metrics)
	}
}

func TestFinalFiguresComeFromEpisodesThatSelectionNeverSaw(t *testing.T) {
	var seeds []int32
	e := labtest.LoadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		seeds = append(seeds, episode.Seed)
		return nil
	})
	_, summary := labtest.Evolve(t, e, 1)
	seeds = seeds[:len(seeds)-measure.BehaviourEpisodes(e.Budget())]
	selection, final := seeds[e.SampleEpisodes()+30:len(seeds)-30], seeds[len(seeds)-30:]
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
	duringSelection := func(spoil labtest.PlayFunc) config.Loader {
		return config.Loader{Own: labtest.Gauge(func(episode *arenas.Episode, result *arenas.Result) error {
			if episode.Seed%2 == 1 {
				return nil
			}
			return spoil(episode, result)
		})}
	}
	scoredBy := func(score fitness.Delegate) config.Loader {
		return config.Loader{Own: labtest.Gauge(labtest.AsItIs), Score: score}
	}
	huge := fitness.Table{Events: []fitness.Term{{Event: "reading", Points: math.Inf(1)}}}
	const team, one = `genomes \d+, \d+, \d+, \d+: episode seed \d+: `, `npc genome \d+ \(keen=[\d.]+\): episode seed \d+: `
	for want, options := range map[string]config.Loader{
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
		_, err := evolve.Run(t.Context(), labtest.LoadWith(t, "gauge", options), dir, evolve.Options{})
		if err == nil || errors.Is(err, input.ErrBad) || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("got %v, want %s", err, want)
		}
		if _, err := os.Stat(filepath.Join(dir, store.SummaryFile)); err == nil || !strings.Contains(string(testenv.Read(t, dir, store.StatusFile)), `"failed"`) {
			t.Errorf("%s: the folder looks finished", want)
		}
	}
}

func TestAnInterruptedRunKeepsItsGenerations(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	dir := t.TempDir()
	_, err := evolve.Run(ctx, labtest.LoadGauge(t, labtest.AsItIs), dir, evolve.Options{Options: result.Options{Progress: func(p result.Progress) {
		if rows := labtest.ReadRows(t, dir, store.GenerationsFile); len(rows) != p.Done {
			t.Errorf("%d rows on disk after %d generations", len(rows), p.Done)
		}
		if p.Done == 2 {
			stop()
		}
	}}})
	if !errors.Is(err, context.Canceled) || len(labtest.ReadRows(t, dir, store.IndividualsFile)) != 2*21 || !strings.Contains(string(testenv.Read(t, dir, store.StatusFile)), `"interrupted"`) {
		t.Errorf("got %v", err)
	}
}

func TestNeverLivingIsNoWayRoundABar(t *testing.T) {
	e := labtest.LoadGauge(t, func(_ *arenas.Episode, result *arenas.Result) error {
		for slot := range result.Lives {
			result.Lives[slot].Reached = result.Lives[slot].Events[0] > 25
		}
		return nil
	}, "generations=0", "scoring.bar=reading")
	dir, summary := labtest.Evolve(t, e, 0)
	if r := labtest.ReadRows(t, dir, store.GenerationsFile)[0]; r["unreached_genomes"] == "0" || r["barred_genomes"] != "21" || summary.Replicates[0].MostBarred != 21 {
		t.Errorf("all who lived are barred, so the rest must be too: %v", r)
	}
}

func TestSpareLivesDoNotBar(t *testing.T) {
	barred := func(set ...string) float64 {
		dir, _ := labtest.Evolve(t, labtest.LoadSmall(t, "fps", append(set, "population=300", "generations=0", "scoring.bar=death")...), 0)
		return labtest.ReadRows(t, dir, store.GenerationsFile)[0].Number("barred_genomes")
	}
	// A rare class needs more episodes, which gives the common one four times the lives.
	if alone, beside := barred(), barred("classes.boss={like: soldier, count: 1}"); !testenv.Near(alone, beside, 40) || alone == 300 {
		t.Errorf("%v soldiers are barred alone, and %v beside a boss", alone, beside)
	}
}

func TestSelectionPlaysEvenSeedsAndMeasurementOdd(t *testing.T) {
	played := map[[2]bool]int{}
	labtest.Evolve(t, labtest.LoadGauge(t, func(episode *arenas.Episode, _ *arenas.Result) error {
		played[[2]bool{episode.Fresh, episode.Seed%2 == 1}]++
		return nil
	}), 1)
	if len(played) != 2 || played[[2]bool{true, true}] != 40+60+20 /* situations, fresh, behaviour */ || played[[2]bool{false, false}] == 0 {
		t.Errorf("episodes by (fresh, odd): %v", played)
	}
}

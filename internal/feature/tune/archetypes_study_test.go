//go:build integration

package tune_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// The study of "Archetypes" in docs/evidence/accuracy.md. It judges with sums of its own, on episodes that no name has seen.

// A namingCount is what the study has judged, and how much of it was wrong.
type namingCount struct{ classes, archetypes, claims, untrue, marking, unnamed, pairs, twins, largestFirst, examples int }

// A namingSource describes a cast. If it has few episodes it may say too little.
type namingSource struct {
	name     string
	hasFew   bool
	describe func(*testing.T, *config.Experiment) (config.Populations, *behaviour.Record)
}

func tunedWith(budget int) func(*testing.T, *config.Experiment) (config.Populations, *behaviour.Record) {
	return func(t *testing.T, e *config.Experiment) (config.Populations, *behaviour.Record) {
		report, err := tune.Run(t.Context(), e, tune.Options{Targets: []tune.Target{{WinRate: 0.6}}, Budget: budget, Alone: true})
		if err != nil {
			t.Fatal(err)
		}
		genomes, err := e.PopulationsOf(report.Ladder().Rungs[0].Cast, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		return genomes, report.Casts[0].Behaviour()
	}
}

// describedWith takes random genomes, as in a run with no generations.
func describedWith(episodes int) func(*testing.T, *config.Experiment) (config.Populations, *behaviour.Record) {
	return func(t *testing.T, e *config.Experiment) (config.Populations, *behaviour.Record) {
		genomes := e.DrawPopulations(e.Sets(), 12+episodes/20, e.Seed)
		record, err := eval.With(e, result.Options{}, func(evaluator *eval.Evaluator) (*behaviour.Record, error) {
			return measure.Behaviour(t.Context(), evaluator, genomes, e.Player, episodes)
		})
		if err != nil {
			t.Fatal(err)
		}
		return genomes, record
	}
}

func TestArchetypesAreTrueOnFreshEpisodes(t *testing.T) {
	sources := []namingSource{
		{"tune", false, tunedWith(0)}, {"tune --budget 1000", false, tunedWith(1000)}, {"tune --budget 200", true, tunedWith(200)},
		{"a run's 500 episodes", true, describedWith(500)}, {"a run's 20 episodes", true, describedWith(20)},
	}
	seeds, fresh := 4, 1000
	if testing.Short() {
		sources, seeds, fresh = sources[1:3], 2, 600
	}
	for _, source := range sources {
		var n namingCount
		for _, arena := range []string{"fps", "stealth", "rpg", "roguelike"} {
			for seed := 1; seed <= seeds; seed++ {
				t.Run(fmt.Sprintf("%s/%s/%d", source.name, arena, seed), func(t *testing.T) {
					e := labtest.Load(t, arena, fmt.Sprint("seed=", seed))
					genomes, record := source.describe(t, e)
					for class, lives := range playFresh(t, e, genomes, fresh) {
						n.judge(t, e, record.Classes[class].Archetypes, lives, source.hasFew)
					}
				})
			}
		}
		t.Logf("%s: %+v", source.name, n)
		// Each claim is a significance test, and so can be wrong by chance. That shows only with the fewest episodes.
		allowed := map[string]int{"a run's 20 episodes": n.claims / 10}
		if n.untrue > allowed[source.name] {
			t.Errorf("%s makes %d untrue claims", source.name, n.untrue)
		}
		if !source.hasFew && n.archetypes < 2*n.classes {
			t.Errorf("%s tells too few archetypes apart", source.name)
		}
	}
}

// freshLives add up, by position in a class's cast, each trait and then whether each event came.
type freshLives [][]eval.TraitSum

func playFresh(t *testing.T, e *config.Experiment, genomes config.Populations, episodes int) []freshLives {
	all, traits := make([]freshLives, len(genomes)), len(e.Traits())
	for class, population := range genomes {
		for range population {
			all[class] = append(all[class], make([]eval.TraitSum, traits+len(e.Arena.Spec.Events)))
		}
	}
	sampler := eval.NewSampler(e, genomes, eval.SeedSequence{Seed: 7000 + e.Seed})
	sampler.Collect = eval.Traits
	_, err := eval.With(e, result.Options{}, func(evaluator *eval.Evaluator) (any, error) {
		return nil, evaluator.Play(t.Context(), sampler.Take(episodes), func(trial *eval.Trial, r *eval.Result) {
			for slot, class := range e.Stage.Roster {
				sums := all[class][trial.Members[slot]]
				measure.AddTraits(sums, r.NPCs[slot].Traits)
				for event, amount := range r.Lives[slot].Events {
					if r.Lives[slot].Reached {
						sums[traits+event].Add(eval.TraitSum{Sum: math.Ceil(min(amount, 1)), Decisions: 1})
					}
				}
			}
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// mean is over the members of some archetypes, each counting the same.
func (l freshLives) mean(feature int, archetypes ...behaviour.Archetype) float64 {
	var total, members float64
	for _, a := range archetypes {
		for _, position := range a.Members {
			if own, exists := l[position][feature].Mean(); exists {
				total, members = total+own, members+1
			}
		}
	}
	return total / members
}

func (n *namingCount) judge(t *testing.T, e *config.Experiment, all []behaviour.Archetype, lives freshLives, hasFew bool) {
	traits, events := e.Traits(), arenas.Names(e.Arena.Spec.Events)
	scale := func(feature int) float64 {
		if feature >= len(traits) {
			return 0.25
		}
		return behaviour.TraitScale(traits[feature], lives.mean(feature, all...))
	}
	largestGap := func(a behaviour.Archetype, others ...behaviour.Archetype) (largest float64) {
		for feature := range lives[0] {
			if gap := math.Abs(lives.mean(feature, a)-lives.mean(feature, others...)) / scale(feature); gap > largest {
				largest = gap
			}
		}
		return largest
	}
	n.classes++
	var members []int
	for i, a := range all {
		n.archetypes++
		members = append(members, a.Members...)
		if a.Example != nil {
			n.examples++
		}
		rest := slices.Delete(slices.Clone(all), i, i+1)
		for number, claim := range a.Claims {
			feature := slices.IndexFunc(traits, func(trait arenas.Trait) bool { return trait.Name == claim.Trait })
			if claim.Event != "" {
				feature = len(traits) + slices.Index(events, claim.Event)
			}
			own, others := lives.mean(feature, a), lives.mean(feature, rest...)
			if len(rest) == 0 {
				others = claim.Others // of random genomes
			}
			gap := (own - others) / scale(feature)
			if claim.Event == "" && strings.HasPrefix(claim.Words, traits[feature].Low) || claim.Event != "" && !strings.HasSuffix(claim.Words, "most lives") && !strings.HasSuffix(claim.Words, "more often") {
				gap = -gap
			}
			n.claims++
			if gap < 0.1 || strings.HasSuffix(claim.Words, "in most lives") && own <= 0.5 || claim.Event != "" && strings.HasPrefix(claim.Words, "seldom") && own >= 0.25 {
				n.untrue++
				t.Logf("%s: %q is untrue, with %.2f against %.2f", a.ID, claim.Words, own, others)
			}
			if number == 0 && gap >= 0.8*largestGap(a, rest...) {
				n.largestFirst++
			}
		}
		for event, name := range events {
			if own, others := lives.mean(len(traits)+event, a), lives.mean(len(traits)+event, rest...); own > 0.5 && others < 0.25 {
				n.marking++
				if !strings.Contains(a.Words, name) {
					n.unnamed++
					errorUnless(t, hasFew, "%q lacks %s, which is in %.2f of its lives against %.2f", a.Words, name, own, others)
				}
			}
		}
		for _, other := range all[:i] {
			n.pairs++
			if largestGap(a, other) < 0.4 || a.Words == other.Words {
				n.twins++
				t.Errorf("%s and %s are near twins", a.ID, other.ID)
			}
		}
	}
	slices.Sort(members)
	if len(slices.Compact(slices.Clone(members))) != len(members) || !hasFew && len(members) != len(lives) {
		t.Errorf("the members of a cast of %d are %v", len(lives), members)
	}
}

func errorUnless(t *testing.T, isExcused bool, format string, args ...any) {
	t.Helper()
	if !isExcused {
		t.Errorf(format, args...)
	}
}

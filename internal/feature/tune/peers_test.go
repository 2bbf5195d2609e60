//go:build integration

package tune

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/linear"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

// A peer is another way to tune. It searches over a shift for each gene of each class, which it adds to a random cast.
type peer struct {
	testing.TB
	trial
	evaluator *eval.Evaluator
	random    config.Populations
	batches   uint64
}

func (p *peer) genes() int { return len(p.random) * len(p.random[0][0]) }

func (p *peer) shifted(shift []float64) (genomes config.Populations) {
	for class, population := range p.random {
		genomes = append(genomes, nil)
		for _, genes := range population {
			genes = slices.Clone(genes)
			for i := range genes {
				genes[i] = min(max(genes[i]+shift[class*len(genes)+i], 0), 1)
			}
			genomes[class] = append(genomes[class], genes)
		}
	}
	return genomes
}

func (p *peer) wins(genomes config.Populations, episodes int) int {
	p.batches++
	sampler := eval.NewSampler(p.evaluator.Experiment, genomes, eval.SeedSequence{Seed: uint64(p.seed)<<20 + p.batches, Use: eval.Aiming})
	outcomes, err := measure.CountOutcomes(p.Context(), p.evaluator, sampler.Take(episodes))
	if err != nil {
		p.Error(err)
	}
	return outcomes.Counts[arenas.PlayerWon]
}

// direction regresses wins on the genes of teams of clones. Its largest part is 1.
func (p *peer) direction(episodes int) []float64 {
	direction, sets := make([]float64, p.genes()), p.evaluator.Experiment.Sets()
	teams, wins, total := make([][]float64, episodes), make([]float64, episodes), 0.0
	for i := range teams {
		team := config.RandomPopulations(sets, 1, uint64(p.seed)<<20+uint64(i))
		for _, population := range team {
			teams[i] = append(teams[i], population[0]...)
		}
		wins[i] = float64(p.wins(team, 1))
		total += wins[i]
	}
	for i, genes := range teams {
		linear.AddScaled(direction, genes, wins[i]-total/float64(episodes))
	}
	largest := max(slices.Max(direction), -slices.Min(direction), 1e-9)
	for i := range direction {
		direction[i] /= largest
	}
	return direction
}

// lineFit spends a quarter of the budget to find a line from a hard cast to an easy one. It then keeps a
// posterior over a grid of logistic curves along that line, and plays where it expects the target.
func lineFit(p *peer, budget int) []float64 {
	const batch = 10
	type curve struct{ threshold, slope, logLikelihood float64 }
	var curves []curve
	for threshold := -1.0; threshold <= 1; threshold += 0.005 {
		for slope := 0.5; slope < 25; slope *= 1.25 {
			curves = append(curves, curve{threshold, slope, -math.Pow(math.Log(slope/4), 2)})
		}
	}
	direction := p.direction(budget / 4)
	for left, place := budget-budget/4, 0.0; ; left -= batch {
		shift := make([]float64, len(direction))
		linear.AddScaled(shift, direction, place)
		if left <= 0 {
			return shift
		}
		episodes, best := min(batch, left), math.Inf(-1)
		wins := float64(p.wins(p.shifted(shift), episodes))
		for i, c := range curves {
			chance := 1 / (1 + (1-p.target)/p.target*math.Exp(-c.slope*(place-c.threshold)))
			chance = min(max(chance, 1e-9), 1-1e-9)
			curves[i].logLikelihood += wins*math.Log(chance) + (float64(episodes)-wins)*math.Log(1-chance)
			best = max(best, curves[i].logLikelihood)
		}
		sum, weights := 0.0, 0.0
		for _, c := range curves {
			sum += c.threshold * math.Exp(c.logLikelihood-best)
			weights += math.Exp(c.logLikelihood - best)
		}
		place = sum / weights
	}
}

// optunaProgram prints each trial's shifts and reads its miss. Last it prints the best trial's.
const optunaProgram = `
import json, sys, optuna
genes, trials, seed = map(int, sys.argv[1:])
optuna.logging.set_verbosity(optuna.logging.ERROR)
def miss(trial):
    print(json.dumps([trial.suggest_float(str(i), -0.5, 0.5) for i in range(genes)]), flush=True)
    return float(input())
study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
study.optimize(miss, n_trials=trials)
print(json.dumps([study.best_params[str(i)] for i in range(genes)]))
`

// optuna minimises the measured miss by TPE, in 20 trials: 10 at random, as is its default, and 10 by its model.
func optuna(p *peer, budget int) (shift []float64) {
	const trials = 20
	program := exec.CommandContext(p.Context(), os.Getenv("OPTUNA_PYTHON"), "-c", optunaProgram, fmt.Sprint(p.genes()), fmt.Sprint(trials), fmt.Sprint(p.seed))
	in, _ := program.StdinPipe()
	out, _ := program.StdoutPipe()
	if err := program.Start(); err != nil {
		p.Error(err)
		return make([]float64, p.genes())
	}
	for lines, trial := bufio.NewScanner(out), 0; lines.Scan() && json.Unmarshal(lines.Bytes(), &shift) == nil && trial < trials; trial++ {
		rate := float64(p.wins(p.shifted(shift), budget/trials)) / float64(budget/trials)
		_, _ = fmt.Fprintln(in, math.Abs(rate-p.target))
	}
	if err := program.Wait(); err != nil {
		p.Error(err)
	}
	return shift
}

// BenchmarkPeers gives genie and other methods the trials and budgets of TestAccuracyOnSmallBudgets. It plays
// the presets as first released, so that its figures, which take long to measure, outlast a change to a preset.
func BenchmarkPeers(b *testing.B) {
	for name, search := range map[string]func(*peer, int) []float64{"genie": nil, "line": lineFit, "optuna": optuna} {
		for _, budget := range studyBudgets {
			b.Run(fmt.Sprint(name, "/", budget), func(b *testing.B) {
				if name == "optuna" && os.Getenv("OPTUNA_PYTHON") == "" {
					b.Skip("set OPTUNA_PYTHON to a Python that has Optuna")
				}
				for b.Loop() {
					b.Log(study(b, func(tr trial) outcome { return tr.outcomeOf(b, search, budget) }))
				}
			})
		}
	}
}

// outcomeOf measures the cast that a search finds, or that genie does if the search is nil.
func (tr trial) outcomeOf(t testing.TB, search func(*peer, int) []float64, budget int) outcome {
	if tr.path == tr.name {
		tr.path = labtest.Released(t, tr.name)
	}
	if search == nil {
		tuned, _ := tr.tuned(t, tr.options(budget))
		return tuned
	}
	return tr.measured(t, tr.castBy(t, search, budget))
}

func (tr trial) castBy(t testing.TB, search func(*peer, int) []float64, budget int) config.Cast {
	e, cast := tr.load(t), map[string][]genome.Genome{}
	p := &peer{TB: t, trial: tr, random: config.RandomPopulations(e.Sets(), e.Population, uint64(tr.seed))}
	shift, err := eval.With(e, result.Options{Workers: 1}, func(evaluator *eval.Evaluator) ([]float64, error) {
		p.evaluator = evaluator
		return search(p, budget), nil
	})
	if err != nil {
		t.Error(err)
	}
	for class, population := range p.shifted(shift) {
		cast[e.Classes[class].Name] = population
	}
	return cast
}

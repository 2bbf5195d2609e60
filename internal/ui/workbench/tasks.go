package workbench

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/feature/balance"
	balancereport "github.com/npc-emotion-lab/genie/internal/feature/balance/report"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	tunereport "github.com/npc-emotion-lab/genie/internal/feature/tune/report"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/evolve"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/reports"
)

// A task does a job's work in a folder, and says what came of it.
type task func(ctx context.Context, dir string, options result.Options) ([]string, error)

func (s *Server) runTask(e *config.Experiment) (task, error) {
	if len(e.Sweep()) > 0 {
		return nil, input.Errorf("this experiment has a sweep; start it with genie run")
	}
	return func(ctx context.Context, dir string, options result.Options) ([]string, error) {
		trends, count := &trendReader{path: filepath.Join(dir, store.GenerationsFile), plan: e.Plan(), hasPlayer: e.Spec().HasPlayer()}, options.Progress
		options.Progress = func(now result.Progress) {
			grown := trends.readNewRows()
			s.jobs.update(func(j *job) { j.Trends = grown })
			count(now)
		}
		summary, err := evolve.Run(ctx, e, dir, evolve.Options{Options: options, LastStep: func(dir string) error {
			_, err := reports.Plot(dir)
			return err
		}})
		if err != nil {
			return nil, err
		}
		return reports.Story(summary), nil
	}, nil
}

func (s *Server) tuneTask(e *config.Experiment, typed string) (task, error) {
	winRate, err := input.Rate(typed)
	if err != nil {
		return nil, input.Errorf("%v", err)
	}
	return func(ctx context.Context, dir string, options result.Options) (sentences []string, err error) {
		var tries [][2]float64
		onTry := func(now result.Progress, rate float64) {
			tries = append(tries, [2]float64{float64(now.Done), rate})
			s.jobs.update(func(j *job) { j.Trends = tuneTrends(tries, winRate, float64(now.Total)) })
		}
		err = store.Tune.Write(dir, func(dir string) error {
			report, err := tune.Run(ctx, e, tune.Options{Options: options, OnTry: onTry, Targets: []tune.Target{{WinRate: winRate}}})
			if err != nil {
				return err
			}
			cast := &report.Casts[0]
			sentences = append([]string{tunereport.Headline(cast)}, tunereport.Sentences(report, cast)...)
			return tunereport.Save(report, dir)
		})
		return sentences, err
	}, nil
}

// balanceTask plays against the cast that the page shows. Either box may be empty, as its flag may be left out.
func (s *Server) balanceTask(e *config.Experiment, r *request) (_ task, err error) {
	var options balance.Options
	if strings.TrimSpace(r.Vary) != "" {
		options.Vary = []string{r.Vary}
	}
	if strings.TrimSpace(r.WinRate) != "" {
		options.WinRate = new(float64)
		if *options.WinRate, err = input.Rate(r.WinRate); err != nil {
			return nil, input.Errorf("%v", err)
		}
	}
	if options.Cast, err = s.readCast(e, r.Cast); err != nil {
		return nil, err
	}
	plan, err := balance.NewPlan(e, options)
	if err != nil {
		return nil, input.Errorf("%s", withoutFlags.Replace(err.Error()))
	}
	return func(ctx context.Context, dir string, options result.Options) (sentences []string, err error) {
		err = store.Balance.Write(dir, func(dir string) error {
			report, err := plan.Run(ctx, options)
			if err != nil {
				return err
			}
			sentences = balanceSentences(report)
			return balancereport.Save(report, dir)
		})
		return sentences, err
	}, nil
}

// withoutFlags words the command's errors for a page, which has a box instead.
var withoutFlags = strings.NewReplacer("--vary: ", "", ", under --vary", "", "--vary ", "")

func balanceSentences(report *balance.Report) []string {
	const mostRules = 3
	sentences := []string{balancereport.Headline(report)}
	if report.Survey != nil {
		for _, e := range report.Effects[:min(mostRules, len(report.Effects))] {
			if e.IsClear() {
				sentences = append(sentences, fmt.Sprintf("A rise of 10%% in %s moves the win rate by %+.0f points.", e.Rule, e.Points))
			}
		}
	}
	return append(sentences, balancereport.Sentences(report)...)
}

package cli

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/feature/probe"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

func probeCommand() *cli.Command {
	return &cli.Command{
		Name: "probe", Usage: "show what each emotion does to each class's actions", ArgsUsage: "EXPERIMENT",
		Description: examples("Each gene is held low and then high, on the same episodes, with the other genes random.",
			"genie probe fps", "genie probe my-game --episodes 400 --out probed"),
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "episodes", Usage: "play `N` episodes at each strength", Value: 100},
			&cli.Float64Flag{Name: "low", Usage: "the low `STRENGTH`, from 0 to 1", Value: 0.1},
			&cli.Float64Flag{Name: "high", Usage: "the high `STRENGTH`, from 0 to 1", Value: 0.9},
			&cli.StringFlag{Name: "out", Usage: "write the table and its heat map to `DIR`", DefaultText: "a new folder under runs/"},
			setFlag(), workersFlag(),
		},
		Action: runProbe,
	}
}

func runProbe(c *cli.Context) error {
	bar := progress{out: c.App.ErrWriter, unit: "genes"}
	options := probe.Options{
		Options:  result.Options{Workers: c.Int("workers"), Progress: bar.show},
		Episodes: c.Int("episodes"), Low: c.Float64("low"), High: c.Float64("high"),
	}
	experiment, err := load(c)
	if err != nil {
		return err
	}
	return writeOut(c, store.Probe, "probe-"+experiment.Plan().Arena, func(dir string) error {
		report, err := probe.Run(c.Context, experiment, options)
		bar.clear()
		if err != nil {
			return err
		}
		if err := report.Save(dir); err != nil {
			return err
		}
		return answerProbe(c, report, dir)
	})
}

func answerProbe(c *cli.Context, report *probe.Report, dir string) error {
	measures := "Shares of decisions"
	if len(report.Events) > 0 {
		measures += " or, since the game reports no actions, events in a life"
	}
	lines := []string{fmt.Sprintf("Each %s raised from %s to %s, over %d episodes. %s, where the effect is large:", report.Signed.Noun(), report.Strength(report.Low), report.Strength(report.High), report.Episodes, measures)}
	for _, gene := range report.Genes {
		if len(largeEffects(report, gene)) == 0 {
			warn(c, fmt.Sprintf("%s does nothing that can be seen in the class %s: it has a large effect on no action", gene.Emotion, gene.Class))
		}
		lines = append(lines, indented([]string{describeGene(report, gene)})...)
	}
	return answer(c, struct {
		Out string `json:"out"`
		*probe.Report
	}{dir, report}, append(lines,
		fmt.Sprintf("Distinct pairs of action and %s: %d. The heat map is %s.", report.Signed.Noun(), report.DistinctPairs, filepath.Join(dir, "probe.png")))...)
}

func largeEffects(report *probe.Report, gene probe.Gene) []probe.Pair {
	return slices.DeleteFunc(report.All(), func(p probe.Pair) bool {
		return p.Class != gene.Class || p.Emotion != gene.Emotion || !p.Large()
	})
}

func describeGene(report *probe.Report, gene probe.Gene) string {
	pairs := largeEffects(report, gene)
	slices.SortStableFunc(pairs, func(a, b probe.Pair) int { return cmp.Compare(math.Abs(b.High-b.Low), math.Abs(a.High-a.Low)) })
	const mostMoves = 8
	var moves []string
	for i, p := range pairs {
		if i == mostMoves && len(pairs) > mostMoves+1 {
			moves = append(moves, fmt.Sprintf("and %d smaller moves", len(pairs)-i))
			break
		}
		moves = append(moves, fmt.Sprintf("%s %s (A12 %.2f)", p.Name(), p.Move(" to "), p.A12))
	}
	sentence := fmt.Sprintf("%s, %s: %s.", gene.Class, gene.Emotion, cmp.Or(strings.Join(moves, ", "), "no large effect"))
	if wins, hasPlayer := gene.Metrics["player_win_rate"]; hasPlayer {
		// Two rates from few episodes differ by chance, so only a gap that a z-test finds at 1% is told.
		if noise := 2.6 * math.Sqrt((wins[0]*(1-wins[0])+wins[1]*(1-wins[1]))/float64(report.Episodes)); math.Abs(wins[1]-wins[0]) > noise {
			sentence += fmt.Sprintf(" The player's win rate goes from %s to %s.", probe.Percent(wins[0]), probe.Percent(wins[1]))
		}
	}
	return sentence
}

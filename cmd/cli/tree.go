package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/render/treeview"
)

const defaultTreeEpisodes, maxTreeEpisodes = 200, 1_000_000

func treeCommand() *cli.Command {
	return &cli.Command{
		Name: "tree", Usage: "draw each class's tree as SVG and Graphviz DOT", ArgsUsage: "EXPERIMENT",
		Description: examples("With --population or --episodes it plays fresh episodes, and shows how often each branch was taken.",
			"genie tree fps --out trees", "genie tree runs/rpg-001 --class healer --population runs/rpg-001 --out trees"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "class", Usage: "draw only the class `NAME`", DefaultText: "all"},
			&cli.StringFlag{Name: "population", Usage: "count the branches taken by the genomes in `FILE`, a population.json or its folder"},
			replicateFlag(),
			&cli.IntFlag{Name: "episodes", Usage: "count over `N` episodes, of random genomes unless --population gives them", DefaultText: fmt.Sprint(defaultTreeEpisodes, " with --population")},
			&cli.StringFlag{Name: "out", Usage: "write the drawings to `DIR`, over any earlier ones", DefaultText: "a new folder under runs/"},
			setFlag(), workersFlag(),
		},
		Action: drawTrees,
	}
}

type drawnTree struct {
	behaviour.Tree
	SVG string `json:"svg"`
	DOT string `json:"dot"`
}

func drawTrees(c *cli.Context) error {
	episodes := c.Int("episodes")
	if c.IsSet("episodes") && (episodes < 1 || episodes > maxTreeEpisodes) {
		return usageError(c.Command, "--episodes must be from 1 to %d, not %d", maxTreeEpisodes, episodes)
	}
	if episodes == 0 && (c.IsSet("population") || c.IsSet("replicate")) {
		episodes = defaultTreeEpisodes
	}
	experiment, err := load(c)
	if err != nil {
		return err
	}
	classes := experiment.Plan().Classes
	chosen, err := chooseClasses(c.StringSlice("class"), classes)
	if err != nil {
		return err
	}
	if chosen, err = keepTrees(c, experiment, chosen); err != nil {
		return err
	}
	draw := func(dir string) error { return writeTrees(c, experiment, chosen, episodes, dir) }
	if c.String("out") == "" {
		return store.Drawings.WriteNumbered(fileName("tree-"+experiment.Plan().Arena), draw)
	}
	return store.Drawings.Write(c.String("out"), draw)
}

func writeTrees(c *cli.Context, experiment *config.Experiment, chosen []int, episodes int, dir string) error {
	var lines []string
	var counted *behaviour.Record
	if episodes > 0 {
		cast, who, err := readCast(c, experiment)
		if err != nil {
			return err
		}
		if counted, err = countBranches(c, experiment, cast, episodes); err != nil {
			return err
		}
		lines = append(lines, fmt.Sprintf("Played %s, with %s.", page.Count(episodes, "episode"), who))
	}
	var trees []behaviour.Tree
	for _, class := range chosen {
		tree := behaviour.NewTree(experiment.Classes[class].Name, experiment.Classes[class].Tree, nil)
		if counted != nil {
			tree = counted.Classes[class].Tree
		}
		trees = append(trees, tree)
	}
	names := treeFileNames(append(experiment.ClassNames(), "player"))
	if experiment.PlayerTree != nil && !c.IsSet("class") {
		trees = append(trees, behaviour.NewTree("player", experiment.PlayerTree, nil))
		chosen = append(chosen, len(names)-1)
	}
	var drawn []drawnTree
	for i, tree := range trees {
		name := filepath.Join(dir, names[chosen[i]])
		d := drawnTree{tree, name + ".svg", name + ".dot"}
		if err := errors.Join(output.WriteBytes(d.SVG, []byte(treeview.SVG(tree, "node"))), output.WriteBytes(d.DOT, []byte(treeview.DOT(tree)))); err != nil {
			return err
		}
		drawn, lines = append(drawn, d), append(lines, fmt.Sprintf("%s is drawn in %s and %s.", tree.Class, d.SVG, d.DOT))
		if caption := treeview.Caption(tree); caption != "" {
			lines = append(lines, "  "+caption)
		}
	}
	next := onSameExperiment(c, "tree").withTyped(c, "class").with("--episodes", strconv.Itoa(defaultTreeEpisodes), "--out", dir)
	if episodes > 0 {
		next = onSameExperiment(c, "suggest").withTyped(c, "population", "replicate").with("--for", "variety")
	}
	return answer(c, map[string]any{"out": dir, "episodes": episodes, "trees": drawn}, append(lines, next.next())...)
}

// keepTrees drops the classes that have none, and says why.
func keepTrees(c *cli.Context, experiment *config.Experiment, chosen []int) (kept []int, err error) {
	classes := experiment.Plan().Classes
	var others []string
	for _, class := range chosen {
		if experiment.Tree(classes[class]) != nil {
			kept = append(kept, class)
		} else if experiment.Classes[class].Decides() {
			others = append(others, classes[class])
		}
	}
	switch {
	case len(kept) == 0 && len(others) == 0:
		return nil, input.Errorf("there is no tree to draw: the game decides for itself")
	case len(kept) == 0:
		return nil, input.Errorf("there is no tree to draw: the class %[1]s has another kind of mind; genie replay explains its decisions, and classes.%[1]s.tree gives it a tree", others[0])
	}
	for _, name := range others {
		warn(c, "the class "+name+" is not drawn, since its mind is not a tree")
	}
	return kept, nil
}

func chooseClasses(wanted, classes []string) (chosen []int, err error) {
	if len(wanted) == 0 {
		wanted = classes
	}
	for _, name := range wanted {
		class := input.Index(classes, name)
		if class < 0 {
			return nil, input.Errorf("--class: %s", input.Unknown("class", name, classes))
		}
		if !slices.Contains(chosen, class) {
			chosen = append(chosen, class)
		}
	}
	return chosen, nil
}

// treeFileNames gives each class a name that any file system takes, and that no other class or plot has.
func treeFileNames(classes []string) (names []string) {
	for _, class := range classes {
		base := "tree-" + fileName(class)
		name := base
		for n := 2; slices.Contains(names, name); n++ {
			name = base + "-" + strconv.Itoa(n)
		}
		names = append(names, name)
	}
	return names
}

func countBranches(c *cli.Context, experiment *config.Experiment, cast config.Cast, episodes int) (*behaviour.Record, error) {
	sampler, err := eval.SampleCast(experiment, cast, eval.SeedSequence{Seed: experiment.Seed})
	if err != nil {
		return nil, err
	}
	bar := progress{out: c.App.ErrWriter, unit: "episodes"}
	defer bar.clear()
	return eval.With(experiment, result.Options{Workers: c.Int("workers"), Progress: bar.show}, func(evaluator *eval.Evaluator) (*behaviour.Record, error) {
		evaluator.Expect(episodes)
		return measure.CountBranches(c.Context, evaluator, sampler.Take(episodes))
	})
}

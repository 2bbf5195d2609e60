package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

func replayCommand() *cli.Command {
	return &cli.Command{
		Name: "replay", Usage: "watch an episode, and see why each NPC acted", ArgsUsage: "TRACE",
		Description: examples("TRACE is a file from play --trace, a playthrough from playtest, or the folder of a run, a tune, a rung\nor an adapt. Unless told what to write or print, it writes a page beside the file or in the folder.\nCounts start from 0. A tuned cast meets the player that it was tuned for.",
			"genie replay fight.json", "genie replay fight.json --tick 120 --npc 3", "genie replay runs/fps-001 --seed 1518094326 --gif fight.gif",
			"genie replay ladder/hard --set player.skill=0.9", "genie replay tuned --archetype soldier_surrender"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the page to `FILE`"},
			&cli.IntFlag{Name: "tick", Usage: "print why each NPC acted at tick `N`", DefaultText: "none"},
			&cli.IntFlag{Name: "npc", Usage: "explain only the NPC at place `K`", DefaultText: "all in play"},
			&cli.StringFlag{Name: "gif", Usage: "write an animated GIF to `FILE`"},
			&cli.IntFlag{Name: "from", Usage: "start the GIF at tick `N`"},
			&cli.IntFlag{Name: "to", Usage: "end the GIF at tick `N`", DefaultText: "the last"},
			&cli.StringFlag{Name: "trace", Usage: "save the episode's trace to `FILE`"},
			&cli.Int64Flag{Name: "seed", Usage: "of a run: the episode with the seed `N`, from lives.csv or an error", DefaultText: "none"},
			&cli.IntFlag{Name: "episode", Usage: "of a folder: its fresh episode `N`"},
			&cli.StringFlag{Name: "archetype", Usage: "of a folder: a typical member of the archetype `ID`, from its report"},
			&cli.StringFlag{Name: "ending", Usage: "of a run: the first fresh episode, from that one on, with the ending `NAME`"},
			&cli.IntFlag{Name: "replicate", Usage: "of a run: look in replicate `N`", DefaultText: "0, or any for a seed"},
			&cli.IntFlag{Name: "generation", Usage: "of a run: look in generation `N`", DefaultText: "the last, or any for a seed"},
			&cli.IntFlag{Name: "opponent", Usage: "of a run: the `N`th of evaluate.players, counted from 1", DefaultText: "the player"},
			setFlag(), overwriteFlag(), allowCommandFlag(),
		},
		Action: showReplay,
	}
}

// allowCommandFlag is the user's consent, since a folder may come from anyone and its experiment may name any program.
func allowCommandFlag() cli.Flag {
	return &cli.BoolFlag{Name: "allow-command", Usage: "start the outside game that the folder's experiment names", DisableDefaultText: true}
}

// A replayFile is something that the command writes, under its key in the JSON.
type replayFile struct {
	key, path string
	save      func(t *replay.Trace, path string) error
}

func showReplay(c *cli.Context) error {
	for _, pair := range [][2]string{{"npc", "tick"}, {"from", "gif"}, {"to", "gif"}} {
		if c.IsSet(pair[0]) && !c.IsSet(pair[1]) {
			return usageError(c.Command, "--%s needs --%s", pair[0], pair[1])
		}
	}
	trace, stem, example, err := findReplay(c)
	if err != nil {
		return err
	}
	files, err := replayFiles(c, trace, stem, example.address())
	if err != nil {
		return err
	}
	document := map[string]any{
		"arena": trace.Arena, "about": trace.About, "seed": trace.Seed, "outcome": trace.Outcome,
		"last_tick": trace.LastTick, "seconds": trace.Seconds(trace.LastTick), "lives": trace.Lives(),
	}
	lines := []string{fmt.Sprintf("The %s arena, %s, seed %d: %s at tick %d.", trace.Arena, trace.About, trace.Seed, strings.ReplaceAll(trace.Outcome, "_", " "), trace.LastTick)}
	if example != nil {
		document["archetype"], document["npc"] = example.ID, example.Example.NPC
		lines = append(lines, fmt.Sprintf("Watch NPC %d from tick %d: %s.", example.Example.NPC, example.Example.Tick, example.Words))
	}
	if trace.Opponent != "" {
		document["opponent"] = trace.Opponent
	}
	if name := trace.Ending(); name != "" {
		document["ending"], lines = name, append(lines, "Its ending: "+name+".")
	}
	if trace.Failure != "" {
		document["failure"] = trace.Failure
		warn(c, "the replay ends where the episode failed: "+trace.Failure)
	}
	if c.IsSet("tick") {
		if document["explanations"], lines, err = explainTick(c, trace, example); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := file.save(trace, file.path); err != nil {
			return err
		}
		document[file.key], lines = file.path, append(lines, "Wrote "+file.path)
	}
	return answer(c, document, append(lines, afterReplay(c, trace, stem, example).next())...)
}

// afterReplay leads from watching an episode to asking why its NPCs acted, and back.
func afterReplay(c *cli.Context, trace *replay.Trace, stem string, example *shownArchetype) commandLine {
	same := onPaths(c, "replay", c.Args().First()).withTyped(c, "seed", "episode", "archetype", "ending", "replicate", "generation", "opponent", "set", "allow-command")
	switch {
	case c.IsSet("tick"):
		return same.with("--out", unusedPath(stem, ".html"))
	case example != nil:
		return same.with("--tick", fmt.Sprint(example.Example.Tick))
	}
	return same.with("--tick", fmt.Sprint(trace.LastTick/2))
}

// replayFiles checks every path before any is written.
func replayFiles(c *cli.Context, trace *replay.Trace, stem, fragment string) (files []replayFile, err error) {
	if c.IsSet("gif") {
		clip := replay.Clip{First: c.Int("from"), Last: trace.LastTick}
		if c.IsSet("to") {
			clip.Last = c.Int("to")
		}
		files = append(files, replayFile{"gif", c.String("gif"), func(t *replay.Trace, path string) error {
			return output.Write(path, func(w io.Writer) error { return t.WriteGIF(c.Context, w, clip) })
		}})
	}
	if c.IsSet("trace") {
		files = append(files, replayFile{"trace", c.String("trace"), (*replay.Trace).Save})
	}
	savePage := func(t *replay.Trace, path string) error { return saveReplayPage(t, path, fragment) }
	if c.IsSet("out") {
		files = append(files, replayFile{"page", c.String("out"), savePage})
	} else if len(files) == 0 && !c.IsSet("tick") {
		files = append(files, replayFile{"page", stem + ".html", savePage})
	}
	filesOf(c.App).add(c.Args().First())
	extensions := map[string]string{"gif": ".gif", "trace": ".json", "page": ".html"}
	for _, file := range files {
		if err := claimOutput(c, file.path, extensions[file.key], c.Bool("overwrite")); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func saveReplayPage(t *replay.Trace, path, fragment string) error {
	return output.Write(path, func(w io.Writer) error { return t.WritePage(w, fragment) })
}

func explainTick(c *cli.Context, trace *replay.Trace, example *shownArchetype) (explanations []replay.Explanation, lines []string, err error) {
	places, err := trace.Active(c.Int("tick"))
	if err != nil {
		return nil, nil, err
	}
	if c.IsSet("npc") {
		places = []int{c.Int("npc")}
	} else if example != nil {
		places = []int{example.Example.NPC}
	}
	if len(places) == 0 {
		return []replay.Explanation{}, []string{fmt.Sprintf("No NPC is in play at tick %d.", c.Int("tick"))}, nil
	}
	var texts []string
	for _, place := range places {
		explanation, err := trace.Explain(c.Int("tick"), place)
		if err != nil {
			return nil, nil, err
		}
		explanations, texts = append(explanations, explanation), append(texts, explanation.String())
	}
	return explanations, []string{strings.TrimSuffix(strings.Join(texts, "\n"), "\n")}, nil
}

package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/godot"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// exampleWinRate stands in a suggested command, for the user to change.
const exampleWinRate = "60%"

// baselineFile is where the manual keeps a baseline, in the experiment's folder.
const baselineFile = "baseline.json"

// A commandLine is the words that follow the program's name.
type commandLine []string

func (l commandLine) with(words ...string) commandLine { return slices.Concat(l, words) }

// withTyped adds those of the named flags that the user gave.
func (l commandLine) withTyped(c *cli.Context, names ...string) commandLine {
	for _, name := range names {
		if !c.IsSet(name) {
			continue
		}
		switch flagNamed(c.Command, name).(type) {
		case *cli.BoolFlag:
			if c.Bool(name) {
				l = l.with("--" + name)
			}
		case *cli.StringSliceFlag:
			for _, value := range c.StringSlice(name) {
				l = l.with("--"+name, value)
			}
		case *cli.IntSliceFlag:
			for _, value := range c.IntSlice(name) {
				l = l.with("--"+name, fmt.Sprint(value))
			}
		default:
			l = l.with("--"+name, fmt.Sprint(c.Value(name)))
		}
	}
	return l
}

// String quotes the line for a shell. Printing puts in the program's own name.
func (l commandLine) String() string {
	text := "genie"
	for _, word := range l {
		text += " " + output.ShellWord(word)
	}
	return text
}

// next is the line that ends a command's text.
func (l commandLine) next() string { return "Next: " + l.String() }

// pathWord keeps a path from being taken for a preset or a flag.
func pathWord(c *cli.Context, path string) string {
	if isPreset(c, path) || strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// experimentWord is the preset or path that the user named.
func experimentWord(c *cli.Context) string {
	if isPreset(c, c.Args().First()) {
		return c.Args().First()
	}
	return pathWord(c, c.Args().First())
}

// onPaths is a command whose arguments are files or folders.
func onPaths(c *cli.Context, command string, paths ...string) commandLine {
	line := commandLine{command}
	for _, path := range paths {
		line = line.with(pathWord(c, path))
	}
	return line
}

// onSameExperiment is a command on the experiment that the user named, with the same overrides.
func onSameExperiment(c *cli.Context, command string) commandLine {
	return commandLine{command, experimentWord(c)}.withTyped(c, "set")
}

// unusedPath numbers a name if need be, so that a suggested command neither replaces a file nor is refused for one.
func unusedPath(stem, extension string) string {
	path := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprint(stem, "-", n, extension)
	}
}

// replayLine shows an episode of a folder.
func replayLine(c *cli.Context, dir string) commandLine {
	if store.IsOfOutsideGame(dir) {
		return onPaths(c, "replay", dir).with("--allow-command")
	}
	return onPaths(c, "replay", dir)
}

// exportLine writes GDScript for a Godot project, and otherwise the JSON that any engine can read.
func exportLine(c *cli.Context, dir string) commandLine {
	if project := c.Args().First(); !isPreset(c, project) && godot.IsProject(project) {
		return onPaths(c, "export", dir).with("--to", "gdscript", "--out", unusedPath(filepath.Join(project, "npcs"), ""))
	}
	return onPaths(c, "export", dir).with("--to", "json", "--out", unusedPath("npcs", ""))
}

// baselineLine keeps a run or a play as a new baseline.
func baselineLine(c *cli.Context, dir string) commandLine {
	return onPaths(c, "compare", unusedPath("baseline", ".json"), dir).with("--accept")
}

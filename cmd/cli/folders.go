package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// writeOut is [writeTo] for --out, or else for a new folder under runs.
func writeOut(c *cli.Context, kind *store.Kind, name string, write func(dir string) error) error {
	if c.IsSet("out") {
		return writeTo(c, kind, c.String("out"), write)
	}
	return store.InNumbered(fileName(name), func(dir string) error { return writeTo(c, kind, dir, write) })
}

// writeTo claims a folder for as long as write runs. The work belongs inside write, so that none is lost to a refusal.
func writeTo(c *cli.Context, kind *store.Kind, dir string, write func(dir string) error) error {
	hadPartialWork := kind.HasPartialWork(dir)
	return kind.Write(dir, func(dir string) error {
		if hadPartialWork {
			warnOfEarlierWork(c, dir, "")
		}
		return write(dir)
	})
}

func warnOfEarlierWork(c *cli.Context, dir, advice string) {
	warn(c, fmt.Sprintf("an earlier %s did not finish here; what it wrote has been moved to %s%s", c.Command.Name, filepath.Join(dir, store.EarlierFolder), advice))
}

// fileName makes a user's name safe in a path.
func fileName(name string) string {
	return strings.Map(func(letter rune) rune {
		if unicode.IsLetter(letter) || unicode.IsDigit(letter) || letter == '-' {
			return unicode.ToLower(letter)
		}
		return '_'
	}, name)
}

func pageIn(dir string) string { return filepath.Join(dir, store.PageFile) }

func plotsIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // the run has just been read from it
	for _, entry := range entries {
		if slices.Contains([]string{".png", ".svg", ".pdf"}, filepath.Ext(entry.Name())) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// holdsOwnCast reports whether an argument is a folder whose rules or trees were searched against a cast, which then goes with them.
func holdsOwnCast(c *cli.Context, dir string) bool {
	kind := store.KindOf(dir)
	isSuggestion := kind == nil && store.KindOf(filepath.Join(dir, "..")) == store.Suggest
	return !isPreset(c, dir) && (kind == store.Balance || kind == store.Exploit || kind == store.Suggest || isSuggestion) && store.Holds(dir, store.PopulationFile)
}

// firstCast returns the folder of a ladder's first cast, or dir itself if it has no such folders.
func firstCast(dir string) string {
	rungs, _ := fs.Glob(os.DirFS(dir), "*/"+store.PopulationFile) // the pattern is sound
	if len(rungs) == 0 {
		return dir
	}
	return filepath.Join(dir, filepath.Dir(rungs[0]))
}

// refuseManyCasts says where the casts are, when a whole ladder or sweep is given for one.
func refuseManyCasts(dir string) error {
	if first := firstCast(dir); first != dir && store.Holds(dir, store.LadderFile) && !store.Holds(dir, store.PopulationFile) {
		return input.Errorf("%s is a ladder; name one of its casts, such as %s", dir, first)
	}
	if store.KindOf(dir) == store.Sweep {
		return input.Errorf("%s is a sweep; name one of its runs, such as %s", dir, filepath.Join(dir, "run-000"))
	}
	return nil
}

// refuseWithoutSummary says what to give instead of a folder that cannot be set against another.
func refuseWithoutSummary(c *cli.Context, dir string) error {
	switch store.KindOf(dir) {
	case store.Sweep:
		return usageError(c.Command, "%s is a sweep; compare one of its runs, such as %s", dir, filepath.Join(dir, "run-000"))
	case store.Adapt:
		return input.Errorf("%s is from genie adapt, which has no one cast to compare; its figures are in %s", dir, pageIn(dir))
	case store.Tune:
		return input.Errorf("%s is from genie tune, which writes no summary.json; play its cast, and compare that: genie play %s --population %s --out played",
			dir, output.ShellWord(dir), output.ShellWord(firstCast(dir)))
	case nil:
		if store.Holds(dir, store.ExperimentFile) && !store.Holds(dir, store.SummaryFile) {
			return input.Errorf("%s is an experiment, with no summary.json; play it, and compare that: genie play %s --out played", dir, output.ShellWord(dir))
		}
	}
	return nil
}

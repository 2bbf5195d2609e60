package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/adapt"
	"github.com/npc-emotion-lab/genie/internal/feature/sweep"
	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// outFolder returns --out, or else a new folder under runs.
func outFolder(c *cli.Context, name string) (string, error) {
	if c.IsSet("out") {
		return c.String("out"), refuseFilledOut(c)
	}
	return claimRunFolder(name)
}

func claimRunFolder(name string) (string, error) {
	return output.ClaimNumbered(os.Mkdir, fileName(name))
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

// refuseFilledOut fails before the work, so that none is lost.
func refuseFilledOut(c *cli.Context) error {
	if !c.IsSet("out") {
		return nil
	}
	if _, err := os.Stat(c.String("out")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return output.RefuseFilled(c.String("out"), "")
}

func holdsRun(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "run.json"))
	return err == nil
}

func pageIn(dir string) string { return filepath.Join(dir, page.File) }

func plotsIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // the run has just been read from it
	for _, entry := range entries {
		if slices.Contains([]string{".png", ".svg", ".pdf"}, filepath.Ext(entry.Name())) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// refuseLadder says where the casts are, when a whole ladder is given for one.
func refuseLadder(dir string) error {
	files := os.DirFS(dir)
	rungs, _ := fs.Glob(files, "*/population.json") // the pattern is sound
	_, ladderErr := fs.Stat(files, "ladder.json")
	if _, castErr := fs.Stat(files, "population.json"); ladderErr == nil && castErr != nil && len(rungs) > 0 {
		return input.Errorf("%s is a ladder; name one of its casts, such as %s", dir, filepath.Join(dir, filepath.Dir(rungs[0])))
	}
	return nil
}

// refuseWithoutSummary says what to give instead of a folder that cannot be set against another.
func refuseWithoutSummary(c *cli.Context, dir string) error {
	switch {
	case sweep.Holds(dir):
		return usageError(c.Command, "%s is a sweep; compare one of its runs, such as %s", dir, filepath.Join(dir, "run-000"))
	case adapt.Holds(dir):
		return input.Errorf("%s is from genie adapt, which has no one cast to compare; its figures are in %s", dir, pageIn(dir))
	case tune.Holds(dir):
		cast := dir
		if rungs, _ := fs.Glob(os.DirFS(dir), "*/population.json"); len(rungs) > 0 { // the pattern is sound
			cast = filepath.Join(dir, filepath.Dir(rungs[0]))
		}
		return input.Errorf("%s is from genie tune, which writes no summary.json; play its cast, and compare that: genie play %s --population %s --out played",
			dir, output.ShellWord(dir), output.ShellWord(cast))
	}
	return nil
}

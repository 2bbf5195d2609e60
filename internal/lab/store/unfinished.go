package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
)

const (
	// flagPrefix starts the name of a file that is there for as long as a kind's work is unfinished. It holds a search's request.
	flagPrefix = ".unfinished-"
	// EarlierFolder holds, in numbered folders, what unfinished attempts had written when they were tried again.
	EarlierFolder = ".earlier"
)

func (k *Kind) flagIn(dir string) string { return filepath.Join(dir, flagPrefix+k.Name) }

// IsUnfinished reports whether [Kind.Write] has begun in a folder and not succeeded.
func (k *Kind) IsUnfinished(dir string) bool { return Holds(dir, flagPrefix+k.Name) }

// HasPartialWork reports whether an unfinished attempt left files, which the next one sets aside.
func (k *Kind) HasPartialWork(dir string) bool { return k.IsUnfinished(dir) && len(k.written(dir)) > 0 }

// written lists what a folder holds of this kind's. Hidden and half-written files are not results.
func (k *Kind) written(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read fails when it is written
	for _, entry := range entries {
		name := entry.Name()
		isResult := !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, output.PartSuffix)
		if isResult && (k.Marker != "" || slices.Contains(k.Files, name) || name == k.journalName() || name == k.Folder && k.IsUnfinished(dir)) {
			names = append(names, name)
		}
	}
	return names
}

// begin flags a claimed folder as unfinished. It moves an earlier attempt's files
// and does not delete them, since the user may have edited or added some.
func (k *Kind) begin(dir string, request []byte) error {
	if names := k.written(dir); len(names) > 0 {
		aside := firstFree(filepath.Join(dir, EarlierFolder) + string(filepath.Separator))
		if err := os.MkdirAll(aside, 0o777); err != nil {
			return err
		}
		// With a copy of the flag, the earlier attempt can be resumed where it now is.
		flag, _ := os.ReadFile(k.flagIn(dir))
		if err := os.WriteFile(k.flagIn(aside), flag, 0o666); err != nil {
			return err
		}
		for _, name := range names {
			if err := os.Rename(filepath.Join(dir, name), filepath.Join(aside, name)); err != nil {
				return err
			}
		}
	}
	return output.WriteBytes(k.flagIn(dir), request)
}

// removeOtherFlags forgets the attempts that left nothing, once the folder is another kind's.
func (k *Kind) removeOtherFlags(dir string) {
	entries, _ := os.ReadDir(dir) // it has just been checked
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, flagPrefix) && name != flagPrefix+k.Name {
			removeLeftovers([]string{filepath.Join(dir, name)})
		}
	}
}

// SetAside renames a file to NAME.earlier-N, and returns that path.
func SetAside(path string) (string, error) {
	aside := firstFree(path + EarlierSuffix)
	return aside, os.Rename(path, aside)
}

// firstFree returns the first path, of a prefix and a number from 1, at which nothing is.
func firstFree(prefix string) string {
	for n := 1; ; n++ {
		if _, err := os.Lstat(fmt.Sprint(prefix, n)); err != nil {
			return fmt.Sprint(prefix, n)
		}
	}
}

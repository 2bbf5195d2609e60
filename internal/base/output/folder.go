package output

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// LockFile is the file by which a folder is locked.
const LockFile = ".lock"

// Lock makes a folder, and takes a lock on it that the system releases however the process ends.
func Lock(dir string) (io.Closer, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, LockFile))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, input.Errorf("another genie is writing to %s; wait for it, or choose another folder", dir)
	}
	return lock, nil
}

// Exists reports whether there is a file or a folder at the path, which may be given in parts.
func Exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

// RefuseFilled checks that a folder holds nothing but hidden files and the leftover of an earlier start.
func RefuseFilled(dir, leftover string) error {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read fails when it is written
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") && entry.Name() != leftover {
			return input.Errorf("%s already holds %s; a run needs a new or empty folder", dir, entry.Name())
		}
	}
	return RefuseExisting(dir)
}

// RunsFolder holds the results for which no folder was named.
const RunsFolder = "runs"

// ClaimNumbered makes the next folder runs/NAME-NNN, so that runs started together get one each.
func ClaimNumbered(mkdir func(string, os.FileMode) error, name string) (string, error) {
	if err := mkdir(RunsFolder, 0o777); err != nil && !os.IsExist(err) {
		return "", err
	}
	for n := 1; ; n++ {
		dir := filepath.Join(RunsFolder, fmt.Sprintf("%s-%03d", name, n))
		if err := mkdir(dir, 0o777); !os.IsExist(err) {
			return dir, err
		}
	}
}

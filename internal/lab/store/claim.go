package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// runsFolder holds the results for which no folder was named.
const runsFolder = "runs"

// Claim makes a folder ready for this kind of result, and locks it until the caller
// closes the lock or the process ends. To resume, the folder may already be of this kind.
func (k *Kind) Claim(dir string, resume bool) (io.Closer, error) {
	if err := k.check(dir, resume); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock, err := tryLock(filepath.Join(dir, lockFile), dir)
	if err != nil {
		return nil, err
	}
	// Another writer may have come and gone since the first check.
	if err := k.check(dir, resume); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	if k.Marker != "" {
		k.removeOtherFlags(dir)
	}
	return lock, nil
}

// Write claims a folder for as long as write runs. If write fails or the process
// is killed, the folder stays [Kind.IsUnfinished], and the same kind may try again.
// A command that fails before it writes a file leaves nothing behind.
func (k *Kind) Write(dir string, write func(dir string) error) error {
	return k.whileClaimed(dir, func() error {
		if err := k.begin(dir, nil); err != nil {
			return err
		}
		err := write(dir)
		if err == nil {
			removeLeftovers([]string{k.flagIn(dir)})
		}
		return err
	})
}

func (k *Kind) whileClaimed(dir string, work func() error) (err error) {
	made := missing(filepath.Join(dir, lockFile))
	if len(made) == 0 && k != Drawings { // a killed attempt left it, and not the run that is drawn
		made = []string{filepath.Join(dir, lockFile)}
	}
	lock, err := k.Claim(dir, false)
	if err != nil {
		return err
	}
	defer func() {
		if len(k.written(dir)) == 0 {
			removeLeftovers([]string{k.flagIn(dir)})
		}
		removeLeftovers(made) // while locked, so that nobody else holds the file that goes
		err = errors.Join(err, lock.Close())
	}()
	return work()
}

// WriteIfNamed is [Kind.Write], but where dir is empty it claims nothing and only calls write.
func (k *Kind) WriteIfNamed(dir string, write func(dir string) error) error {
	if dir == "" {
		return write(dir)
	}
	return k.Write(dir, write)
}

// WriteNumbered is [Kind.Write] into the next folder runs/NAME-NNN.
func (k *Kind) WriteNumbered(name string, write func(dir string) error) error {
	return InNumbered(name, func(dir string) error { return k.Write(dir, write) })
}

// InNumbered makes the next folder runs/NAME-NNN for some work, and removes it if that leaves it empty.
func InNumbered(name string, work func(dir string) error) error {
	defer removeLeftovers(missing(runsFolder))
	dir, err := MakeNumbered(os.Mkdir, name)
	if err != nil {
		return err
	}
	defer removeLeftovers([]string{dir})
	return work(dir)
}

// MakeNumbered makes the next folder runs/NAME-NNN. Making a folder is atomic, so
// commands that start together get one each.
func MakeNumbered(mkdir func(string, os.FileMode) error, name string) (string, error) {
	if err := mkdir(runsFolder, 0o777); err != nil && !os.IsExist(err) {
		return "", err
	}
	for n := 1; ; n++ {
		dir := filepath.Join(runsFolder, fmt.Sprintf("%s-%03d", name, n))
		if err := mkdir(dir, 0o777); !os.IsExist(err) {
			return dir, err
		}
	}
}

func (k *Kind) check(dir string, resume bool) error {
	if err := RefuseExisting(dir); err != nil {
		return err
	}
	if err := k.checkOwner(dir); err != nil || k.IsUnfinished(dir) {
		return err
	}
	if k.Marker == "" {
		return RefuseExisting(dir, k.Files...)
	}
	if k.Resumable && Holds(dir, k.Marker) {
		if resume {
			return nil
		}
		return input.Errorf("%s already holds a %s, which is never overwritten; choose another folder, or continue it with --resume", dir, k.Name)
	}
	if names := k.written(dir); len(names) > 0 {
		if Holds(dir, k.Marker) {
			names[0] = "an earlier " + k.Name
		}
		return input.Errorf("%s already holds %s; %s needs a new or empty folder", dir, names[0], k.Name)
	}
	return nil
}

// checkOwner keeps a writer from files that another command has yet to write, or to set aside.
func (k *Kind) checkOwner(dir string) error {
	for _, owner := range marked {
		switch {
		case owner == k:
		case owner.HasPartialWork(dir) && !Holds(dir, owner.Marker):
			return input.Errorf("%s holds the work of a genie %s that has not finished; finish that, or choose another folder", dir, owner.Name)
		case Holds(dir, owner.Marker) && slices.Contains(k.Files, PageFile):
			return input.Errorf("%s already holds %s, from genie %s; choose another folder", dir, owner.Marker, owner.Name)
		}
	}
	return nil
}

// RefuseExisting checks that dir can be a folder, and holds none of the names.
func RefuseExisting(dir string, names ...string) error {
	if dir == "" {
		return input.Errorf("the name of the folder is empty")
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return input.Errorf("%s is a file, not a folder", dir)
	}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return input.Errorf("%s already holds %s, which is never overwritten; choose another folder", dir, name)
		}
	}
	return nil
}

// missing lists a path and its parents, deepest first, for as long as they do not exist. A broken link exists.
func missing(path string) (paths []string) {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		paths = append(paths, path)
	}
	return paths
}

// removeLeftovers removes files and empty folders, and leaves any folder that holds something.
func removeLeftovers(paths []string) {
	for _, path := range paths {
		_ = os.Remove(path)
	}
}

package workbench

import (
	"bytes"
	"path/filepath"
	"slices"
	"sync"

	"github.com/npc-emotion-lab/genie/experiments"
)

// A loader keeps the last experiment, since preparing its levels takes longer than a replay.
type loader struct {
	folder
	mutex sync.Mutex
	last  *experiments.Experiment
	set   []string
	files map[string][]byte // all that it was made from
}

// load loads a project as the command line would if it were saved.
func (l *loader) load(p *project, set ...string) (*experiments.Experiment, error) {
	read := func(path string) ([]byte, error) {
		for _, file := range p.changed() {
			if filepath.Join(l.dir, file.path) == path {
				return []byte(file.text), nil
			}
		}
		return l.read(path)
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.last != nil && slices.Equal(set, l.set) && l.isCurrent(read) {
		return l.last, nil
	}
	files := map[string][]byte{}
	e, err := experiments.Load(filepath.Join(l.dir, experimentFile), experiments.LoadOptions{Set: set, ReadFile: func(path string) (_ []byte, err error) {
		files[path], err = read(path)
		return files[path], err
	}})
	if err == nil {
		l.last, l.set, l.files = e, set, files
	}
	return e, err
}

func (l *loader) isCurrent(read func(string) ([]byte, error)) bool {
	for path, then := range l.files {
		if now, err := read(path); err != nil || !bytes.Equal(now, then) {
			return false
		}
	}
	return true
}

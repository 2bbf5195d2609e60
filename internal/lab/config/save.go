package config

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Save writes the experiment into dir as a commented experiment.yaml that
// spells out every setting, with copies of its trees and levels beside it.
// It overwrites nothing.
func (e *Experiment) Save(dir string) error {
	for _, file := range e.files(dir) {
		if err := store.RefuseExisting(dir, file.name); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return e.WriteFiles(dir) // an outside game is found from the folder, which now exists
}

// files returns what Save writes, with the experiment last.
func (e *Experiment) files(dir string) []sourceFile {
	copies := copies{dir: dir}
	text := e.text(&copies)
	return append(copies.files, sourceFile{name: store.ExperimentFile, data: []byte(text)})
}

// WriteFiles is Save into a folder that exists, over any earlier copy.
func (e *Experiment) WriteFiles(dir string) error {
	for _, file := range e.files(dir) {
		if err := output.WriteBytes(filepath.Join(dir, file.name), file.data); err != nil {
			return err
		}
	}
	return nil
}

// WriteWithCast is [Experiment.WriteFiles], and also writes a cast unless that is nil.
func (e *Experiment) WriteWithCast(dir string, cast Cast) error {
	if err := e.WriteFiles(dir); err != nil || cast == nil {
		return err
	}
	return e.WriteCast(filepath.Join(dir, store.PopulationFile), cast)
}

// copies names the files that go beside a saved experiment.
type copies struct {
	dir   string
	files []sourceFile
}

// add returns the name of a file's copy: its own, unless another file has that.
func (c *copies) add(name string, data []byte) string {
	data = document.BlankModeline(data)
	base := baseName(name)
	extension := path.Ext(base)
	for n, candidate := 2, base; ; n++ {
		taken := slices.IndexFunc(c.files, func(f sourceFile) bool { return strings.EqualFold(f.name, candidate) })
		if taken >= 0 && bytes.Equal(c.files[taken].data, data) {
			return c.files[taken].name
		}
		if taken < 0 && !slices.Contains(store.Reserved, strings.ToLower(candidate)) {
			c.files = append(c.files, sourceFile{name: candidate, data: data})
			return candidate
		}
		candidate = strings.TrimSuffix(base, extension) + "-" + strconv.Itoa(n) + extension
	}
}

func baseName(name string) string { return path.Base(filepath.ToSlash(name)) }

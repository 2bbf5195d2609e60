package workbench

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// absent is the version of a file that does not exist.
const absent = "absent"

// A file is one that the workbench may write.
type file struct {
	path string
	// version is the hash of the text on disk, so a change of line endings alone is no conflict.
	version  string
	data     []byte // as it is on disk
	original string
	text     string
	hasBOM   bool
	hasCRLF  bool
	// presetUsers are the classes that get this tree from the preset. Once it is edited, they must name its copy.
	presetUsers []mindKey
}

func versionOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (f *file) isChanged() bool { return f.text != f.original }

// bytes keeps the file's own byte-order mark and line endings.
func (f *file) bytes() []byte {
	if f.version == absent && f.hasCRLF {
		return []byte(strings.ReplaceAll(f.text, "\n", "\r\n"))
	}
	return document.SavedLike(f.data, f.text)
}

func (f folder) open(name string) (*file, error) {
	data, err := f.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return &file{path: name, version: absent}, nil
	}
	if err != nil {
		return nil, input.Errorf("%v", err)
	}
	text, err := textIn(name, data)
	return &file{
		path: name, version: versionOf([]byte(text)), data: data, original: text, text: text,
		hasBOM: bytes.HasPrefix(data, []byte("\ufeff")), hasCRLF: bytes.Contains(data, []byte("\r")),
	}, err
}

// textIn reads a file's bytes as the loader will.
func textIn(name string, data []byte) (string, error) {
	if err := input.CheckSize(name, data, document.MaxYAMLBytes); err != nil {
		return "", err
	}
	return input.Text(name, data)
}

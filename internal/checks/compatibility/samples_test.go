package compatibility

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/experiments"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// The folders of samples. Other folders are named as paths from the first.
const (
	samples = "testdata/first-release"
	// firstCommands holds what the first release's commands printed, and the folders that the first lacks.
	firstCommands = "../first-release-commands/"
	second        = "../second-release/"
)

func sample(path string) string { return filepath.Join(samples, filepath.FromSlash(path)) }

// copyOf is for whatever writes to the folder that it opens.
func copyOf(t *testing.T, folder string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "copy")
	check(t, os.CopyFS(dir, os.DirFS(sample(folder))))
	return dir
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, path string, set ...string) *experiments.Experiment {
	t.Helper()
	e, err := experiments.Load(path, experiments.LoadOptions{Set: set, NoCommands: true})
	check(t, err)
	return e
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func expectText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.2000s", part, text)
		}
	}
}

func read(t *testing.T, path ...string) string { return string(testenv.Read(t, path...)) }

// expectKeys checks that a value, as JSON, still has every key of a sample. Decoding
// alone would overlook a renamed field, which users' scripts would not.
func expectKeys(t *testing.T, path string, value any) {
	t.Helper()
	now, err := json.Marshal(value)
	check(t, err)
	expectKeysOf(t, path, read(t, sample(path)), string(now))
}

func expectKeysOf(t *testing.T, name, stored, now string) {
	t.Helper()
	keys := keysIn(t, now)
	for key := range keysIn(t, stored) {
		if !keys[key] {
			t.Errorf("%s has lost the key %s", name, key)
		}
	}
}

func keysIn(t *testing.T, text string) map[string]bool {
	var root any
	check(t, json.Unmarshal([]byte(text), &root))
	keys := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				keys[path+"/"+key] = true
				walk(path+"/"+key, child)
			}
		case []any:
			for _, item := range value {
				walk(path, item)
			}
		}
	}
	walk("", root)
	return keys
}

// expectColumns checks that a table just written in dir has every column of a sample's.
func expectColumns(t *testing.T, path, dir string) {
	t.Helper()
	header := func(path string) []string {
		line, _, _ := strings.Cut(read(t, path), "\n")
		return strings.Split(strings.TrimSpace(line), ",")
	}
	columns := header(filepath.Join(dir, filepath.Base(path)))
	for _, column := range header(sample(path)) {
		if !slices.Contains(columns, column) {
			t.Errorf("%s has lost the column %s", path, column)
		}
	}
}

func TestTheSamplesAreAsTheyWereWritten(t *testing.T) {
	for dir, want := range map[string]string{samples: "a81867e005730bd2", sample(firstCommands): "431a353c15a6b4ae", sample(second): "626b855c82acf591"} {
		digest := sha256.New()
		check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				digest.Write([]byte(path + "\n" + read(t, dir, path)))
			}
			return err
		}))
		if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != want {
			t.Errorf("%s has changed (its digest is %s); restore it from git", dir, got)
		}
	}
}

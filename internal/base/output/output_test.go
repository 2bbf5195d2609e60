package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "f")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	broken := errors.New("broken")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 100_000))
		return broken
	})
	entries, _ := os.ReadDir(dir)
	if got := testenv.Read(t, path); !errors.Is(err, broken) || string(got) != "old" || len(entries) != 1 {
		t.Errorf("error %v, %d bytes, %d files", err, len(got), len(entries))
	}
}

func TestTextCellsAreNoFormulas(t *testing.T) {
	for text, want := range map[string]string{"=1+1": "'=1+1", "@x": "'@x", "'tis": "''tis", "orc": "orc", "": ""} {
		if got := TextCell(text); got != want || CellText(got) != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

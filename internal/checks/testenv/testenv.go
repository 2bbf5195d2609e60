// Package testenv finds what tests need from outside the project.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Data returns the path of a file in the folder of outside test data, or skips
// the test if there is no such folder.
func Data(t testing.TB, path string) string {
	t.Helper()
	root := os.Getenv("GENIE_TESTDATA")
	if root == "" {
		t.Skip("GENIE_TESTDATA does not name the folder of outside test data (see docs/contributing.md)")
	}
	return filepath.Join(root, filepath.FromSlash(path))
}

// Read returns a file's bytes, or fails the test.
func Read(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

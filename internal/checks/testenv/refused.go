package testenv

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// Refused reports whether there is an error, and fails the test unless that is
// bad input which names one of the files.
func Refused(t testing.TB, err error, files ...string) bool {
	t.Helper()
	if err == nil {
		return false
	}
	if !errors.Is(err, input.ErrBad) || !slices.ContainsFunc(files, func(file string) bool { return strings.Contains(err.Error(), file) }) {
		t.Fatalf("this is not bad input that names %s: %v", strings.Join(files, " or "), err)
	}
	return true
}

//go:build integration

package cli

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestComparisonPage(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/compare_page.txtar"},
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": compareJSON, "replace": replace},
	})
}

package cli

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

func TestCheckOnlyWarnsOfAnArenaThatFailsToPlay(t *testing.T) {
	broken := labtest.Gauge(func(*arenas.Episode, *arenas.Result) error { return errors.New("no floor") })
	var stdout, stderr bytes.Buffer
	code := run(t.Context(), newApp("genie", Options{Arenas: broken}, &stdout, &stderr), []string{"genie", "check", "gauge"})
	if code != 0 || !strings.Contains(stdout.String(), "Warnings: 1.") || !strings.Contains(stderr.String(), "no floor") {
		t.Errorf("exit code %d, with\n%s%s", code, &stdout, &stderr)
	}
}

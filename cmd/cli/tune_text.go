package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/feature/tune"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

func answerTuning(c *cli.Context, report *tune.Report, dir string) error {
	return answer(c, struct {
		Out  string `json:"out"`
		Page string `json:"report"`
		Met  bool   `json:"met"`
		*tune.Report
	}{dir, pageIn(dir), report.Met(), report}, describeTuning(report, dir)...)
}

func describeTuning(report *tune.Report, dir string) []string {
	var lines []string
	for _, cast := range report.Casts {
		lines = append(append(lines, cast.Headline()), indented(report.Story(&cast))...)
		if len(report.Casts) == 1 {
			lines = append(lines, describeArchetypes(cast.Archetypes)...)
		}
	}
	if report.GeneratedLevels {
		lines = append(lines, indented([]string{tune.LevelsCaveat})...)
	}
	if report.HasLadder() {
		lines = append(lines, "", tune.LadderCaption+":", aligned(report.LadderTable()), "")
	}
	first := tune.CastFile(dir, report.Casts[0].Target)
	if len(report.Casts) > 1 {
		return append(lines, fmt.Sprintf("Each cast is in a folder such as %s. The report is %s.", filepath.Dir(first), pageIn(dir)))
	}
	return append(lines, fmt.Sprintf("The cast is %s. The report is %s.", first, pageIn(dir)))
}

func describeArchetypes(archetypes []behaviour.Archetype) []string {
	lines := []string{"Archetypes, by how they differ from random genomes:"}
	for _, a := range archetypes {
		lines = append(lines, "  "+a.String())
	}
	return lines
}

// aligned lays rows out as an indented table.
func aligned(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		printf(table, "  %s\n", strings.Join(row, "\t"))
	}
	_ = table.Flush() // into memory
	return strings.TrimRight(text.String(), "\n")
}

package village

import (
	_ "embed" // for the family browser
	"fmt"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

var (
	//go:embed families.js
	familiesScript string
	//go:embed families.css
	familiesStyle string
)

// Outcome says in a sentence how the history ended.
func (v *Village) Outcome() string {
	years, founders := page.Count(v.LastYear-v.FirstYear, "year"), page.Count(v.Founders, "founder")
	if v.Ended == diedOut {
		return fmt.Sprintf("%s died out %s after its %s came.", v.Name, years, founders)
	}
	return fmt.Sprintf("%s went from %s to %d living in %s%s.", v.Name, founders, v.Living(), years, ifElse(v.Ended == ReachedSize, ", and stopped at the size asked for", ""))
}

// savePage takes the saved plot, and village.json packed with gzip.
func (v *Village) savePage(dir string, plot *figure.Figure, packed []byte) error {
	history := []*page.Block{page.Plot(plot, plotName)}
	if len(v.Calamities) > 0 {
		rows := [][]string{{"Year", "Calamity", "Kind", "Deaths"}}
		for _, c := range v.Calamities {
			rows = append(rows, []string{strconv.Itoa(c.Year), c.Name, c.Kind, strconv.Itoa(c.Deaths)})
		}
		history = append(history, page.Collapsible("Calamities", false, page.Table("Wars, diseases and disasters", rows)))
	}
	return page.Page{
		Title: v.Name, Subtitle: fmt.Sprintf("%s Seed %d.%s", v.Outcome(), v.Seed, ifElse(v.LivingOnly, " The dead are left out.", "")),
		Sections: []page.Section{
			{Title: "Families", Blocks: []*page.Block{page.ScriptArea("Browsing families needs JavaScript. " + store.VillagersFile + " lists the same people.")}},
			{Title: "History", Blocks: history},
		},
		Script: &page.Script{Code: familiesScript, Style: familiesStyle, Data: packed},
	}.Write(dir)
}

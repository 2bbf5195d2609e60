package replay

import (
	_ "embed" // for the style sheet
	"encoding/json"

	"github.com/npc-emotion-lab/genie/internal/render/page"
)

//go:embed assets/pair.css
var pairCSS string

// PairScript fills a page's [page.ScriptArea] with two viewers that share a clock, and open at a difference.
func PairScript(before, after *Trace, at *Difference) (*page.Script, error) {
	var views []json.RawMessage
	for _, t := range []*Trace{before, after} {
		view, err := t.View()
		if err != nil {
			return nil, err
		}
		views = append(views, view)
	}
	data, err := json.Marshal(map[string]any{"views": views, "tick": at.Tick, "npc": at.NPC})
	if err != nil {
		return nil, err
	}
	modules, err := importMap()
	return &page.Script{Code: `import "pair.js";`, Style: viewerCSS + pairCSS, Data: data, ImportMap: string(modules)}, err
}

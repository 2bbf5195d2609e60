// Package report presents suggestions as sentences and report.html. It plays
// nothing, and can draw a folder again from suggest.json alone.
package report

import (
	"fmt"
	"path"
	"path/filepath"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/feature/suggest"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// Save writes a whole folder. The marker, suggest.json, comes last, so that a folder which has it is complete.
func Save(r *suggest.Report, dir string) error {
	if err := r.SaveExperiments(dir); err != nil {
		return err
	}
	if err := Draw(r, dir); err != nil {
		return err
	}
	return output.WriteJSON(filepath.Join(dir, store.SuggestFile), r)
}

// Draw writes the page.
func Draw(r *suggest.Report, dir string) error {
	tone := page.Good
	if len(r.Suggestions) == 0 {
		tone = page.Unsure
	}
	p := page.Page{
		Title: "Suggestions: " + r.Arena, Subtitle: fmt.Sprintf("%s, with %s", page.Count(r.Episodes, "episode"), page.Genomes(r.HasCast)),
		Sections: []page.Section{{Blocks: []*page.Block{page.Verdict(Headline(r), tone), page.Note(Evidence(r))}}},
	}
	for _, n := range r.Suggestions {
		p.Sections = append(p.Sections, page.Section{Title: "Suggestion " + n.Folder, Blocks: []*page.Block{
			page.Sentences(append([]string{Effect(r, n)}, SideEffects(r, n)...)...),
			page.Sentences(n.Edits...),
			page.Diff(n.Patch()),
			page.Links("To accept it, run patch -p1 in your experiment's folder on", page.Link{Text: store.PatchFile, Path: path.Join(n.Folder, store.PatchFile)}),
		}})
	}
	p.Sections = append(p.Sections, page.RepeatSection(r.Arguments...))
	return p.Write(dir)
}

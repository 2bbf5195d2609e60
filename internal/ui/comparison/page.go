package comparison

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/feature/gate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/page"
	"github.com/npc-emotion-lab/genie/internal/ui/replay"
)

// A Report is all that the page shows.
type Report struct {
	Names   [2]string // of the baseline and the candidate
	Sides   [2]*Side  // nil where one could not be opened
	Result  *gate.Result
	Finding *Finding
}

// Write writes a page that needs no other file.
func (r Report) Write(path string) (err error) {
	p := page.Page{Title: "Before and after", Subtitle: fmt.Sprintf("%s → %s", r.Names[0], r.Names[1])}
	difference := []*page.Block{page.Sentences(append([]string{r.Finding.Heading()}, r.Finding.Details()...)...)}
	if f := r.Finding; f.First != nil {
		if p.Script, err = replay.PairScript(f.traces[0], f.traces[1], f.First.Difference); err != nil {
			return err
		}
		difference = append(difference, page.ScriptArea("The two replays need JavaScript."))
	}
	p.Sections = []page.Section{
		{Title: "Metrics", Blocks: r.verdict()},
		{Title: "Changed inputs", Blocks: r.inputs()},
		{Title: "Behaviour", Blocks: r.behaviour()},
		{Title: "First difference", Blocks: difference},
	}
	return p.WriteFile(path)
}

func (r Report) verdict() []*page.Block {
	tone, isSettled := map[gate.Verdict]page.Tone{gate.Pass: page.Good, gate.Regression: page.Bad}[r.Result.Verdict]
	if !isSettled {
		tone = page.Unsure
	}
	rows := [][]string{{"Metric", "Before", "After", "Verdict"}}
	var evidence []string
	for _, c := range r.Result.Checks {
		before, after := fmt.Sprintf("%.4g", c.Baseline), fmt.Sprintf("%.4g", c.Candidate)
		sentence := r.Result.Sentence(c)
		if !c.HasFigures() { // its sentence gives what there is
			before, after = "", ""
		}
		rows = append(rows, []string{strings.TrimSuffix(r.Result.Name(c)+", "+c.Subject, ", "), before, after, string(c.Verdict)})
		evidence = append(evidence, r.Result.Name(c)+": "+sentence+".")
	}
	return []*page.Block{
		page.Verdict("Verdict: "+r.Result.Conclusion()+".", tone), page.Note(r.Result.Context()),
		page.Table("The metrics that are held", rows), page.Collapsible("The evidence", !isSettled, page.Sentences(evidence...)),
	}
}

func (r Report) behaviour() (blocks []*page.Block) {
	rows := [][]string{{"Class", "Kind", "Name", "Before", "After"}}
	for _, change := range r.Result.Behaviour {
		before, after := change.Figures()
		rows = append(rows, []string{change.Class, string(change.Kind), change.Name, before, after})
	}
	if len(rows) > 1 {
		all := page.Table("An action or a branch is a share of its class's decisions, and an event a mean in a life", rows)
		blocks = append(blocks, page.Sentences(r.Result.BehaviourLines()...), page.Collapsible("Every change beyond noise", false, all))
	} else {
		blocks = append(blocks, page.Note("No change beyond noise was found."))
	}
	for _, note := range r.Result.BehaviourNotes {
		blocks = append(blocks, page.Note(note))
	}
	return blocks
}

// inputs shows a diff of each saved file: the experiment, its trees and its levels.
func (r Report) inputs() (blocks []*page.Block) {
	const maxLines, maxOpenLines = 400, 40
	before, after := r.Sides[0], r.Sides[1]
	if before == nil || after == nil {
		return nil
	}
	names := slices.Concat(before.experiment.FileNames(), after.experiment.FileNames(), []string{store.PinsFile})
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		lines := slices.Collect(strings.Lines(outline.Diff(name, before.text(name), after.text(name))))
		if len(lines) == 0 {
			continue
		}
		lines = lines[2:] // they repeat the name
		if len(lines) > maxLines {
			lines = append(lines[:maxLines], fmt.Sprintf("and %s more\n", page.Count(len(lines)-maxLines, "line")))
		}
		blocks = append(blocks, page.Collapsible(name, len(lines) <= maxOpenLines, page.Diff(strings.Join(lines, ""))))
	}
	if slices.Contains(r.Result.Changed, "cast") {
		blocks = append(blocks, page.Note("The genomes or their pins differ."))
	}
	return blocks
}

// text returns a saved file with plain line endings, or nothing if the side has no such text.
func (s *Side) text(name string) []byte {
	data, _ := input.ReadFile(filepath.Join(s.dir, name), document.MaxJSONBytes)
	text, _ := input.Text(name, data)
	return []byte(text)
}

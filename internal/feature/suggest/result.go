package suggest

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/lab/treesearch"
)

// Format is the version of suggest.json.
const Format = 1

// A Report is the content of suggest.json. Every interval is at 95%.
type Report struct {
	Format int    `json:"format"`
	Arena  string `json:"arena"`
	For    Aim    `json:"for"`
	Metric string `json:"metric"` // of every before and after
	// Exploit is set if the edits are to stop one. Each before and after is then its win rate.
	Exploit    *Exploit `json:"exploit,omitempty"`
	HasCast    bool     `json:"has_cast"` // or else the genomes were random
	MinVariety float64  `json:"min_variety"`
	Before     float64  `json:"before"`

	Episodes   int `json:"episodes"` // all that were played
	Tried      int `json:"candidates_tried"`
	TooUniform int `json:"candidates_too_uniform"` // among the best
	Checked    int `json:"candidates_checked"`     // on fresh episodes
	Measured   int `json:"measured_episodes"`      // behind each figure

	Suggestions []Suggestion `json:"suggestions"` // the best first
	// Arguments repeat the command from within its folder, on the experiment saved there.
	Arguments []string `json:"arguments"`

	experiment *config.Experiment // with no edit
	cast       config.Cast
}

// A Suggestion is a few edits that go together, with their effect.
type Suggestion struct {
	Folder         string     `json:"folder"` // an experiment with the edits, within the report's folder
	Edits          []string   `json:"edits"`
	Before         float64    `json:"before"`
	After          float64    `json:"after"`
	Interval       [2]float64 `json:"interval"` // of after
	Change         float64    `json:"change"`
	ChangeInterval [2]float64 `json:"change_interval"`
	VarietyBefore  float64    `json:"variety_before"`
	VarietyAfter   float64    `json:"variety_after"`
	*WinRates
	*Gains
	Trees []Tree `json:"trees"`

	experiment *config.Experiment
}

// WinRates are those of the usual player, in an arena that has one.
type WinRates struct {
	WinRateBefore float64 `json:"player_win_rate_before"`
	WinRateAfter  float64 `json:"player_win_rate_after"`
}

// Gains are an exploit's over the usual player.
type Gains struct {
	GainBefore float64 `json:"gain_before"`
	// GainAfter is an estimate for a cast that has been tuned back to the usual player's old win rate.
	GainAfter    float64    `json:"gain_after"`
	GainInterval [2]float64 `json:"gain_interval"`

	p float64 // of the test that they differ
}

// A Tree is a file that a suggestion edits, with its whole texts.
type Tree struct {
	Classes []string `json:"classes"`
	File    string   `json:"file"` // from the folder of the experiment
	Before  string   `json:"before"`
	After   string   `json:"after"`
}

// A Figure is a value with its interval.
type Figure struct {
	Value    float64
	Interval [2]float64
}

// Patch is a unified diff of all its trees.
func (n Suggestion) Patch() (patch string) {
	for _, tree := range n.Trees {
		patch += outline.Diff(tree.File, []byte(tree.Before), []byte(tree.After))
	}
	return patch
}

func (p *Plan) newReport() *Report {
	o := p.options
	r := &Report{
		Format: Format, Arena: p.experiment.Plan().Arena, For: o.For, Metric: o.For.metric(), Exploit: o.Exploit,
		HasCast: o.Cast != nil, MinVariety: o.MinVariety, Suggestions: []Suggestion{}, experiment: p.experiment, cast: o.Cast,
		Arguments: []string{"suggest", ".", "--for", string(o.For)},
	}
	if o.MinVariety != DefaultMinVariety {
		r.Arguments = append(r.Arguments, "--min-variety", document.FormatNumber(o.MinVariety))
	}
	if o.Budget > 0 {
		r.Arguments = append(r.Arguments, "--budget", strconv.Itoa(o.Budget))
	}
	return r
}

// addTrees puts a candidate's edits into the files as the user wrote them.
func (p *Plan) addTrees(n *Suggestion, c, start *treesearch.Candidate) (err error) {
	change := config.Change{Trees: map[string]string{}}
	var names []string // of the trees, for the sentences
	for i, file := range p.trees {
		first := p.experiment.Classes[file.Classes[0]].Name
		names = append(names, p.paths[first])
		if !c.Touches(i) {
			continue
		}
		after, err := outline.Patch(file.Name, file.Data, c.Outlines[i])
		if err != nil {
			return err
		}
		change.Trees[first] = string(after)
		// One copy may stand for several of the user's files, if those are the same.
		for _, class := range file.Classes {
			name := p.experiment.Classes[class].Name
			if j := slices.IndexFunc(n.Trees, func(t Tree) bool { return t.File == p.paths[name] }); j >= 0 {
				n.Trees[j].Classes = append(n.Trees[j].Classes, name)
			} else {
				n.Trees = append(n.Trees, Tree{Classes: []string{name}, File: p.paths[name], Before: string(file.Data), After: string(after)})
			}
		}
	}
	n.Edits = treesearch.Sentences(c, start, names)
	n.experiment, err = p.opponents[0].With(change)
	return err
}

// SaveExperiments writes the experiment as it was, and one for each suggestion, with its patch.
func (r *Report) SaveExperiments(dir string) error {
	for _, n := range r.Suggestions {
		folder := filepath.Join(dir, n.Folder)
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
		if err := n.experiment.WriteWithCast(folder, r.cast); err != nil {
			return err
		}
		if err := output.WriteBytes(filepath.Join(folder, store.PatchFile), []byte(n.Patch())); err != nil {
			return err
		}
	}
	return r.experiment.WriteWithCast(dir, r.cast)
}

// Read returns a folder's suggestions, but not its experiments: the report cannot be saved.
func Read(dir string) (*Report, error) {
	if store.KindOf(dir) != store.Suggest {
		return nil, input.Errorf("%s is not a folder that genie suggest wrote: it has no %s", dir, store.SuggestFile)
	}
	r := &Report{}
	if err := document.DecodeFile(filepath.Join(dir, store.SuggestFile), Format, r); err != nil {
		return nil, err
	}
	if _, err := ParseAim(string(r.For)); err != nil {
		return nil, input.Errorf("%s in %s is damaged; run genie suggest again", store.SuggestFile, dir)
	}
	return r, nil
}

package workbench

import (
	"cmp"
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/feature/suggest"
)

// A suggestionsView is a result of genie suggest, with what each suggestion would make of the draft.
type suggestionsView struct {
	For    suggest.Aim      `json:"for"`
	Metric string           `json:"metric"`
	List   []suggestionView `json:"list"`
}

type suggestionView struct {
	suggest.Suggestion
	Texts map[string]string `json:"texts"` // by path, of the trees that it would change
	// IsOutdated is set if a tree has changed since it was measured, though not where it is edited.
	IsOutdated bool   `json:"is_outdated"`
	IsApplied  bool   `json:"is_applied"`
	Refusal    string `json:"refusal"`
}

// readSuggestions refuses those that were made for another experiment.
func readSuggestions(dir string, p *project) (*suggest.Report, error) {
	report, err := suggest.Read(dir)
	if err != nil {
		return nil, err
	}
	// An outside game may not have given its name yet.
	if !p.lacksSpec() && report.Arena != p.arena.Spec.Name {
		return nil, input.Errorf("the suggestions in %s are for the arena %s, not %s", dir, report.Arena, p.arena.Spec.Name)
	}
	for _, suggestion := range report.Suggestions {
		for _, tree := range suggestion.Trees {
			if _, err := p.treesOf(tree.Classes); err != nil {
				return nil, input.Errorf("the suggestions in %s are for another experiment: %v", dir, err)
			}
			if _, _, err := outlinesOf(tree); err != nil {
				return nil, input.Errorf("the suggestions in %s hold a tree that cannot be read: %v", dir, err)
			}
		}
	}
	return report, nil
}

func outlinesOf(tree suggest.Tree) (before, after *outline.Outline, err error) {
	if before, err = outline.Read(tree.File, tree.Before); err != nil {
		return nil, nil, err
	}
	after, err = outline.Read(tree.File, tree.After)
	return before, after, err
}

// treesOf returns the files of some classes, each once.
func (p *project) treesOf(classes []string) (files []*file, _ error) {
	var names []string
	for _, c := range p.classes {
		names = append(names, c.Name)
	}
	for _, name := range classes {
		i := input.Index(names, name)
		if i < 0 {
			return nil, input.Errorf("%s", input.Unknown("class", name, names))
		}
		tree := p.tree(p.classes[i].Tree)
		if tree == nil || kindOfMind(tree) != "" {
			return nil, input.Errorf("the class %s has no tree", name)
		}
		if !slices.Contains(files, tree) {
			files = append(files, tree)
		}
	}
	return files, nil
}

func (s *Server) suggestionsFor(p *project) *suggestionsView {
	if s.suggestions == nil {
		return nil
	}
	shown := &suggestionsView{For: s.suggestions.For, Metric: s.suggestions.Metric, List: []suggestionView{}}
	if s.suggestions.Exploit != nil {
		shown.Metric = "exploit_win_rate"
	}
	changed := p.changedSince(s.suggestions)
	for _, suggestion := range s.suggestions.Suggestions {
		v := suggestionView{Suggestion: suggestion, Texts: map[string]string{}}
		if err := v.fitTo(p); err != nil {
			v.Refusal = s.forPage(err.Error())
			clear(v.Texts)
		}
		v.IsOutdated = v.IsOutdated || slices.ContainsFunc(changed, func(class string) bool {
			return !slices.ContainsFunc(v.Trees, func(tree suggest.Tree) bool { return slices.Contains(tree.Classes, class) })
		})
		v.IsApplied = v.Refusal == "" && len(v.Texts) == 0
		v.Trees = nil // the page has no use for them
		shown.List = append(shown.List, v)
	}
	return shown
}

// changedSince lists the classes whose trees are no longer those that were searched, as after
// one suggestion is accepted. A report holds only the trees that it edits.
func (p *project) changedSince(report *suggest.Report) (classes []string) {
	for _, suggestion := range report.Suggestions {
		for _, tree := range suggestion.Trees {
			files, _ := p.treesOf(tree.Classes) // the suggestion's refusal tells of any error
			before, _, _ := outlinesOf(tree)    // it was read at the start
			for _, f := range files {
				if mine, err := outline.Read(f.path, f.text); err != nil || !outline.Same(mine, before) {
					classes = append(classes, tree.Classes...)
				}
			}
		}
	}
	return classes
}

func (v *suggestionView) fitTo(p *project) error {
	for _, tree := range v.Trees {
		files, err := p.treesOf(tree.Classes)
		if err != nil {
			return err
		}
		for _, f := range files {
			if err := v.patch(f, tree); err != nil {
				return err
			}
		}
	}
	return nil
}

// patch merges trees, not lines, so that the file's comments and layout need not be those that were searched.
func (v *suggestionView) patch(f *file, tree suggest.Tree) error {
	text := cmp.Or(v.Texts[f.path], f.text)
	mine, err := outline.Read(f.path, text)
	if err != nil {
		return err
	}
	before, after, err := outlinesOf(tree)
	if err != nil || outline.Same(mine, after) {
		return err
	}
	merged, fits := outline.Merge(before, after, mine)
	if !fits {
		// As with a line patch, edits that can be taken out are there already.
		if _, isApplied := outline.Merge(after, before, mine); !isApplied {
			return input.Errorf("%s has changed where this suggestion edits it; undo that change, or run genie suggest again", f.path)
		}
		v.IsOutdated = true
		return nil
	}
	patched, err := outline.Patch(f.path, []byte(text), merged)
	v.Texts[f.path] = string(patched)
	v.IsOutdated = v.IsOutdated || !outline.Same(mine, before)
	return err
}

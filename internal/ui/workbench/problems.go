package workbench

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

type problem struct {
	File      string   `json:"file"`
	Line      int      `json:"line"`
	Text      string   `json:"text"`
	Path      []string `json:"path,omitempty"` // the keys that lead to what it concerns
	IsWarning bool     `json:"is_warning"`
}

// shapeProblems lists the errors in the minds that can be found without knowing any name.
func (s *Server) shapeProblems(p *project) []problem {
	problems := []problem{}
	for _, tree := range p.trees {
		_, err := document.Parse(tree.path, []byte(tree.text))
		if err == nil && kindOfMind(tree) == "" {
			_, err = outline.Read(tree.path, tree.text)
		}
		if err != nil {
			problems = append(problems, s.problemOf(p, err.Error(), false))
		}
	}
	return problems
}

var locatedMessage = regexp.MustCompile(`(?s)^(.+?):(\d+)(?::(\d+))?: (.*)$`)

// problemOf splits a message of the form "file:line:column: text", so that the page can link to its place.
func (s *Server) problemOf(p *project, message string, isWarning bool) problem {
	found := problem{Text: s.forPage(message), IsWarning: isWarning}
	if parts := locatedMessage.FindStringSubmatch(found.Text); parts != nil {
		found.File, found.Text = filepath.ToSlash(parts[1]), parts[4]
		found.Line, _ = strconv.Atoi(parts[2]) // they are digits
		column, _ := strconv.Atoi(parts[3])    // 0 if there is none
		found.Path = p.pathTo(input.Place{File: found.File, Line: found.Line, Column: column})
	}
	return found
}

// pathTo is nil for a place in a file that no form edits.
func (p *project) pathTo(at input.Place) []string {
	edited := p.tree(at.File)
	if at.File == store.ExperimentFile {
		edited = p.experiment
	}
	if edited == nil || len(p.arena.Spec.Jobs) == 0 {
		return nil
	}
	root, err := document.Parse(edited.path, []byte(edited.text))
	if err != nil {
		return nil
	}
	return pathTo(root, at)
}

// pathTo turns a line and column into a path of keys and list positions. It picks the
// innermost value on that line that starts at or before the column.
func pathTo(node *document.Node, at input.Place) []string {
	for i, child := range slices.Backward(node.Children) {
		step, start := child.Key, child.KeyPlace
		if node.Kind == document.List {
			step, start = strconv.Itoa(i), child.Place
		}
		if inner := pathTo(child, at); inner != nil || start.Line == at.Line && (at.Column == 0 || start.Column <= at.Column) {
			return append([]string{step}, inner...)
		}
	}
	return nil
}

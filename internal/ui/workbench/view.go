package workbench

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/outline"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/render/figure"
)

// A view is all that the page shows of a project.
type view struct {
	Name        string              `json:"name"`
	Spec        arenas.Spec         `json:"spec"`
	Classes     []class             `json:"classes"`
	Trees       map[string]treeView `json:"trees"`
	Scoring     scoringDraft        `json:"scoring"`
	Society     *societyView        `json:"society,omitempty"`
	Game        *gameState          `json:"game,omitempty"`
	Unsaved     []string            `json:"unsaved"`
	Files       map[string]fileView `json:"files"`
	Edited      []string            `json:"edited"` // the parts of the draft that differ from the disk
	Conflicts   []conflictView      `json:"conflicts"`
	Saved       []savedFile         `json:"saved,omitempty"` // only in the answer to a save
	Reports     []string            `json:"reports"`         // folders that hold one
	Problems    []problem           `json:"problems"`
	Casts       []string            `json:"casts"` // folders that hold a population
	Emotions    []emotion           `json:"emotions"`
	Skill       float64             `json:"skill"`
	HasControls bool                `json:"has_controls"`   // a person can play it
	Version     string              `json:"version"`        // of all that the experiment was loaded from
	Plan        *result.Plan        `json:"plan,omitempty"` // missing while the experiment does not load

	PlayerTree  string           `json:"player_tree,omitempty"` // its path
	Suggestions *suggestionsView `json:"suggestions,omitempty"`
}

type treeView struct {
	Version string           `json:"version"`
	Text    string           `json:"text"`
	Mind    string           `json:"mind,omitempty"`    // its kind, if it is not a tree
	Outline *outline.Outline `json:"outline,omitempty"` // unless the text cannot be drawn
	Form    *formValue       `json:"form,omitempty"`    // of a social mind, unless the text does not parse
}

// A fileView is a file's text with the draft and without it.
type fileView struct {
	Text    string `json:"text"`
	OnDisk  string `json:"on_disk"`
	HasBOM  bool   `json:"has_bom"`
	HasCRLF bool   `json:"has_crlf"`
}

type conflictView struct {
	Part    string `json:"part"`
	Text    string `json:"text"`
	IsStale bool   `json:"is_stale"`
}

type emotion struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
}

func (s *Server) view(p *project) view {
	v := view{
		Name: filepath.Base(s.dir), Classes: append([]class{}, p.classes...), Game: p.game, Trees: map[string]treeView{},
		Scoring: scoringDraft{p.experiment.version, p.scoring()}, Unsaved: []string{}, Problems: []problem{}, Emotions: p.emotions(),
		Casts: s.foldersWith(store.PopulationFile), Reports: s.foldersWith(store.PageFile), Society: s.society(p),
		Files: map[string]fileView{}, Edited: append([]string{}, p.edited...), Conflicts: []conflictView{},
		PlayerTree: p.playerTree, Suggestions: s.suggestionsFor(p),
	}
	v.Skill, _ = input.Decimal(cmp.Or(textOf(p.merged.Get("player").Get("skill")), output.Number(config.DefaultSkill))) // the loader validates it
	for _, tree := range p.trees {
		shown := treeView{Version: tree.version, Text: tree.text, Mind: kindOfMind(tree)}
		if drawn, err := outline.Read(tree.path, tree.text); err == nil && shown.Mind == "" {
			shown.Outline = drawn
		}
		if input.Fold(shown.Mind) == "social" {
			if root, err := document.Parse(tree.path, []byte(tree.text)); err == nil {
				shown.Form = new(formValueOf("", root))
			}
		}
		v.Trees[tree.path] = shown
	}
	for _, file := range p.changed() {
		v.Unsaved = append(v.Unsaved, file.path)
	}
	for _, file := range p.files() {
		v.Files[file.path] = fileView{file.text, file.original, file.hasBOM, file.hasCRLF}
	}
	for _, c := range p.conflicts {
		v.Conflicts = append(v.Conflicts, conflictView{c.part, s.forPage(c.err.Error()), c.isStale})
	}
	if p.lacksSpec() {
		v.Spec, v.Problems = p.arena.Spec, s.shapeProblems(p)
		return v
	}
	e, version, err := s.loader.load(p)
	v.Spec = s.loader.spec(p.arena)
	v.HasControls = v.Spec.Controls != nil
	if err != nil {
		v.Problems = append(v.Problems, s.problemOf(p, err.Error(), false))
		return v
	}
	for _, warning := range e.Warnings() {
		v.Problems = append(v.Problems, s.problemOf(p, warning, true))
	}
	v.Plan, v.Version = new(e.Plan()), version
	return v
}

// emotions lists the genes from the files' text, so that the sliders stay while the experiment does not load.
func (p *project) emotions() []emotion {
	var names []string
	listed := p.merged.Get("emotions")
	if listed == nil {
		names = arenas.Names(p.arena.Spec.Emotions)
	}
	for _, item := range listed.Items() {
		for name := range strings.SplitSeq(item.Text, ",") {
			names = append(names, input.SnakeCase(name))
		}
	}
	if input.Fold(textOf(p.merged.Get("moods").Get("reactivity"))) == "evolve" && !slices.Contains(names, "reactivity") {
		names = append(names, "reactivity")
	}
	emotions, colours := []emotion{}, figure.EmotionColours(names)
	for _, name := range names {
		emotions = append(emotions, emotion{name, figure.Hex(colours[name])})
	}
	return emotions
}

// forPage makes the paths in a message relative to the folder, and its commands those of this program.
func (s *Server) forPage(message string) string {
	return s.UnderOwnName(strings.ReplaceAll(message, s.dir+string(filepath.Separator), ""))
}

// foldersWith lists the folders that hold a file, down to the depth of runs/LADDER/RUNG.
func (s *Server) foldersWith(name string) []string {
	folders := []string{}
	for depth := range 4 {
		found, _ := fs.Glob(s.root.FS(), strings.Repeat("*/", depth)+name) // the pattern is sound
		for _, file := range found {
			folders = append(folders, path.Dir(file))
		}
	}
	return folders
}

package workbench

import (
	"path/filepath"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
	"github.com/npc-emotion-lab/genie/internal/ui/schema"
)

// storyKeys are all that a form may change in an experiment. None of them can name a file or a program.
var storyKeys = []string{"people", "endings"}

// A storyDraft is an experiment's people and endings.
type storyDraft struct {
	Base string    `json:"base"` // the version of the experiment that was edited
	Form formValue `json:"form"`
}

// A societyView is what the forms are made from.
type societyView struct {
	Story       storyDraft `json:"story"`
	Village     string     `json:"village,omitempty"`
	Villagers   *formValue `json:"villagers,omitempty"` // as people, to be read only
	StorySchema any        `json:"story_schema"`
	MindSchema  any        `json:"mind_schema"`
}

// setStory replaces the experiment's people and endings, and changes only the lines that differ.
func (p *project) setStory(form formValue) error {
	given := form.node()
	if err := given.Only(storyKeys...); err != nil {
		return err
	}
	if p.own.Get("village") != nil && given.Get("people") != nil && p.own.Get("people") == nil {
		return &conflictError{store.ExperimentFile, "takes its people from a village"}
	}
	want, err := document.Parse(store.ExperimentFile, []byte(p.experiment.text))
	if err != nil {
		return err
	}
	for _, key := range storyKeys {
		if section := given.Get(key); section != nil {
			want.Put(section)
		} else {
			want.Take(key)
		}
	}
	p.experiment.text, err = document.PatchWhole(store.ExperimentFile, p.experiment.text, want)
	return err
}

// society is nil for an arena without named people.
func (f folder) society(p *project) *societyView {
	if len(p.arena.Spec.Jobs) == 0 {
		return nil
	}
	game := schema.Game{Spec: p.arena.Spec}
	v := &societyView{
		Story: storyDraft{p.experiment.version, formValue{Pairs: []formValue{}}}, Village: textOf(p.own.Get("village")),
		StorySchema: game.Story(), MindSchema: game.Social(),
	}
	for _, key := range storyKeys {
		if section := p.own.Get(key); section != nil {
			v.Story.Form.Pairs = append(v.Story.Form.Pairs, formValueOf(section.Key, section))
		}
	}
	if v.Village != "" {
		v.Villagers = new(peopleValue(f.villagers(v.Village)))
	}
	return v
}

// villagers reads a village's people. It ignores errors, which the loader reports.
func (f folder) villagers(path string) []people.Person {
	data, err := f.read(filepath.Join(filepath.FromSlash(path), people.VillageFile))
	if err != nil {
		data, _ = f.read(filepath.FromSlash(path))
	}
	all, _ := people.FromVillage(path, data)
	return all
}

func peopleValue(all []people.Person) formValue {
	text := func(key, text string) formValue { return formValue{Key: key, Text: &text} }
	listed := formValue{Key: "people", Pairs: []formValue{}}
	for _, p := range all {
		traits := formValue{Key: "traits"}
		for _, trait := range p.Traits {
			traits.Pairs = append(traits.Pairs, text(trait.Text, strconv.FormatFloat(trait.Value, 'f', 2, 64)))
		}
		ties := formValue{Key: "ties"}
		for _, t := range p.Ties {
			roles := formValue{Key: "roles"}
			for _, role := range t.Roles {
				roles.Pairs = append(roles.Pairs, text(role.Text, document.FormatNumber(role.Strength)))
			}
			ties.Pairs = append(ties.Pairs, formValue{Key: all[t.To].Key, Pairs: []formValue{roles}})
		}
		groups := formValue{Key: "groups"}
		for _, group := range p.Groups {
			groups.Items = append(groups.Items, text("", group.Text))
		}
		listed.Pairs = append(listed.Pairs, formValue{Key: p.Key, Pairs: []formValue{text("name", p.Name), text("job", p.Job.Text), text("home", p.Home), traits, ties, groups}})
	}
	return listed
}

package config

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// latestFile, in a preset, holds the rules, minds and player's skill that have changed since the preset was released.
// Only the bare name of the preset takes it, and so new init folders do. An experiment file that lacks its keys plays as released.
const latestFile = "latest.yaml"

const (
	rulesPrefix = "rules."
	skillKey    = "player.skill"
)

// A presetChange is one key of latestFile. Its values are as [settingValues] gives them.
type presetChange struct{ key, released, latest string }

// applyLatest notes what has changed in the preset since its release. For a bare name it also makes
// those changes, unless the run being resumed began without them.
func (r *reader) applyLatest(preset *document.Node, overrides []document.Override) error {
	if !PresetHas(r.Arena.Preset, latestFile) {
		return nil
	}
	file, err := r.presetFile(latestFile)
	if err != nil {
		return err
	}
	latest, err := document.Parse(file.name, file.data)
	if err != nil {
		return err
	}
	r.presetChanges = r.listChanges(preset, latest)
	switch isBareName := r.userFile == ""; {
	case !isBareName:
	case r.loader.Resumes != "" && r.wasPlayedAsReleased(r.loader.Resumes, overrides):
		r.warn(input.Place{File: r.loader.Resumes}, "the run goes on with the preset %s as first released; a new run would play it as it is today", r.Arena.Spec.Name)
	default:
		r.tookLatest = true
		preset.Merge(latest)
	}
	return nil
}

func (r *reader) listChanges(preset, latest *document.Node) (changes []presetChange) {
	read := func(name string) []byte {
		file, _ := r.presetFile(name) // loading the class reports one that is missing
		return file.data
	}
	released, now := settingValues("", preset, read), settingValues("", latest, read)
	for _, rule := range r.Arena.Spec.Rules {
		if key := rulesPrefix + rule.Name; released[key] == "" {
			released[key] = number(rule.Default)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(now)) {
		if now[key] != released[key] {
			changes = append(changes, presetChange{key, released[key], now[key]})
		}
	}
	return changes
}

// settingValues flattens a document to dotted keys. A number has one spelling, and a class's
// tree or mind stands as the text of its file, under the key "mind".
func settingValues(prefix string, node *document.Node, read func(name string) []byte) map[string]string {
	values := map[string]string{}
	for _, child := range node.Children {
		maps.Copy(values, settingValues(strings.TrimPrefix(prefix+"."+input.Fold(child.Key), "."), child, read))
	}
	if node.Kind != document.Scalar {
		return values
	}
	if key := strings.TrimSuffix(prefix, ".tree"); strings.HasPrefix(key, "classes.") && (key != prefix || isMindKey(key)) {
		name := node.Text
		if namesPresetMind(node) {
			name += ".yaml"
		}
		values[strings.TrimSuffix(key, ".mind")+".mind"] = normalised(read(name))
	} else if value, isNumber := input.Decimal(node.Text); isNumber {
		values[prefix] = number(value)
	}
	return values
}

func isMindKey(key string) bool { return strings.HasSuffix(key, ".mind") }

// latestMind returns the file of one of the preset's minds, by name. A newer one is in the folder "latest".
func (r *reader) latestMind(name string) string {
	if newer := path.Join("latest", name); r.tookLatest && PresetHas(r.Arena.Preset, newer) {
		return newer
	}
	return name
}

// holds reports whether the experiment has the latest value of a key.
func (e *Experiment) holds(change presetChange) bool {
	name, isRule := strings.CutPrefix(change.key, rulesPrefix)
	switch value, isSet := e.Rules[name]; {
	case isRule:
		return isSet && number(value) == change.latest
	case change.key == skillKey:
		return number(e.Player.Skill) == change.latest
	}
	return slices.ContainsFunc(e.Classes, func(c *Class) bool { return normalised(c.mindFile.data) == change.latest })
}

// latestHeld lists the preset's changes that the experiment has, if that is most of them. Fewer are
// taken for the user's own edits. The values alone decide, so a saved copy gives the same answer.
func (e *Experiment) latestHeld() []presetChange {
	held := slices.DeleteFunc(slices.Clone(e.presetChanges), func(change presetChange) bool { return !e.holds(change) })
	if 2*len(held) <= len(e.presetChanges) {
		return nil
	}
	return held
}

// asReleased returns a copy, fit only for hashing, with those changes undone.
func (e *Experiment) asReleased(changes []presetChange) *Experiment {
	old := *e
	old.presetChanges, old.Rules, old.Classes = nil, maps.Clone(e.Rules), slices.Clone(e.Classes)
	for _, change := range changes {
		value, _ := input.Decimal(change.released)
		if name, isRule := strings.CutPrefix(change.key, rulesPrefix); isRule {
			old.Rules[name] = value
		} else if change.key == skillKey {
			old.Player.Skill = value
		}
		for i, class := range e.Classes {
			if isMindKey(change.key) && normalised(class.mindFile.data) == change.latest {
				copied := *class
				copied.mindFile.data = []byte(change.released)
				old.Classes[i] = &copied
			}
		}
	}
	return &old
}

// hashAsReleased adds, for each input that the preset's changes have moved, its hash without them.
func (e *Experiment) hashAsReleased(inputs map[string]string, kind *store.Kind) {
	held := e.latestHeld()
	if len(held) == 0 {
		return
	}
	for name, hash := range e.asReleased(held).hashInputs(kind) {
		if hash != inputs[name] {
			inputs[name+FirstRulesSuffix] = hash
		}
	}
}

// DescribedSpec is [Experiment.Spec] for people to read: a rule that the preset has changed says so.
func (e *Experiment) DescribedSpec() arenas.Spec {
	spec := e.Spec()
	spec.Rules = slices.Clone(spec.Rules)
	for i, rule := range spec.Rules {
		if change := findChange(e.presetChanges, rule); change != nil {
			spec.Rules[i].About += "; the preset's name and genie init set it to " + change.latest
		}
	}
	return spec
}

func findChange(changes []presetChange, rule arenas.Rule) *presetChange {
	if i := slices.IndexFunc(changes, func(change presetChange) bool { return change.key == rulesPrefix+rule.Name }); i >= 0 {
		return &changes[i]
	}
	return nil
}

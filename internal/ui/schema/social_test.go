package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
	"github.com/npc-emotion-lab/genie/internal/minds/social"
)

// fullSociety has every map of the mind's file, and of the people and endings.
const fullSociety = `{
	mind: {mind: social, own_role: r, tie_role: r, personality: {t: {of: {openness: 1}}}, emotions: {e: {}}, needs: {n: {}},
		actions: {a: {does: idle, sender: {e: 1}, expects: {hunger: 1}, values: {v: 1}}}, goals: {g: {wants: {e: true}}},
		roles: {r: {values: {v: 1}, becomes: {s: {after: a}}}, s: {}}, messages: {m: {after: a, sense: sight, radius: 1}}},
	story: {people: {p: {traits: {openness: 1}, ties: {q: {roles: {r: {strength: 1}}}}}, q: {}}, endings: {x: {from: p, when: {e: true}}}}}`

func readSociety(both *document.Node) error {
	spec := presets()["town"].Spec
	design, err := social.Read(both.Get("mind"), minds.Vocabulary{Genes: []string{"openness"}, Senses: spec.Senses, Actions: spec.Actions, Events: spec.Events, Places: spec.Places})
	if err != nil {
		return err
	}
	all, err := people.Read(both.Get("story").Get("people"))
	if err == nil {
		_, err = design.(*social.Design).NewCommunity(all, both.Get("story").Get("endings"))
	}
	return err
}

func TestTheSocialSchemasHaveTheReadersKeysChoicesAndRanges(t *testing.T) {
	t.Parallel()
	town, d, full := presets()["town"], driftCheck{T: t}, testenv.Must(document.Parse("", []byte(strings.Join(strings.Fields(fullSociety), " "))))
	if err := readSociety(full); err != nil {
		t.Fatal(err)
	}
	readerError := func(path ...string) string {
		changed := full.Clone()
		if err := changed.Apply(document.Override{Path: path, Value: &document.Node{Kind: document.Scalar, Key: path[len(path)-1], Text: nonsense}}); err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(readSociety(changed))
	}
	var walk func(s *Schema, node *document.Node, path ...string)
	walk = func(s *Schema, node *document.Node, path ...string) {
		name := strings.Join(path, ".")
		switch {
		case name == "mind.mind" || name == "mind.format" || name == "story.people.p.job" || name == "story.people.q.job": // the experiment's reader judges these
		case len(s.Enum) > 0:
			d.compareNames(name, s.Enum, readerError(path...))
		case s.Maximum != "" && len(s.Type) == 1:
			d.compareRange(name, s, readerError(path...))
		case node == nil:
		case s.Properties != nil:
			if name != "story" {
				d.compareNames(name, slices.Collect(maps.Keys(s.Properties)), readerError(slices.Concat(path, []string{nonsense})...))
			}
			for key, inner := range s.Properties {
				walk(inner, node.Get(key), slices.Concat(path, []string{key})...)
			}
		case s.AdditionalProperties != nil:
			for _, entry := range node.Children {
				walk(s.AdditionalProperties.(*Schema), entry, slices.Concat(path, []string{entry.Key})...)
			}
		}
	}
	walk(town.Social(), full.Get("mind"), "mind")
	walk(town.Story(), full.Get("story"), "story")
	if d.compared < 35 {
		t.Errorf("compared only %d places", d.compared)
	}
	goals := map[string]any{}
	for i := range maxEntries + 1 {
		goals[fmt.Sprint("g", i)] = nil
	}
	full.Get("mind").Merge(testenv.Must(document.ParseJSON("", testenv.Must(json.Marshal(map[string]any{"goals": goals})))))
	if err := readSociety(full); !strings.Contains(fmt.Sprint(err), fmt.Sprint("limit of ", maxEntries)) {
		t.Errorf("too many goals give %v", err)
	}
}

func TestSocialMindsArePointedAtASchemaThatTheyPass(t *testing.T) {
	t.Parallel()
	dir, e := t.TempDir(), labtest.Load(t, "town", "classes.villager.mind=social")
	if err := errors.Join(e.Save(dir), GameOf(e).Attach(filepath.Join(dir, "experiment.yaml"))); err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(testenv.Read(t, dir, "social.yaml"), []byte(SocialFile)) || !bytes.Contains(testenv.Read(t, dir, SocialFile), []byte("social mind")) {
		t.Error("social.yaml is not pointed at its schema")
	}
	v := compile(GameOf(e).Social())
	for _, path := range append(testenv.Must(filepath.Glob("../../../examples/*/social.yaml")), filepath.Join(dir, "social.yaml")) {
		text := string(testenv.Read(t, path))
		if err := v.check(text); err != nil || v.check(strings.Replace(text, "does: ", "does: x", 1)) == nil {
			t.Errorf("%s gives %v, or passes with a slip", path, err)
		}
	}
}

func TestTheSchemaAndTheReaderAgreeOnPeopleAndEndings(t *testing.T) {
	t.Parallel()
	inFile := func(use func(string) error) func(string) error {
		return func(keys string) error {
			return use("{arena: town, classes: {villager: {mind: social}}, " + keys + "}")
		}
	}
	agree(t, `
		+ people: {a: {job: guard, home: 1, groups: x, ties: {b: {roles: {friend: 0.5, enemy: {strength: -1, weight: 2}}}}}, b: null}
		+ people: {a: {}, b: {}}, endings: {x: {from: a, when: {joy: [0, 1]}}, z: [{from: a, to: b, when: {is.spouse: yes}}]}
		- people: {a: {job: jester}, b: {}}
		- people: {a: {ties: {b: {roles: {}}}}, b: {}}
		- people: {a: {ties: {b: {roles: {friend: 2}}}}, b: {}}
		- people: {a: {}, b: {}}, endings: {x: {when: {}}}
		- people: {a: {}, b: {}}, endings: {x: []}
		- people: {a: {}, b: {}}, endings: {x: {from: a, when: {joy: 1}}}
		- village: [a]`, inFile(readWhole), inFile(presets()["town"].experiment().check))
	agree(t, "- {arena: fps, people: {a: {}}}\n- {arena: fps, village: a}", readWhole, presets()["fps"].experiment().check)
}

package schema

import (
	"bytes"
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
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
	"github.com/npc-emotion-lab/genie/internal/minds/planning"
)

func TestMindsAndFeelingsArePointedAtSchemasThatTheyPass(t *testing.T) {
	t.Parallel()
	dir, e := t.TempDir(), labtest.Load(t, "town", "classes.villager.mind=planning", "classes.other={like: villager, mind: utility}")
	g := GameOf(e)
	if err := errors.Join(e.Save(dir), g.Attach(filepath.Join(dir, "experiment.yaml"))); err != nil {
		t.Fatal(err)
	}
	for kind, s := range map[string]*Schema{"feelings": g.Feelings(), "planning": g.Planning(), "utility": g.Utility()} {
		text, v := testenv.Read(t, dir, kind+".yaml"), compile(s)
		if !bytes.Contains(text, []byte(kind+".schema.json")) || !bytes.Contains(testenv.Read(t, dir, kind+".schema.json"), []byte(s.Title)) {
			t.Errorf("%s.yaml is not pointed at its schema", kind)
		}
		typo := strings.NewReplacer("insult:", "insutl:", "place: well", "place: wlel").Replace(string(text))
		if err := v.check(string(text)); err != nil || v.check(typo) == nil {
			t.Errorf("%s.yaml gives %v, and with a slip %v", kind, err, v.check(typo))
		}
	}
}

func TestTheSchemasOfFeelingsAndPlansHaveTheReadersKeys(t *testing.T) {
	d, plans := driftCheck{T: t}, general.Planning()
	words := minds.Vocabulary{Genes: feelings.Factors[:], Actions: presets()["town"].Spec.Actions}
	parse := func(text string) *document.Node {
		return testenv.Must(document.Parse("", fmt.Appendf(nil, text, nonsense)))
	}
	for text, s := range map[string]*Schema{
		"%s: 1":                    plans,
		"actions: {idle: {%s: 1}}": plans.Properties["actions"].AdditionalProperties.(*Schema),
		"{deeds: a, actions: {idle: {gives: a}}, goals: {g: {%s: 1}}}": plans.Properties["goals"].AdditionalProperties.(*Schema),
	} {
		_, err := planning.Read(parse(text), words)
		d.compareNames(text, slices.Collect(maps.Keys(s.Properties)), fmt.Sprint(err))
	}
	_, err := feelings.Read(parse("%s: 1"), words, nil)
	d.compareNames("feelings", slices.Collect(maps.Keys(general.Feelings().Properties)), fmt.Sprint(err))
}

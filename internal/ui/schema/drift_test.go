package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
)

// The reader's errors say what it would have taken. These tests walk a schema, give
// the reader nonsense at each place, and compare its answer with the schema.

const nonsense = "qqqqqqqqqq"

var (
	offeredNames = regexp.MustCompile(`unknown \w+ "` + nonsense + `"; choose from ([^(]*[^( ])`)
	offeredRange = regexp.MustCompile(`must be a (whole )?number from (\S+) to (\S+),`)
)

// A location is a position in an experiment: it returns the experiment that has a value there.
type location func(value any) any

// under returns the location of a key, among the other keys that its map needs.
func (at location) under(key string, siblings map[string]any) location {
	return func(value any) any {
		entries := map[string]any{}
		maps.Copy(entries, siblings)
		entries[key] = value
		return at(entries)
	}
}

func (at location) readerError(value any) string {
	_, err := load(string(testenv.Must(json.Marshal(at(value)))))
	return fmt.Sprint(err)
}

// needed gives a value to each key that some map cannot do without.
var needed = map[string]any{"file": "harbour.level", "points": 1, "like": "soldier", "command": "game"}

type driftCheck struct {
	*testing.T
	root     *Schema
	compared int
}

func (d *driftCheck) walk(path string, s *Schema, at location) {
	if name, isDefined := strings.CutPrefix(s.Ref, "#/definitions/"); isDefined {
		s = d.root.Definitions[name]
	}
	if len(s.Enum) > 0 {
		d.compareNames(path, s.Enum, at.readerError(nonsense))
	}
	if s.Maximum != "" && len(s.Type) == 1 {
		d.compareRange(path, s, at.readerError(nonsense))
	}
	if s.Items != nil && len(s.Items.Enum) > 0 {
		d.compareNames(path, s.Items.Enum, at.readerError([]any{nonsense}))
	}
	siblings := map[string]any{}
	for _, key := range s.Required {
		siblings[key] = needed[key]
	}
	if s.AdditionalProperties == false && !strings.HasSuffix(path, ".rules") { // for rules, the reader offers only the nearest
		d.compareNames(path, slices.Collect(maps.Keys(s.Properties)), at.under(nonsense, siblings).readerError(1))
	}
	for key, inner := range s.Properties {
		d.walk(path+"."+key, inner, at.under(key, siblings))
	}
}

func (d *driftCheck) compareNames(path string, names []string, readerError string) {
	d.compared++
	offered := offeredNames.FindStringSubmatch(readerError)
	if offered == nil {
		if !strings.Contains(readerError, nonsense+`"; the nearest is`) { // too many to list; the walk still tries each
			d.Errorf("%s: the schema takes only %v, but the reader says: %s", path, names, readerError)
		}
		return
	}
	taken := strings.Split(offered[1], ", ")
	if strings.HasPrefix(path, ".classes.") && strings.Count(path, ".") == 2 && !slices.Contains(names, "like") {
		names = append(names, "like") // which the reader knows, and refuses, in the arena's own classes
	}
	if !slices.Equal(slices.Sorted(slices.Values(taken)), slices.Sorted(slices.Values(names))) {
		d.Errorf("%s: the schema takes %v, and the reader %v", path, names, taken)
	}
}

func (d *driftCheck) compareRange(path string, s *Schema, readerError string) {
	d.compared++
	want := []string{map[bool]string{true: "whole "}[s.Type[0] == "integer"], s.Minimum.String(), s.Maximum.String()}
	if offered := offeredRange.FindStringSubmatch(readerError); offered == nil || !slices.Equal(offered[1:], want) {
		d.Errorf("%s: the schema takes %q, but the reader says: %s", path, want, readerError)
	}
}

func TestTheSchemaHasTheReadersKeysChoicesAndRanges(t *testing.T) {
	t.Parallel()
	file := presets()["fps"].Experiment()
	// The largest population gives elites and islands their widest range.
	base := map[string]any{"arena": "fps", "population": config.MaxPopulation}
	top := location(func(value any) any { return value })
	d := driftCheck{T: t, root: file}
	d.compareNames("the top", slices.Collect(maps.Keys(file.Properties)), top.under(nonsense, base).readerError(1))
	for key, s := range file.Properties {
		if !slices.Contains([]string{"arena", "format", "sweep"}, key) { // whose errors list nothing: see the cases in agreement_test.go
			d.walk("."+key, s, top.under(key, base))
		}
	}
	d.walk(".classes.brute", file.Properties["classes"].AdditionalProperties.(*Schema), top.under("classes", base).under("brute", nil))
	d.walk(".arena", general.Experiment().Properties["arena"], top.under("arena", nil))
	if d.compared < 150 {
		t.Errorf("compared only %d places", d.compared)
	}
}

func TestEachClassMayChangeTheRulesThatTheReaderLetsIt(t *testing.T) {
	t.Parallel()
	rpg, taken := presets()["rpg"], 0
	for _, rule := range rpg.Spec.Rules {
		owner, short, _ := strings.Cut(rule.Name, ".")
		if owner == "minion" || owner == "healer" || owner == "styles" {
			continue // more of the same
		}
		for _, name := range []string{rule.Name, short} {
			// The reader looks at the value only of a rule that the class may change.
			const text = "{arena: rpg, classes: {melee: {rules: {%q: %v}}}}"
			_, err := load(fmt.Sprintf(text, name, nonsense))
			mayChange := offeredRange.MatchString(fmt.Sprint(err))
			if refusal := rpg.experiment().check(fmt.Sprintf(text, name, rule.Default)); (refusal == nil) != mayChange {
				t.Errorf("%s: the schema says %v, and the reader %v", name, refusal, err)
			}
			if mayChange {
				taken++
			}
		}
	}
	if taken < 30 {
		t.Errorf("the class may change only %d rules", taken)
	}
}

func TestTheSchemaHasTheReadersLimitsOnLength(t *testing.T) {
	t.Parallel()
	fps := presets()["fps"]
	file, tree := fps.Experiment().Properties, fps.Tree()
	series := func(n int, item string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(item, "#", strconv.Itoa(i))
		}
		return strings.Join(items, ", ")
	}
	readExperiment := func(text string) error {
		_, err := load("arena: fps\n" + text)
		return err
	}
	readTree := func(text string) error {
		_, err := dtree.Parse("tree.yaml", []byte(text), dtree.Vocabulary{Actions: []string{"idle"}})
		return err
	}
	for _, c := range []struct {
		limit      int
		read       func(string) error
		text, item string
	}{
		{file["evaluate"].Properties["players"].MaxItems, readExperiment, "evaluate: {players: [%s]}", "{}"},
		{file["map"].MaxItems, readExperiment, "map: [%s]", "harbour.level"},
		{file["emotions"].MaxItems, readExperiment, "emotions: [%s]", "e#"},
		{file["classes"].MaxProperties, readExperiment, "classes: {%s}", "c#: {like: soldier}"},
		{file["classes"].PropertyNames.MaxLength, readExperiment, "classes: {%s: {like: soldier}}", ""},
		{tree.Properties["subtrees"].MaxProperties, readTree, "{first: [idle], subtrees: {%s}}", "s#: idle"},
		{tree.Definitions["condition"].MaxLength, readTree, "{if: %s, then: idle, else: idle}", ""},
	} {
		tooLong := series(c.limit+1, c.item)
		if c.item == "" {
			tooLong = strings.Repeat("x", c.limit+1)
		}
		if err := c.read(fmt.Sprintf(c.text, tooLong)); !regexp.MustCompile(fmt.Sprintf(`(limit of|1 to) %d\b`, c.limit)).MatchString(fmt.Sprint(err)) {
			t.Errorf("%s: the schema's limit is %d, but the reader says: %v", c.text, c.limit, err)
		}
	}
}

func TestTheTreeSchemaHasTheReadersKeys(t *testing.T) {
	file, d := general.Tree(), driftCheck{T: t}
	for text, s := range map[string]*Schema{"%s": file, "{if: chance(1), then: %s, else: idle}": file.Definitions["node"], "[%s]": file.Definitions["item"]} {
		_, err := dtree.Parse("tree.yaml", fmt.Appendf(nil, text, "{"+nonsense+": 1}"), dtree.Vocabulary{Actions: []string{"idle"}})
		d.compareNames(text, slices.Collect(maps.Keys(s.Properties)), fmt.Sprint(err))
	}
}

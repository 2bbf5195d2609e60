package outline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// An edit changes the node at a place.
type edit func(place **Node)

func retext(text string) edit { return func(place **Node) { (*place).Text = text } }
func addRule(place **Node)    { *place = &Node{Text: "new > 1", Then: &Node{Text: "act"}, Else: *place} }
func removeRule(place **Node) { *place = (*place).Else }

func moveDown(rules int) edit {
	return func(place **Node) {
		moved := *place
		*place = moved.Else
		for i := 0; i < rules && (*place).IsCondition(); i++ {
			place = &(*place).Else
		}
		moved.Else, *place = *place, moved
	}
}

func TestPatchChangesOnlyWhatWasEdited(t *testing.T) {
	const list = "# top\nfirst:\n# about a\n-   If: 'a'  # why\n    Then: x # last\n\n-   If: 'b'\n    Then: y\n\n-   Else: z\n"
	const nested = "format: 1\n# about a\nif: a\nthen: x # one\nelse:\n    # about b\n    if: b\n    then: y\n    else: z # two\n"
	const flow = "- { if: a, then: x } # one\n- { if: b, then: y }\n- z\n"
	const object = "{\n\t\"if\": \"a\",\n\t\"then\": \"x\",\n\t\"else\": \"y\"\n}"
	for _, c := range []struct {
		text, node string
		edit       edit
		want       string
	}{
		{list, "a", retext("it's"), strings.Replace(list, "'a'", "'it''s'", 1)},
		{list, "b", addRule, strings.Replace(list, "-   If: 'b'", "-   If: 'new > 1'\n    Then: act\n\n-   If: 'b'", 1)},
		{list, "x", addRule, strings.Replace(list, "Then: x", "Then:\n      If: 'new > 1'\n      Then: act\n      Else: x", 1)},
		{list, "a", removeRule, "# top\nfirst:\n# about a\n# why\n# last\n-   If: 'b'\n    Then: y\n\n-   Else: z\n"},
		{list, "a", moveDown(1), "# top\nfirst:\n-   If: 'b'\n    Then: y\n\n# about a\n-   If: 'a'  # why\n    Then: x # last\n\n-   Else: z\n"},
		{nested, "a", moveDown(1), "format: 1\n# about b\nif: b\nthen: y\nelse:\n    # about a\n    if: a\n    then: x # one\n    else: z # two\n"},
		{nested, "b", removeRule, "format: 1\n# about a\nif: a\nthen: x # one\n# about b\nelse: z # two\n"},
		{nested, "b", addRule, "format: 1\n# about a\nif: a\nthen: x # one\nelse:\n    if: new > 1\n    then: act\n    else:\n        # about b\n        if: b\n        then: y\n        else: z # two\n"},
		{"format: 1\nif: a\nthen: x\nelse: y\n", "a", removeRule, "format: 1\nfirst: [y]\n"},
		{"else: z\nif: a\nsubtrees:\n    s:  y # own\nthen: s\n", "a", addRule, "if: new > 1\nthen: act\nelse:\n  if: a\n  then: s\n  else: z\nsubtrees:\n    s:  y # own\n"},
		{flow, "z", addRule, strings.Replace(flow, "- z", "- { if: new > 1, then: act }\n- z", 1)},
		{flow, "a", moveDown(1), "- { if: b, then: y }\n- { if: a, then: x } # one\n- z\n"},
		{"[{if: 敵, then: x}, y]", "x", retext("a, b"), `[{if: 敵, then: "a, b"}, y]`},
		{object, "x", addRule, strings.Replace(object, `"x"`, "{\n\t\t\"if\": \"new > 1\",\n\t\t\"then\": \"act\",\n\t\t\"else\": \"x\"\n\t}", 1)},
		{object, "a", addRule, "{\n\t\"if\": \"new > 1\",\n\t\"then\": \"act\",\n\t\"else\": {\n\t\t\"if\": \"a\",\n\t\t\"then\": \"x\",\n\t\t\"else\": \"y\"\n\t}\n}"},
		{"\ufeff- if: a\r\n  then: x\n- y", "y", addRule, "\ufeff- if: a\r\n  then: x\n- if: new > 1\r\n  then: act\r\n- y"},
		{"\xff\xfex\x00\r\x00\n\x00", "x", retext("y"), "\xff\xfey\x00\r\x00\n\x00"},
		{"if: >- # long\n  a and\n  b\nthen: x\nelse: y\n", "a and b", retext("c"), "# long\nif: c\nthen: x\nelse: y\n"},
		{"if: a\nthen: &same x\nelse: *same\n", "x", retext("y"), "if: a\nthen: &same y\nelse: \"x\"\n"},
		{"if:  a\nthen:\n  else: z # odd\n  if: b\n  then: y\nelse:  w\n", "b", removeRule, "if:  a\n# odd\nthen: z\nelse:  w\n"},
	} {
		o, done := read(t, "t.yaml", c.text), false
		o.Walk(func(place **Node) {
			if !done && (*place).Text == c.node {
				done = true
				c.edit(place)
			}
		})
		if got, err := Patch("t.yaml", []byte(c.text), o); err != nil || string(got) != c.want {
			t.Errorf("%s\nbecame\n%s\nnot\n%s\n%v", c.text, got, c.want, err)
		}
	}
}

func presetTrees(t *testing.T) (texts []string) {
	t.Helper()
	paths, _ := filepath.Glob("../../../arenas/*/preset/*.yaml")
	for _, path := range paths {
		if !slices.Contains([]string{"experiment.yaml", "feelings.yaml", "latest.yaml", "planning.yaml", "social.yaml", "utility.yaml"}, filepath.Base(path)) {
			texts = append(texts, string(testenv.Read(t, path)))
		}
	}
	if len(texts) < 10 {
		t.Fatal("the presets' trees were not found")
	}
	return texts
}

// restyle writes a tree as another person might have.
func restyle(t *testing.T, rng *random.Stream, text string) (name, restyled string) {
	t.Helper()
	replace := func(chance float64, pattern, with string) {
		if rng.Chance(chance) {
			text = regexp.MustCompile("(?m)"+pattern).ReplaceAllString(text, with)
		}
	}
	o := read(t, "t.yaml", text)
	if rng.Chance(0.3) {
		o.Walk(func(place **Node) { (*place).Listed = false })
		text = o.Text("t.yaml")
	}
	if rng.Chance(0.25) {
		file, _ := document.Parse("t.yaml", []byte(text))
		var indented bytes.Buffer
		_ = json.Indent(&indented, []byte(file.JSON()), "", random.Pick(rng, []string{"  ", "\t"}))
		return "t.json", random.Pick(rng, []string{indented.String(), indented.String(), file.JSON()})
	}
	replace(0.3, `if: ([^#"\n]*[^#"\s])$`, "if: '$1'")
	replace(0.3, `- (if: [^#,\n]*)\n +(then: \w+)$`, "- {$1, $2}")
	replace(0.3, `^( *)- `, "\n$1- ")
	if rng.Chance(0.3) {
		text = regexp.MustCompile(`(?m)^ *(- )?`).ReplaceAllStringFunc(text, func(lead string) string {
			return strings.Replace(strings.ReplaceAll(lead, "  ", "    "), "- ", "-   ", 1)
		})
	}
	replace(0.2, `\bthen:`, "Then:")
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.Contains(line, ":") && !strings.Contains(line, "#") && rng.Chance(0.3) {
			indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
			lines[i] = random.Pick(rng, []string{fmt.Sprintf("%s  # note %d", line, i), fmt.Sprintf("%s# note %d\n%s", indent, i, line)})
		}
	}
	text = strings.Join(lines, "\n")
	replace(0.2, `\n\z`, "")
	replace(0.2, `\n`, "\r\n")
	replace(0.2, `\A`, "\ufeff")
	return "t.yaml", text
}

func editAtRandom(rng *random.Stream, o *Outline) {
	var places []**Node
	o.Walk(func(place **Node) { places = append(places, place) })
	place, edits := random.Pick(rng, places), []edit{retext("changed"), addRule}
	if (*place).IsCondition() {
		edits = append(edits, removeRule, moveDown(1+rng.Intn(4)), moveDown(1))
	}
	random.Pick(rng, edits)(place)
}

var commentText = regexp.MustCompile(`#[^\r\n]*`)

func sortedComments(text string) []string {
	return slices.Sorted(slices.Values(commentText.FindAllString(text, -1)))
}

// keptRules returns the first line of each condition that both trees have, without what nesting changes.
func keptRules(text string, before, after *Outline) (lines []string) {
	texts, all := map[int]string{}, strings.Split(text, "\n")
	after.Walk(func(place **Node) { texts[(*place).ID] = (*place).Text })
	before.Walk(func(place **Node) {
		if n := *place; n.IsCondition() && texts[n.ID] == n.Text && len(all) > 1 && !strings.Contains(all[n.Line-1], "{") {
			lines = append(lines, strings.Trim(all[n.Line-1], "- \t\r\ufeff"))
		}
	})
	return lines
}

func TestRandomEditsKeepCommentsAndLayout(t *testing.T) {
	trees := presetTrees(t)
	for seed := range uint64(150) {
		rng := random.New(seed)
		name, text := restyle(t, &rng, random.Pick(&rng, trees))
		before := read(t, name, text)
		edited := before.Clone()
		for range 1 + rng.Intn(3) {
			editAtRandom(&rng, edited)
		}
		data, err := Patch(name, []byte(text), edited)
		if err != nil {
			t.Fatalf("seed %d: %v in\n%s", seed, err, text)
		}
		got := string(data)
		fail := func(what string) { t.Fatalf("seed %d: %s\n%s", seed, what, Diff(name, []byte(text), data)) }
		if read(t, name, got).Text("t.json") != edited.Text("t.json") {
			fail("it reads as another tree")
		}
		if !slices.Equal(sortedComments(got), sortedComments(text)) {
			fail("the comments differ")
		}
		for _, line := range keptRules(text, before, edited) {
			if !strings.Contains(got, line) {
				fail("this line was rewritten: " + line)
			}
		}
		if strings.Contains(text, "\r") && strings.Count(got, "\r\n") != strings.Count(got, "\n") ||
			strings.HasSuffix(got, "\n") != strings.HasSuffix(text, "\n") || strings.HasPrefix(got, "\ufeff") != strings.HasPrefix(text, "\ufeff") {
			fail("it is saved in another way")
		}
	}
}

var oddLayouts = []string{
	"x # alone\n",
	"---\n# one\nIF: a # two\nTHEN:\n  # three\n  x\nELSE:\n- IF: b\n  THEN: y\n- z # four\n...\n",
	"else: z # one\nformat: 1\nthen: x # two\nsubtrees:\n  s: y # three\nif: a\n",
	"format: 1\nif: a\nthen: s\nelse:\n- if: b\n  then: x\n- if: c # one\n  then: y\n  else: z\nsubtrees:\n  s:\n    first: # two\n    - else: y\n",
	"first: [ # one\n  {if: a, then: x}, # two\n  # three\n  {if: b,\n   then: [{if: c, then: y}, z]},\n  else: y,\n]\n",
	"{format: 1, if: a, then: x, else: {if: b, then: y, else: z}} # one\n",
	"-\n  if: a and\n    b # one\n  then: &s\n    if: c # two\n    then: x\n    else: y\n- else: z # three\n  if: d\n  then: *s\n",
	"- if: | # one\n    a\n  then: {if: b, then: x, else: y} # two\n- then: z\n  if: \"c\"\n- else:\n    - if: d\n      then: x\n    - y\n",
}

func TestAnyLayoutTakesAnyEdit(t *testing.T) {
	for seed := range uint64(200) {
		rng := random.New(seed)
		text := random.Pick(&rng, oddLayouts)
		edited := read(t, "t.yaml", text)
		for range 1 + rng.Intn(3) {
			editAtRandom(&rng, edited)
		}
		got, err := Patch("t.yaml", []byte(text), edited)
		if err != nil || !Same(read(t, "t.yaml", string(got)), edited) || !slices.Equal(sortedComments(string(got)), sortedComments(text)) {
			t.Fatalf("seed %d: %v\n%s\nbecame\n%s", seed, err, text, got)
		}
	}
}

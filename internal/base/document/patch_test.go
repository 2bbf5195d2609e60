package document

import (
	"strings"
	"testing"
)

func TestPatchChangesOneValueAndKeepsEveryComment(t *testing.T) {
	for _, c := range []struct{ text, change, want string }{
		{"# top\na:\n  b: 1      # why\n  c: 2\n", "a.b=-0.25", "# top\na:\n  b: -0.25  # why\n  c: 2\n"},
		{"A:\n    b: 1\n\n# next\nd: 'x # y' # z\n", "a.c=2", "A:\n    b: 1\n    c: 2\n\n# next\nd: 'x # y' # z\n"},
		{"a: {b: 1} # flow\nd: 1", "a.c=2", "a: # flow\n  b: 1\n  c: 2\nd: 1\n"},
		{"a: {\n  b: 1 # one\n}\nd: 1", "a.b=2", "  # one\na:\n  b: 2\nd: 1\n"},
		{"a:\n  b: 1 # gone\n  c: 2\n", "a.b", "a:\n  # gone\n  c: 2\n"},
		{"a:\n  b: 1\nd: 1\n", "a.b", "a:\nd: 1\n"},
		{"a:\n- 1 # one\n- 2\nd: 1\n", "a=[]", "# one\na: []\nd: 1\n"},
		{"a:\n  - b: 1 # one\n    c: 2\n  # last\n  - 2  # two\n", "a=[{b: 1, c: 2}, 3]", "a:\n  - b: 1 # one\n    c: 2\n  # last\n  - 3  # two\n"},
		{"a:\n- 1 # one\n- 2 # two\n", "a=[1, 5, 2]", "a:\n- 1 # one\n- 5\n- 2 # two\n"},
		{"a:\n- 1 # one\n- 2 # two\n", "a=[2]", "a:\n# one\n- 2 # two\n"},
		{"d: 1\n# end\n", "a.b=x y", "d: 1\na:\n  b: x y\n# end\n"},
		{"# json\n{\n  \"d\": 1\n}\n", "a=2", "# json\nd: 1\na: 2\n"},
		{"a:   1  # same\n", "a=1", "a:   1  # same\n"},
		{"a: &x\n  b: 1\nd: *x\n", "a.b=2", ""},
	} {
		path, text, isSet := strings.Cut(c.change, "=")
		var value *Node
		if isSet {
			value, _ = Parse("value", []byte(text))
		}
		if got, err := Patch("f.yaml", c.text, strings.Split(path, "."), value); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s in\n%s\ngave\n%s%v", c.change, c.text, got, err)
		}
	}
}

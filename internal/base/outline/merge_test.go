package outline

import (
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// rules reads "a:x b:y z" as a list of two rules and a last name.
func rules(t *testing.T, short string) *Outline {
	t.Helper()
	items := strings.Fields(short)
	for i, item := range items {
		if test, then, isRule := strings.Cut(item, ":"); isRule {
			items[i] = "{if: " + test + ", then: " + then + "}"
		}
	}
	return read(t, "t.yaml", "["+strings.Join(items, ", ")+"]")
}

func TestMergeFailsOnlyWhereBothSidesChanged(t *testing.T) {
	const base = "a:v b:w c:x d:y z"
	for _, c := range []struct{ theirs, mine, want string }{
		{"A:v b:w c:x d:y z", "a:v b:w c:x d:Y Z", "A:v b:w c:x d:Y Z"},
		{"A:v b:w c:x d:y z", "n:n a:v c:x d:y z", "n:n A:v c:x d:y z"},
		{"A:v b:w c:x d:y z", "e:v b:w c:x d:y z", ""},
		{"A:v b:w c:x d:y z", "b:w c:x d:y z", ""},
		{"a:V b:w c:x d:y z", "a:u b:w c:x d:y z", ""},
		{"a:v b:w c:x d:y Z", "a:v b:w c:x d:y u", ""},
		{"a:v c:x d:y z", "a:v b:w c:x D:y z", "a:v c:x D:y z"},
		{"a:v c:x d:y z", "a:v b:W c:x d:y z", ""},
		{"a:v n:n b:w c:x d:y z", "a:v b:w d:y z", "a:v n:n b:w d:y z"},
		{"a:v n:n b:w c:x d:y z", "a:v m:m b:w c:x d:y z", ""},
		{"a:v n:n b:w c:x d:y z", "a:v c:x d:y z", ""},
		{"d:y a:v b:w c:x z", "a:v B:w c:x d:y z", "d:y a:v B:w c:x z"},
		{"d:y a:v b:w c:x z", "a:v d:y b:w c:x z", ""},
	} {
		merged, ok := Merge(rules(t, base), rules(t, c.theirs), rules(t, c.mine))
		if ok != (c.want != "") || ok && !Same(merged, rules(t, c.want)) {
			t.Errorf("%q into %q merges (%v) to other than %q", c.theirs, c.mine, ok, c.want)
		}
	}
}

func TestEditsMergeIntoAnyCopyOfTheirTree(t *testing.T) {
	trees := presetTrees(t)
	for seed := range uint64(60) {
		rng := random.New(seed)
		text := random.Pick(&rng, trees)
		name, restyled := restyle(t, &rng, text)
		base, mine := read(t, "t.yaml", text), read(t, name, restyled)
		theirs := base.Clone()
		for range 1 + rng.Intn(3) {
			editAtRandom(&rng, theirs)
		}
		merged, ok := Merge(base, read(t, "t.yaml", theirs.Text("t.yaml")), mine)
		if !ok || !Same(merged, theirs) || !Same(mine, base) {
			t.Fatalf("seed %d: the merge failed to give\n%s", seed, theirs.Text("t.yaml"))
		}
		if _, err := Patch(name, []byte(restyled), merged); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

package document

import (
	"strings"
	"testing"
)

func TestPatchWholeChangesOnlyWhatDiffers(t *testing.T) {
	const text = "# top\npeople:\n  # first\n  ann:   # she\n    job:   guard\n    of: {a: 1 + b, c: 2}  # mix\n  bob: {job: 'x'}\n\nways:\n  - {a: 1} # one\n  - {a: 2}\n# end\n"
	const ann, bob, ways = "ann: {job: guard, of: {a: 1 + b, c: 2}}", "bob: {job: x}", "ways: [{a: 1}, {a: 2}]"
	whole := "{people: {" + ann + ", " + bob + "}, " + ways + "}"
	for _, c := range []struct{ from, to, old, written string }{
		{"c: 2", "c: 3", "c: 2", "c: 3"},
		{"ann:", "eve:", "ann:", "eve:"},
		{"{a: 2}", "{a: 3}", "{a: 2}", "{a: 3}"},
		{"guard", `"a: b # c"`, "  guard", `"a: b # c"`},
		{bob, bob + ", cy: {to: {}}", "'x'}\n", "'x'}\n  cy: {to: {}}\n"},
		{ann + ", ", "", "  ann:   # she\n    job:   guard\n    of: {a: 1 + b, c: 2}  # mix\n", "  # she\n    # mix\n"},
		{ann + ", " + bob, bob + ", " + ann, text[14:strings.Index(text, "\nways")], "  bob: {job: 'x'}\n" + text[14:strings.Index(text, "  bob")]},
	} {
		want, err := Parse("", []byte(strings.Replace(whole, c.from, c.to, 1)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := PatchWhole("a.yaml", text, want); err != nil || got != strings.Replace(text, c.old, c.written, 1) {
			t.Errorf("%s to %s gives %v:\n%s", c.from, c.to, err, got)
		}
	}
}

func TestPatchWholeRefusesToBreakAnAlias(t *testing.T) {
	want, _ := Parse("", []byte("{a: {x: 2}, b: {x: 1}}"))
	if got, err := PatchWhole("a.yaml", "a: &shared\n  x: 1\nb: *shared\n", want); err == nil {
		t.Errorf("got %s", got)
	}
}

func TestPatchWholeKeepsWhateverIsTypedAsText(t *testing.T) {
	const text = "a: x\nb: {c: x, d: [x]}\ne:\n  - x\n"
	for _, typed := range []string{"1 -", "1 - b", "-1 - (b", "1 *", "a *b", "a --- b", "a ... b", "-", "a # b", "a, b", "Null", "é: [", "a\nb", "1 +", "a - - b", "1."} {
		want, _ := Parse("", []byte(text))
		for _, node := range []*Node{want.Get("a"), want.Get("b").Get("c"), want.Get("b").Get("d").Children[0], want.Get("e").Children[0]} {
			node.Text = typed
		}
		got, err := PatchWhole("a.yaml", text, want)
		if read, _ := Parse("", []byte(got)); err != nil || !Same(read, want) {
			t.Errorf("%q gives %v:\n%s", typed, err, got)
		}
	}
}

package document

import "testing"

func TestOnlyALineThatNamesASchemaIsBlanked(t *testing.T) {
	for text, want := range map[string]string{
		WithModeline("idle\n", "t.json"):                         "\nidle\n",
		"\ufeff# $schema: t.json\r\nidle\r\n":                    "\nidle\n",
		"# why\n\n# yaml-language-server: $schema=t.json\nidle":  "# why\n\n\nidle",
		"# why\r\nidle\r\n# yaml-language-server: $schema=t\r\n": "# why\r\nidle\r\n# yaml-language-server: $schema=t\r\n",
		"\xff\x00 not text":                                      "\xff\x00 not text",
	} {
		if got := string(BlankModeline([]byte(text))); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

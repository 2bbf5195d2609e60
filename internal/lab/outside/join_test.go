package outside

import (
	"bufio"
	"strings"
	"testing"
)

// Only a first line with the token is admitted, and no refusal gives the token away.
func FuzzAJoin(f *testing.F) {
	const token = "0123456789"
	f.Add(`{"type":"join","token":"` + token + `"}` + "\r\n")
	f.Add(`{"type":"join","token":[]}` + "\n" + token)
	f.Fuzz(func(t *testing.T, said string) {
		refusal := (&listener{token: token}).readJoin(bufio.NewReader(strings.NewReader(said)))
		first, _, _ := strings.Cut(said, "\n")
		mayHoldToken := strings.Contains(first, token) || strings.Contains(first, `\u`)
		if refusal == "" && !mayHoldToken || strings.Contains(refusal, token) {
			t.Errorf("%q is answered %q", said, refusal)
		}
	})
}

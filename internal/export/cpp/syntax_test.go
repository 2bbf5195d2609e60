package cpp

import "testing"

func TestTextCannotLeaveItsStringOrComment(t *testing.T) {
	for _, c := range [][2]string{
		{stringLiteral("a\"\\\né1??/\x00"), `"a\042\134\012\303\2511\077\077/\357\277\275"`},
		{commentText("why?\né\\"), `why?\u000a\u00e9\u005c`},
		{commentText("what??/"), `what\u003f\u003f/`},
		{syntax.Identifier("2nd wave") + " " + syntax.Identifier("PI"), "k2ndWave kPI"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestNamespaces(t *testing.T) {
	for name, isFine := range map[string]bool{
		"genie": true, "my_game::Npcs2": true, "My.Npcs": false, "a::class": false, "std": false, "::a": false, "a::": false, "a {} namespace b": false, "a\n": false,
	} {
		if err := namespaces.Check(name); (err == nil) != isFine {
			t.Errorf("%q: %v", name, err)
		}
	}
}

package version

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionIsOfTheCodeThatWasBuilt(t *testing.T) {
	game := debug.Module{Path: "example.com/game", Version: "v9.0.0"}
	for name, c := range map[string]struct {
		info debug.BuildInfo
		want string
	}{
		"installed":  {debug.BuildInfo{Main: debug.Module{Path: module, Version: "v1.2.0"}}, "v1.2.0"},
		"go run":     {debug.BuildInfo{Main: debug.Module{Path: module, Version: "(devel)"}}, "devel"},
		"dependency": {debug.BuildInfo{Main: game, Deps: []*debug.Module{{Path: module, Version: "v1.2.0"}}}, "v1.2.0"},
		"replaced":   {debug.BuildInfo{Main: game, Deps: []*debug.Module{{Path: module, Version: "v0.0.0", Replace: &debug.Module{Path: "../genie", Version: "(devel)"}}}}, "devel"},
	} {
		if got := of(&c.info); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

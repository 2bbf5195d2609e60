// Package version says which build of genie this is.
package version

import "runtime/debug"

const module = "github.com/npc-emotion-lab/genie"

// String returns the module's version, which for a checkout names its commit,
// or "devel" if the build recorded none.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
}

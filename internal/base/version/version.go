// Package version says which build of genie this is, from a linker flag or else Go's build
// information.
package version

import "runtime/debug"

const module = "github.com/npc-emotion-lab/genie"

// release is set by .ci/release, since Go does not record a version in every kind of checkout.
var release string

// String returns the module's version, which for a checkout names its tag or
// commit, or "devel" if the build recorded none.
func String() string {
	if release != "" {
		return release
	}
	info, recorded := debug.ReadBuildInfo()
	if !recorded {
		info = &debug.BuildInfo{}
	}
	return of(info)
}

func of(info *debug.BuildInfo) string {
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path != module {
			continue
		}
		if m.Replace != nil { // the version that was asked for is not the one that was built
			m = m.Replace
		}
		if m.Version != "" && m.Version != "(devel)" {
			return m.Version
		}
	}
	return "devel"
}

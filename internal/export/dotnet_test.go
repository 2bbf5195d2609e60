//go:build integration

package export_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// A program is C# compiled as for Unity: as C# 9, against .NET Standard 2.0.
type program struct{ dotnet, assembly string }

func findDotnet(t *testing.T) string {
	if root := os.Getenv("DOTNET_ROOT"); root != "" {
		return root
	}
	path, err := exec.LookPath("dotnet")
	if err != nil {
		t.Fatal("the .NET SDK is missing: set DOTNET_ROOT, or put dotnet on PATH")
	}
	return filepath.Dir(testenv.Must(filepath.EvalSymlinks(path)))
}

// compile takes all the C# under dir. Any warning fails it, but that of a member with no comment.
func compile(t *testing.T, dir string) program {
	root := findDotnet(t)
	sdks := testenv.Must(filepath.Glob(filepath.Join(root, "sdk", "*", "Roslyn")))
	if len(sdks) == 0 {
		t.Fatalf("%s holds no .NET SDK", root)
	}
	t.Setenv("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
	t.Setenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1") //nolint:misspell // so that it needs no ICU
	t.Setenv("DOTNET_TieredPGO", "0")                      // profiling only slows runs as short as these
	sdk, p := filepath.Dir(sdks[len(sdks)-1]), program{filepath.Join(root, "dotnet"), filepath.Join(dir, "test.dll")}
	csc := exec.CommandContext(t.Context(), p.dotnet, filepath.Join(sdk, "Roslyn", "bincore", "csc.dll"),
		"-nologo", "-langversion:9.0", "-r:"+filepath.Join(sdk, "ref", "netstandard.dll"), "-o", "-checked",
		"-warn:9999", "-warnaserror", "-doc:test.xml", "-nowarn:1591", "-main:Program", "-out:"+p.assembly, "-recurse:*.cs")
	csc.Dir = dir
	if out, err := csc.CombinedOutput(); err != nil {
		t.Fatalf("csc: %v\n%.4000s", err, out)
	}
	labtest.WriteFile(t, dir, "test.runtimeconfig.json", `{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}`)
	return p
}

// call runs a static method in a folder, and returns its result or the text of its exception.
func (p program) call(t *testing.T, dir, class, method string) (result []byte, exception string) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), p.dotnet, p.assembly, class, method)
	cmd.Dir, cmd.Stderr = dir, &stderr
	result, err := cmd.Output()
	if err != nil {
		return nil, err.Error() + ": " + stderr.String()
	}
	return result, ""
}

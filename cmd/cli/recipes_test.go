//go:build integration && linux

package cli

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// A studio is a user's repository with a committed baseline, and what its CI service stores.
type studio struct{ repository, state string }

const recipeArchive = "genie-v1-linux-amd64.tar.gz"

func newStudio(t *testing.T) studio {
	t.Helper()
	s := studio{t.TempDir(), t.TempDir()}
	genie := filepath.Join(s.state, "genie-v1-linux-amd64", "genie")
	command(t, checkout, nil, "go", "build", "-o", genie, "./cmd/genie")
	command(t, s.state, nil, "sh", "-ec", "tar -c genie-v1-linux-amd64 | gzip -1 > "+recipeArchive+"; sha256sum *.gz > SHA256SUMS")
	// The soldiers die at the first hit, which keeps the recipes' thousands of episodes quick.
	labtest.WriteFile(t, s.repository, "game/experiment.yaml", "arena: fps\nrules: {health: 1, wave_size: 1, missions: 1}\nclasses: {soldier: {tree: soldier.yaml}}\n")
	labtest.WriteFile(t, s.repository, "game/soldier.yaml", "if: alert\nthen: attack\nelse: patrol\n")
	command(t, s.repository, []string{"GENIE=" + genie}, "sh", "-ec", `
		"$GENIE" run game --set generations=0 --set population=6 --set evaluate.episodes=10 --out cast
		cp cast/population.json game
		"$GENIE" play game --population game/population.json --episodes 4000 --out played
		"$GENIE" compare game/baseline.json played --metric behaviour --accept`)
	return s
}

// shell runs a script with no genie on its path but the one that a recipe installs.
func (s studio) shell(t *testing.T, script, path string, env map[string]string) (exitCode int) {
	t.Helper()
	standIns, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	shell := exec.CommandContext(t.Context(), "bash", "-e", "-c", script)
	shell.Dir, shell.Env = s.repository, []string{"PATH=" + path + standIns + ":/usr/bin:/bin", "TMPDIR=" + t.TempDir()}
	for name, value := range env {
		shell.Env = append(shell.Env, name+"="+value)
	}
	printed, err := shell.CombinedOutput()
	if err != nil {
		t.Logf("%s: %v\n%s", script, err, printed)
	}
	return shell.ProcessState.ExitCode()
}

// runWorkflow runs the shell steps of a GitHub recipe, for a pull request from the same repository.
// It returns the exit code of each step that failed, by its name, and the job's summary.
func (s studio) runWorkflow(t *testing.T, name string, settings map[string]string) (failed map[string]int, summary string) {
	t.Helper()
	var workflow struct {
		Env  map[string]string
		Jobs map[string]struct {
			Steps []struct {
				Name, If, Run string
				Env           map[string]string
			}
		}
	}
	if err := yaml.Unmarshal(testenv.Read(t, checkout, "examples/ci", name), &workflow); err != nil {
		t.Fatal(err)
	}
	temp, failed := t.TempDir(), map[string]int{}
	pathFile, summaryFile := labtest.WriteFile(t, temp, "path", ""), labtest.WriteFile(t, temp, "summary", "")
	expressions := map[string]string{"${{ github.token }}": "token", "${{ github.event.pull_request.number }}": "7"}
	for _, step := range workflow.Jobs["gate"].Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("%s: an expression in a script could inject a command", step.Name)
		}
		if step.Run == "" || len(failed) > 0 && !strings.Contains(step.If, "!cancelled()") {
			continue
		}
		env := map[string]string{"RUNNER_TEMP": temp, "GITHUB_PATH": pathFile, "GITHUB_STEP_SUMMARY": summaryFile, "GITHUB_REPOSITORY": "studio/game", "GITHUB_STATE": s.state}
		maps.Copy(env, workflow.Env)
		maps.Copy(env, settings)
		for name, expression := range step.Env {
			env[name] = expressions[expression]
		}
		if code := s.shell(t, step.Run, strings.ReplaceAll(string(testenv.Read(t, pathFile)), "\n", ":"), env); code != 0 {
			failed[step.Name] = code
		}
	}
	return failed, string(testenv.Read(t, summaryFile))
}

func (s studio) runGitLabJob(t *testing.T) (exitCode int) {
	t.Helper()
	var jobs map[string]struct{ Script []string }
	if err := yaml.Unmarshal(testenv.Read(t, checkout, "examples/ci/gitlab.yml"), &jobs); err != nil {
		t.Fatal(err)
	}
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/projects/3/packages/generic/genie/1/genie.tar.gz" || r.Header.Get("JOB-TOKEN") != "token" {
			http.NotFound(w, r)
			return
		}
		http.ServeFile(w, r, filepath.Join(s.state, recipeArchive))
	}))
	defer registry.Close()
	return s.shell(t, strings.Join(jobs["npcs"].Script, "\n"), "", map[string]string{"CI_API_V4_URL": registry.URL, "CI_PROJECT_ID": "3", "CI_JOB_TOKEN": "token"})
}

func TestTheCIRecipes(t *testing.T) {
	t.Parallel()
	s := newStudio(t)
	expectWorkflow := func(name string, settings map[string]string, wantFailed map[string]int, wantSummary string) {
		t.Helper()
		failed, summary := s.runWorkflow(t, name, settings)
		if !maps.Equal(failed, wantFailed) || !strings.Contains(summary, wantSummary) {
			t.Errorf("%s: the failed steps are %v, and the summary is\n%s", name, failed, summary)
		}
	}
	// Neither a person's copy of the marker nor another job's comment may be overwritten.
	commentsFile := labtest.WriteFile(t, s.state, "comments.json", `[
		{"id": 1, "user": {"login": "reviewer"}, "body": "<!-- genie compare --> kept"},
		{"id": 2, "user": {"login": "github-actions[bot]"}, "body": "kept"}]`)
	expectComment := func(want string) {
		t.Helper()
		var comments []struct{ Body string }
		err := json.Unmarshal(testenv.Read(t, commentsFile), &comments)
		if err != nil || len(comments) != 3 || !strings.HasSuffix(comments[0].Body, "kept") || comments[1].Body != "kept" || !strings.Contains(comments[2].Body, want) {
			t.Errorf("the comments are %+v (%v)", comments, err)
		}
	}
	expectWorkflow("github-comment.yml", nil, nil, "genie compare: pass\n")
	expectComment("genie compare: pass\n")
	if !testing.Short() {
		expectWorkflow("github-exploit.yml", map[string]string{"MAX_WIN_RATE": "100%"}, nil, "genie compare: pass\n")
	}
	expectWorkflow("github-exploit.yml", nil, map[string]int{"Look for an exploit": exitNegative}, "genie compare: pass\n")

	labtest.WriteFile(t, s.repository, "game/soldier.yaml", "if: alert\nthen: attack\nelse: idle\n")
	const named = "soldier.yaml:3 (patrol) no longer fires"
	regression := map[string]int{"Compare with the baseline": exitNegative}
	expectWorkflow("github-gate.yml", nil, regression, named)
	expectWorkflow("github-comment.yml", nil, regression, named)
	expectComment(named)
	if code := s.runGitLabJob(t); code != exitNegative || !strings.Contains(string(testenv.Read(t, s.repository, "gate.xml")), named) {
		t.Errorf("GitLab's job exits %d, or its report lacks the branch", code)
	}

	if err := os.Remove(filepath.Join(s.repository, "game/soldier.yaml")); err != nil {
		t.Fatal(err)
	}
	expectWorkflow("github-comment.yml", nil, map[string]int{"Play": 2}, "could not compare")
	expectComment("could not compare")
}

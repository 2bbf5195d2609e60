//go:build integration && unix

package cli

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// slowGame takes argv[1] seconds an episode, and adds a byte to the file "begun" as each begins.
const slowGame = `
import json, random, sys, time
def say(**message): print(json.dumps(message), flush=True)
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "hello":
        say(type="spec", classes=[dict(name="orc", count=2)], emotions=["angry"], senses=["health"], actions=["attack", "flee"], events=["hit"],
            player_senses=["luck"], player_actions=["script", "dodge"], rules=[dict(name="armour", default=1)])
        continue
    with open("begun", "a") as begun: begun.write(".")
    time.sleep(float(sys.argv[1]))
    rng, hits = random.Random(m["seed"]), [0, 0]
    for turn in range(8):
        say(type="decide", npc=turn % 2, senses=dict(health=rng.random()))
        hits[turn % 2] += json.loads(sys.stdin.readline())["action"] == "attack"
    dodges = False
    if m["player"].get("tree"):
        say(type="decide", npc="player", senses=dict(luck=m["seed"] % 997 / 997))
        dodges = json.loads(sys.stdin.readline())["action"] == "dodge"
    say(type="result", player_won=rng.random() < m["player"]["skill"] + 0.5 + 0.2 * dodges - sum(hits) / 8, npcs=[dict(lifespan=1, events=dict(hit=n)) for n in hits])
`

func slowProject(t *testing.T, seconds float64) string {
	dir := t.TempDir()
	labtest.WriteFile(t, dir, "game.py", slowGame)
	labtest.WriteFile(t, dir, "orc.yaml", "{if: health < angry, then: attack, else: flee}")
	labtest.WriteFile(t, dir, "people.csv", "group,level,cast,wins,games\nall,,,30,60\n")
	labtest.WriteFile(t, dir, store.ExperimentFile, fmt.Sprintf("arena: {command: [python3, game.py, '%v']}\nclasses: {orc: {tree: orc.yaml}}\nscoring: {events: {hit: 1}}\n", seconds))
	return dir
}

func begunIn(dir string) int {
	begun, _ := os.ReadFile(filepath.Join(dir, "begun"))
	return len(begun)
}

// signalAfter runs genie until so many more episodes have begun and some more time has passed, and then signals it.
func signalAfter(t *testing.T, dir, line string, episodes int, delay time.Duration, signal os.Signal) (code int, stderr string) {
	var told bytes.Buffer
	run, until := exec.CommandContext(t.Context(), "genie", strings.Fields(line)...), begunIn(dir)+episodes
	run.Dir, run.Stderr = dir, &told
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); begunIn(dir) < until && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	time.Sleep(delay)
	_ = run.Process.Signal(signal)
	_ = run.Wait()
	return run.ProcessState.ExitCode(), told.String()
}

func TestASearchKilledAtRandomMomentsResumesToTheSameBytes(t *testing.T) {
	const workers = 2
	for line, kills := range map[string]int{
		"tune . --win-rate 40% --budget 200": 20, "probe . --episodes 30": 3, "calibrate . people.csv --episodes 1000": 2,
		"adapt . --win-rate 50% --ladder none --scenario steady --playthroughs 2 --encounters 10": 4,
		"exploit . --budget 200": 3, "suggest . --for harder --budget 600": 2, "balance . --budget 60": 2,
	} {
		t.Run(strings.Fields(line)[0], func(t *testing.T) {
			t.Parallel()
			dir, rng := slowProject(t, 0.006), random.New(1)
			line := fmt.Sprint(line, " --workers ", workers, " --out ")
			printed := command(t, dir, nil, "genie", strings.Fields(line+"whole")...)
			episodes := begunIn(dir)
			for kill := range kills {
				out, before := fmt.Sprint("killed-", kill), begunIn(dir)
				// Every fourth kill comes after the last episode, while the results are written or once they are.
				at, delay := 1+rng.Intn(episodes), time.Duration(rng.Intn(5))*time.Millisecond
				if kill%4 == 3 {
					at, delay = episodes, time.Duration(rng.Intn(500))*time.Millisecond
				}
				signalAfter(t, dir, line+out, at, delay, os.Kill)
				resumed := command(t, dir, nil, "genie", strings.Fields(line+out+" --resume")...)
				sameFiles(t, filepath.Join(dir, out), filepath.Join(dir, "whole"))
				if again := begunIn(dir) - before - episodes; again > workers || string(resumed) != strings.ReplaceAll(string(printed), "whole", out) {
					t.Errorf("killed in episode %d, it plays %d again and prints %s", at, again, resumed)
				}
			}
		})
	}
}

func TestCtrlCWritesTheBestCastAndTheCommandThatContinues(t *testing.T) {
	t.Parallel()
	dir := slowProject(t, 0.01)
	command(t, dir, nil, "genie", strings.Fields("tune . --win-rate 30% --budget 300 --out runs/whole")...)
	code, told := signalAfter(t, dir, "tune . --win-rate 30% --budget 300 --workers 2", 150, 0, syscall.SIGINT)
	_, advice, _ := strings.Cut(told, "To continue:\n")
	advice, _, _ = strings.Cut(advice, "\n")
	if code != exitInterrupted || !strings.Contains(told, "The best cast so far is runs/tune-") {
		t.Fatalf("exit code %d: %s", code, told)
	}
	out := strings.Fields(advice)[len(strings.Fields(advice))-2]
	command(t, dir, nil, "genie", "play", out, "--population", out, "--episodes", "2")
	command(t, dir, nil, "sh", "-c", advice)
	if !maps.Equal(filesIn(t, filepath.Join(dir, out)), filesIn(t, filepath.Join(dir, "runs", "whole"))) {
		t.Error("the folders differ")
	}
}

// A limit on file size fails writes as a full disk does.
func TestASearchResumesAfterAFullDisk(t *testing.T) {
	t.Parallel()
	const line = "genie tune stealth --win-rate 40% --budget 1000 --out "
	dir := t.TempDir()
	command(t, dir, nil, "sh", "-c", line+"whole")
	advice := command(t, dir, nil, "sh", "-c", "ulimit -f 600; "+line+"cut 2>&1; echo exit $?")
	if !bytes.HasSuffix(advice, []byte("exit 4\n")) || !bytes.Contains(advice, []byte("--out cut --resume")) {
		t.Fatalf("got %s", advice)
	}
	command(t, dir, nil, "sh", "-c", line+"cut --resume")
	sameFiles(t, filepath.Join(dir, "cut"), filepath.Join(dir, "whole"))
}

func TestALongDefaultOffersBudgets(t *testing.T) {
	t.Parallel()
	_, told := signalAfter(t, slowProject(t, 0.4), "tune . --win-rate 30% --workers 1", 6, 0, syscall.SIGINT)
	for _, want := range []string{"Tuning takes 5166 episodes", " minutes.", "--budget 200 ", "within about 8 points"} {
		if !strings.Contains(told, want) {
			t.Errorf("%q is missing from %s", want, told)
		}
	}
}

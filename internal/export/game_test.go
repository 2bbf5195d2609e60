//go:build integration

package export_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/export"
	"github.com/npc-emotion-lab/genie/internal/export/jsonout"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const exampleGame = "../../examples/campfire"

// evolveTheExample runs the example through the exported client, exports what came of it, and tries the other ways to connect.
func evolveTheExample(t *testing.T, compiled program) {
	command := fmt.Sprintf("arena.command=[%q, %q, Campfire, Main]", compiled.dotnet, compiled.assembly)
	dir, summary := labtest.Evolve(t, labtest.Load(t, exampleGame, command, "generations=6", "episodes=3", "evaluate.episodes=60"), 1)
	figures := summary.Replicates[0]
	before, after := figures.Start, figures.Figures
	t.Logf("fitness went from %.1f to %.1f, and wary from %.2f to %.2f",
		before.Metrics["fitness"], after.Metrics["fitness"], before.Metrics["wolf.wary_mean"], after.Metrics["wolf.wary_mean"])
	fitter := after.Intervals["fitness"][0] > before.Intervals["fitness"][1]
	warier := after.Metrics["wolf.wary_mean"] >= before.Metrics["wolf.wary_mean"]+0.15
	if !fitter || !warier {
		t.Error("the wolves did not evolve")
	}
	b := testenv.Must(export.Read(labtest.Loader(), dir, nil))
	if torch := b.Senses[1]; torch.Unit != "flag" || torch.Range.Max != 1 || b.DecisionsPerSecond != 1 || b.Trees[0].Draws != 1 {
		t.Errorf("the game's spec did not come back in its export: %+v", b)
	}
	if err := validate("", testenv.Must(jsonout.Generate(b, "")).Files["export.json"]); err != nil {
		t.Error(err)
	}
	overAPipe := evolveBriefly(t, 1, command)
	t.Run("over TCP", func(t *testing.T) { sameRun(t, overAPipe, evolveBriefly(t, 2, command, "arena.connect=tcp")) })
	t.Run("attached", func(t *testing.T) { attachTheExample(t, compiled, overAPipe) })
	t.Run("refused", func(t *testing.T) { refuseTheExample(t, compiled) })
	t.Run("with pictures", func(t *testing.T) { traceTheExample(t, command) })
}

func evolveBriefly(t *testing.T, workers int, set ...string) (dir string) {
	set = append(set, "population=6", "generations=1", "episodes=1", "evaluate.episodes=4")
	e := labtest.LoadWith(t, exampleGame, config.Loader{Set: set, Context: t.Context()})
	dir, _ = labtest.Evolve(t, e, workers)
	return dir
}

// sameRun leaves out the saved experiment, which says how the game was reached.
func sameRun(t *testing.T, first, second string) {
	for _, name := range []string{store.GenerationsFile, store.IndividualsFile, store.PopulationFile, store.SummaryFile} {
		if !bytes.Equal(testenv.Read(t, first, name), testenv.Read(t, second, name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func exampleProcess(t *testing.T, compiled program, env ...string) *exec.Cmd {
	game := exec.CommandContext(t.Context(), compiled.dotnet, compiled.assembly, "Campfire", "Main")
	game.Env = append(os.Environ(), env...)
	return game
}

// A mockLab takes one connection, on a free port.
type mockLab struct{ *net.TCPListener }

func newMockLab(t *testing.T) mockLab {
	lab := mockLab{testenv.Must(net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))}
	t.Cleanup(func() { _ = lab.Close() })
	return lab
}

// exchange sends a line to the game that joins, and hangs up once it has read so many lines.
func (lab mockLab) exchange(line string, count int) (heard string) {
	deadline := time.Now().Add(time.Minute)
	_ = lab.SetDeadline(deadline)
	socket := testenv.Must(lab.Accept())
	_ = lab.Close()
	_ = socket.SetDeadline(deadline)
	testenv.Must(io.WriteString(socket, line+"\n"))
	reader := bufio.NewReader(socket)
	for range count {
		heard += testenv.Must(reader.ReadString('\n'))
	}
	_ = socket.Close()
	return heard
}

// attachTheExample has one process serve a command that is stopped during an episode, and then two whole ones.
func attachTheExample(t *testing.T, compiled program, overAPipe string) {
	stopped := newMockLab(t)
	_, port, _ := strings.Cut(stopped.Addr().String(), ":")
	game := exampleProcess(t, compiled, "CAMPFIRE_PORT="+port, "GENIE_TOKEN=open")
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = game.Wait() })
	heard := stopped.exchange(`{"type":"episode","seed":1,"npcs":[{"class":"wolf","emotions":{}}]}`, 2)
	const want = `{"type":"join","token":"open"}` + "\n" + `{"type":"decide_all","time":0,"npcs":[{"npc":0,"senses":{"health":1,"torch":1}}]}` + "\n"
	if heard != want {
		t.Errorf("the game sent:\n%swant:\n%s", heard, want)
	}
	for _, name := range []string{"first command", "second command"} {
		t.Run(name, func(t *testing.T) {
			sameRun(t, overAPipe, evolveBriefly(t, 2, "arena.listen="+port, "arena.retries=0"))
		})
	}
}

func refuseTheExample(t *testing.T, compiled program) {
	lab := newMockLab(t)
	address := lab.Addr().String()
	go lab.exchange(`{"type":"error","message":"it had the wrong token"}`, 1)
	for _, c := range []struct{ address, want string }{
		{address, "IOException: it had the wrong token"},
		{address, "No lab answers at " + address},
		{"7777", `GENIE_ADDRESS is "7777", but must be like`},
	} {
		told, err := exampleProcess(t, compiled, "GENIE_ADDRESS="+c.address).CombinedOutput()
		if err == nil || !strings.Contains(string(told), c.want) {
			t.Errorf("want %q: %v\n%s", c.want, err, told)
		}
	}
}

// traceTheExample watches wolves that bite until they are hurt, and then flee.
func traceTheExample(t *testing.T, command string) {
	e := labtest.Load(t, exampleGame, command, "arena.connect=tcp")
	wolf := genome.Genome{1, 0} // afraid, and not wary
	trial := eval.Trial{Seed: 1, Player: arenas.Player{Skill: 1}, Genomes: []genome.Genome{wolf, wolf, wolf}}
	var frames []arenas.Frame
	var log []string
	traced := testenv.Must(labtest.Observe(t, e, trial, eval.Observer{
		Frame: func(frame *arenas.Frame) { frames = append(frames, *frame) },
		Log:   func(time float64, text string) { log = append(log, fmt.Sprint(time, " ", text)) },
	}))
	if plain := testenv.Must(labtest.Observe(t, e, trial, eval.Observer{})); !reflect.DeepEqual(traced, plain) {
		t.Errorf("traced: %+v\nuntraced: %+v", traced, plain)
	}
	if want := []string{"1 Wolf 0 slinks off", "1 Wolf 1 slinks off", "1 Wolf 2 slinks off"}; !slices.Equal(log, want) {
		t.Errorf("the log is %q", log)
	}
	if len(frames) != 2 || frames[1].Time != 1 || len(frames[1].Bodies) != 4 {
		t.Fatalf("the frames are %+v", frames)
	}
	if rows := frames[0].Ground.Rows; len(rows) != 13 || rows[1] != ".##.........." {
		t.Errorf("the map is %q", rows)
	}
	if bites := frames[0].Cues; len(bites) != 3 || bites[2].By != arenas.NPC(2) || bites[2].To != (arenas.Point{X: 6, Y: 6}) {
		t.Errorf("the bites are %+v", bites)
	}
	camper, biting, fleeing := frames[0].Bodies[0], frames[0].Bodies[1], frames[1].Bodies[1]
	if camper.At != (arenas.Point{X: 6, Y: 6}) || !testenv.Near(camper.Wounds, 0.1, 1e-9) || camper.Facing == (arenas.Point{}) {
		t.Errorf("the camper is %+v", camper)
	}
	if biting.At != (arenas.Point{X: 7, Y: 6}) || fleeing.At != (arenas.Point{X: 12, Y: 6}) || fleeing.Actor != arenas.NPC(0) {
		t.Errorf("the first wolf is %+v, and then %+v", biting, fleeing)
	}
}

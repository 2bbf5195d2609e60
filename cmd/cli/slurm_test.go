//go:build integration && linux

package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// startSlurm runs a cluster of this one machine, on loopback, until the test ends.
func startSlurm(t *testing.T, moreSettings ...string) {
	if os.Geteuid() != 0 {
		t.Skip("a Slurm cluster needs root")
	}
	dir, err := os.MkdirTemp("", "slurm") //nolint:usetesting // munge needs a short path that anyone may enter
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	host := strings.TrimSpace(string(command(t, dir, nil, "hostname", "-s")))
	if address := command(t, dir, nil, "getent", "ahostsv4", host); !bytes.HasPrefix(address, []byte("127.")) {
		t.Fatal("Slurm listens where the host's name points, and that is not loopback")
	}
	settings := []string{
		"ClusterName=test", "SlurmUser=root", "SlurmctldHost=HOST(127.0.0.1)", "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny",
		"AuthInfo=socket=DIR/socket", "StateSaveLocation=DIR", "SlurmdSpoolDir=DIR", "SlurmctldPidFile=DIR/controller.pid", "SlurmdPidFile=DIR/node.pid",
		"ProctrackType=proctrack/linuxproc", "TaskPlugin=task/none", "MpiDefault=none", "MailProg=/bin/true",
		"SelectType=select/cons_tres", "SelectTypeParameters=CR_CPU", "SchedulerParameters=batch_sched_delay=0,sched_interval=1",
		"NodeName=HOST NodeAddr=127.0.0.1 CPUs=2", "PartitionName=short Nodes=ALL State=UP",
	}
	settings = append(settings, moreSettings...)
	conf := filepath.Join(dir, "slurm.conf")
	if err := os.WriteFile(conf, []byte(strings.NewReplacer("HOST", host, "DIR", dir).Replace(strings.Join(settings, "\n")+"\n")), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SLURM_CONF", conf)
	command(t, dir, nil, "sh", "-c", "chmod 755 . && mungekey --create --keyfile=key")
	for _, line := range []string{
		"munged --foreground --origin=127.0.0.1 --socket=DIR/socket --key-file=DIR/key --pid-file=DIR/munge.pid --seed-file=DIR/seed", "slurmctld -D -c", "slurmd -D",
	} {
		words := strings.Fields(strings.ReplaceAll(line, "DIR", dir))
		daemon := exec.CommandContext(t.Context(), words[0], words[1:]...)
		if err := daemon.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = daemon.Wait() })
		eventually(t, "munge", func() bool { _, err := os.Stat(filepath.Join(dir, "socket")); return err == nil })
	}
	eventually(t, "an idle node", func() bool {
		state, _ := exec.CommandContext(t.Context(), "sinfo", "--noheader", "--format=%t").Output()
		return strings.TrimSpace(string(state)) == "idle"
	})
}

func TestSlurmGivesTheSameBytesAfterAKillAndACancel(t *testing.T) {
	startSlurm(t)
	const folder = `it's 100% $(remote)`
	dir := t.TempDir()
	local := strings.Fields("run fps --set population=30 --set generations=40 --set replicates=2 --set evaluate.episodes=50 --set sweep.player.skill=0.2,0.4,0.6,0.8")
	command(t, dir, nil, "genie", append(local, "--out", "local")...)
	remote := slices.Concat(local, []string{"--out", folder, "--on", "slurm", "--sbatch=--partition=short", "--sbatch", "--time=5"})

	var stderr bytes.Buffer
	first := exec.CommandContext(t.Context(), "genie", remote...)
	first.Dir, first.Stderr = dir, &stderr
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "a running task", func() bool {
		info, err := os.Stat(filepath.Join(dir, folder, "run-000", "generations.csv"))
		return err == nil && info.Size() > 0
	})
	job := strings.Fields(string(command(t, dir, nil, "squeue", "--noheader", "--format=%F")))[0]
	command(t, dir, nil, "scancel", job+"_3")
	command(t, dir, nil, "scancel", "--signal=KILL", "--full", job+"_0")
	_ = first.Wait()
	if first.ProcessState.ExitCode() != exitFailure || !strings.Contains(stderr.String(), "2 runs did not finish") {
		t.Fatalf("exit code %d: %s", first.ProcessState.ExitCode(), &stderr)
	}

	command(t, dir, nil, "genie", append(remote, "--resume")...)
	if logs, _ := os.ReadDir(filepath.Join(dir, folder, "slurm")); len(logs) != 1+3+2 {
		t.Errorf("want the script, three first tasks and only the two missing: %v", logs)
	}
	for run := range 4 {
		name := fmt.Sprintf("run-%03d", run)
		sameFiles(t, filepath.Join(dir, folder, name), filepath.Join(dir, "local", name))
	}
	for _, name := range []string{"sweep.csv", "generations.csv", "effects.csv", "effects.png"} {
		if !bytes.Equal(testenv.Read(t, dir, folder, name), testenv.Read(t, dir, "local", name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestSlurmAsASiteSetsItUp(t *testing.T) {
	startSlurm(t, "MaxArraySize=2")
	dir := t.TempDir()
	local := strings.Fields("run fps --set population=30 --set generations=60 --set evaluate.episodes=50 --set sweep.seed=1,2,3")
	command(t, dir, nil, "genie", append(local, "--out", "local")...)
	// start returns once the first task has finished a generation.
	start := func(out string) (genie *exec.Cmd, job string) {
		genie = exec.CommandContext(t.Context(), "genie", append(local, "--out", out, "--on", "slurm")...)
		genie.Dir, genie.Stderr = dir, t.Output()
		genie.Env = append(os.Environ(), "SBATCH_PARTITION=short", "SBATCH_WAIT=1", "SBATCH_OPEN_MODE=truncate", "SQUEUE_NAMES=other", "SCANCEL_STATE=SUSPENDED")
		if err := genie.Start(); err != nil {
			t.Fatal(err)
		}
		eventually(t, "a finished generation", func() bool {
			table, _ := os.ReadFile(filepath.Join(dir, out, "run-000", "generations.csv"))
			return bytes.Count(table, []byte("\n")) > 2
		})
		return genie, strings.Fields(string(command(t, dir, nil, "squeue", "--noheader", "--format=%F")))[0]
	}
	states := func(job string) string {
		return string(command(t, dir, nil, "squeue", "--noheader", "--states=all", "--format=%i=%T", "--jobs="+job))
	}

	genie, job := start("requeued")
	command(t, dir, nil, "scontrol", "requeue", job+"_0")
	eventually(t, "the task waits again", func() bool { return strings.Contains(states(job), "_0=PENDING") })
	// It would wait two minutes. Within a second or two of the requeue, the node refuses it as revoked.
	command(t, dir, nil, "scontrol", "update", "JobId="+job+"_0", "StartTime=now+5seconds")
	if err := genie.Wait(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, states(job), testenv.Read(t, dir, "requeued", "slurm", job+"_0.log"))
	}
	if log := string(testenv.Read(t, dir, "requeued", "slurm", job+"_0.log")); !strings.HasPrefix(log, "Start 1 ") || !strings.Contains(log, "\nStart 2 ") {
		t.Errorf("the log lacks one of the starts: %s", log)
	}
	if !bytes.Contains(testenv.Read(t, dir, "requeued", "run-000", "run.json"), []byte(`"resumed_from"`)) {
		t.Error("the requeued task did not resume its run")
	}
	if !bytes.Equal(testenv.Read(t, dir, "requeued", "generations.csv"), testenv.Read(t, dir, "local", "generations.csv")) {
		t.Error("the results differ from those of one machine")
	}

	genie, job = start("cancelled")
	if err := errors.Join(genie.Process.Signal(os.Interrupt), genie.Wait()); genie.ProcessState.ExitCode() != exitInterrupted {
		t.Fatal(err)
	}
	eventually(t, "the task is cancelled", func() bool { return strings.Contains(states(job), "_0=CANCELLED") })
}

func TestJUnitIsValid(t *testing.T) {
	schema, dir := testenv.Data(t, "outside/junit/junit-10.xsd"), t.TempDir()
	small := "genie run " + labtest.Released(t, "fps") + " --set population=6 --set generations=1 --set evaluate.episodes=20 --set replicates=3 "
	// One report with a skipped, a passed, a failed and an inconclusive metric.
	command(t, dir, nil, "sh", "-c", small+"--out a && "+small+"--out b --set scoring.per_second=1 --set rules.aim=9 && "+
		"genie compare a b --junit r.xml --metric timeout_rate --metric soldier.bold_mean=0.000001; test $? = 1")
	command(t, dir, nil, "xmllint", "--noout", "--schema", schema, "r.xml")
	for _, element := range []string{"<skipped", "<failure", "<error"} {
		if !bytes.Contains(testenv.Read(t, dir, "r.xml"), []byte(element)) {
			t.Errorf("the report has no %s", element)
		}
	}
}

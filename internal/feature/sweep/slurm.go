package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// maxTasks stays under Slurm's default MaxArraySize; a larger sweep packs several runs in a task.
const maxTasks = 1000

// The script takes its paths as arguments, so no user's text is ever shell code.
const jobScript = `#!/bin/sh
# Arguments: the genie program, the sweep's folder, the number of shards.
exec "$1" run "$2" --shard "$SLURM_ARRAY_TASK_ID/$3" --workers "${SLURM_CPUS_PER_TASK:-1}"
`

// CheckSlurm reports whether jobs can be submitted from here.
func CheckSlurm() error {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return input.Errorf("--on slurm needs Slurm's sbatch on the PATH")
	}
	return nil
}

// RunOnSlurm submits the missing runs as a job array, and waits until it has left
// the queue. Only the run folders say what was done: sbatch can exit 0 when a
// task was cancelled.
func (s *Sweep) RunOnSlurm(ctx context.Context, sbatchOptions []string, log io.Writer) error {
	shards := min(s.Runs(), maxTasks)
	var tasks []int
	for _, run := range s.Missing() {
		tasks = append(tasks, run%shards)
	}
	if len(tasks) == 0 {
		return nil
	}
	slices.Sort(tasks)
	tasks = slices.Compact(tasks)
	job, err := s.submit(ctx, tasks, shards, sbatchOptions)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(log, "Submitted %d tasks as Slurm job %s.\n", len(tasks), job)
	if err := await(ctx, job); err != nil {
		return errors.Join(err, exec.CommandContext(context.WithoutCancel(ctx), "scancel", job).Run())
	}
	if missing := s.Missing(); len(missing) > 0 {
		return fmt.Errorf("%d runs did not finish, the first being %s (%s); the tasks' logs are in %s",
			len(missing), RunName(missing[0]), s.Label(missing[0]), filepath.Join(s.Dir, "slurm"))
	}
	return nil
}

func (s *Sweep) submit(ctx context.Context, tasks []int, shards int, options []string) (job string, err error) {
	program, programErr := os.Executable()
	dir, dirErr := filepath.Abs(s.Dir)
	logs := filepath.Join(dir, "slurm")
	if err := errors.Join(programErr, dirErr, os.MkdirAll(logs, 0o777), output.WriteBytes(filepath.Join(logs, "job.sh"), []byte(jobScript))); err != nil {
		return "", err
	}
	var array []string
	for _, task := range tasks {
		array = append(array, strconv.Itoa(task))
	}
	// The log's name is relative, since Slurm reads % and \ in it as patterns.
	ours := []string{"--parsable", "--job-name=genie", "--chdir=" + logs, "--output=%A_%a.log", "--array=" + strings.Join(array, ",")}
	var stderr strings.Builder
	sbatch := exec.CommandContext(ctx, "sbatch", slices.Concat(ours, options, []string{filepath.Join(logs, "job.sh"), program, dir, strconv.Itoa(shards)})...)
	sbatch.Stderr = &stderr
	printed, err := sbatch.Output()
	if err != nil {
		return "", fmt.Errorf("sbatch refused the job (%w): %s", err, strings.TrimSpace(stderr.String()))
	}
	line, _, _ := strings.Cut(string(printed), "\n")
	job, _, _ = strings.Cut(strings.TrimSpace(line), ";")
	return job, nil
}

// await polls squeue with exponential backoff, to spare the controller, and tolerates short outages.
func await(ctx context.Context, job string) error {
	const mostFailures = 20
	for pause, failures := 250*time.Millisecond, 0; ; pause = min(pause*5/4, 30*time.Second) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		listing, err := exec.CommandContext(ctx, "squeue", "--noheader", "--format=%i", "--jobs="+job).CombinedOutput()
		switch text := strings.TrimSpace(string(listing)); {
		case err == nil && text == "", strings.Contains(text, "Invalid job id"):
			return nil
		case err == nil:
			failures = 0
		case failures == mostFailures:
			return fmt.Errorf("squeue keeps failing (%w): %s", err, text)
		default:
			failures++
		}
	}
}

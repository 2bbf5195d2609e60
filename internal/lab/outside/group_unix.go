//go:build unix

package outside

import (
	"os/exec"
	"syscall"
)

// watchdogScript runs in a shell that leads the game's process group, and kills the group
// when its own stdin closes. That happens however the lab ends, even by SIGKILL.
const watchdogScript = `trap '' HUP INT TERM; read -r line; kill -s KILL 0`

// startGroup starts a program in a new process group, and returns a function that kills the
// whole group.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	watchdog := &exec.Cmd{Path: "/bin/sh", Args: []string{"genie-guard", "-c", watchdogScript}, SysProcAttr: &syscall.SysProcAttr{Setpgid: true}}
	if _, err := watchdog.StdinPipe(); err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if watchdog.Start() != nil {
		// With no shell, a lab that is killed must trust the game to exit when its stdin closes.
		return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start()
	}
	cmd.SysProcAttr.Pgid = watchdog.Process.Pid
	kill = func() {
		_ = syscall.Kill(-watchdog.Process.Pid, syscall.SIGKILL)
		_ = watchdog.Wait() // only now, so that no other group can have taken its number
	}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}

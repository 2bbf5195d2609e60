package outside

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// lastWords is how long a game that has failed gets to exit, and its stderr to arrive.
	lastWords = 500 * time.Millisecond
	// goodbye is how long a game gets to exit once its stdin has closed.
	goodbye = 2 * time.Second
)

// A process is one running copy of a game, with whatever it starts in turn.
type process struct {
	*Command
	cmd           *exec.Cmd
	stdin, stdout *os.File
	reader        *bufio.Reader
	stderr        tail
	kill          func() // safe to call at any time, and again
	exited, quiet chan struct{}
	deadline      *time.Timer
	late          atomic.Bool

	line    []byte // reused
	skipped string // the last line of this exchange that was no message
}

// start makes its own pipes. Those of os/exec close when the first process
// exits, which may be only a launcher.
func (c *Command) start() (_ *process, err error) {
	path, err := c.Find()
	if err != nil {
		return nil, err
	}
	inRead, inWrite, inErr := os.Pipe()
	outRead, outWrite, outErr := os.Pipe()
	errRead, errWrite, errErr := os.Pipe()
	defer closeAll(inRead, outWrite, errWrite)
	p := &process{
		Command: c, stdin: inWrite, stdout: outRead, reader: bufio.NewReader(outRead), exited: make(chan struct{}), quiet: make(chan struct{}),
		cmd: &exec.Cmd{Path: path, Args: append([]string{path}, c.Words[1:]...), Dir: c.Dir, Stdin: inRead, Stdout: outWrite, Stderr: errWrite},
	}
	var killFamily func()
	if err = errors.Join(inErr, outErr, errErr); err == nil {
		killFamily, err = startFamily(p.cmd)
	}
	if err != nil {
		closeAll(inWrite, outRead, errRead)
		return nil, fmt.Errorf("cannot start the game: %w", err)
	}
	p.kill = sync.OnceFunc(func() {
		killFamily()
		_ = p.cmd.Process.Kill() // in case it has left its family
		closeAll(inWrite, outRead)
		time.AfterFunc(lastWords, func() { closeAll(errRead) })
	})
	p.deadline = time.AfterFunc(c.Timeout, func() {
		p.late.Store(true)
		p.kill()
	})
	go func() {
		_ = p.cmd.Wait() // ProcessState says how it went
		close(p.exited)
		if p.cmd.ProcessState == nil || !p.cmd.ProcessState.Success() {
			time.AfterFunc(lastWords, p.kill) // a helper of a game that crashed may hold its stdout open
		}
	}()
	go func() {
		_, _ = io.Copy(&p.stderr, errRead)
		close(p.quiet)
	}()
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe holds nothing to lose
	}
}

// converse runs some exchanges. If they fail, the process is gone when it returns.
func (p *process) converse(ctx context.Context, exchanges func() error) error {
	defer context.AfterFunc(ctx, p.kill)()
	err := exchanges()
	p.deadline.Stop()
	if err == nil {
		return nil
	}
	p.stop()
	if f, isFault := errors.AsType[*faultError](err); isFault {
		f.stderr = p.stderr.String()
	}
	return err
}

// silence says why no more came from the game.
func (p *process) silence(awaited string) error {
	deed, cut := "closed its stdin or stdout", len(p.line) > 0
	switch {
	case p.late.Load() && cut:
		deed = fmt.Sprintf("left a line unfinished for %v (arena.timeout), at %s", p.Timeout, excerpt(p.line))
	case p.late.Load():
		deed = fmt.Sprintf("timed out: no %s came within %v (arena.timeout)", awaited, p.Timeout)
		if p.skipped == "" {
			deed += "; does it flush each line?"
		}
	default:
		if p.exitsWithin(lastWords) {
			deed = fmt.Sprintf("ended (%v)", p.cmd.ProcessState)
		}
		if cut {
			deed += " in the middle of the line " + excerpt(p.line)
		} else {
			deed += " before its " + awaited
		}
	}
	f := &faultError{deed: deed, passing: true}
	if p.skipped != "" {
		f.stdout = p.skipped + ` (a message is one JSON object, alone on its line, with a "type" in lower case)`
	}
	return f
}

func (p *process) exitsWithin(patience time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(patience):
		return false
	}
}

// dismiss lets the game exit by itself, if it will. A message that is left over shows that its answers were out of step.
func (p *process) dismiss() (err error) {
	closeAll(p.stdin)
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		for lines := bufio.NewScanner(p.reader); lines.Scan(); {
			err = cmp.Or(err, unasked(lines.Bytes()))
		}
		_, _ = io.Copy(io.Discard, p.reader) // a full pipe would hold it up
	}()
	if !p.exitsWithin(goodbye) {
		p.Warn(fmt.Sprintf("the game was killed: it should exit within %v of its stdin closing", goodbye))
	}
	select {
	case <-drained:
	case <-time.After(lastWords / 10):
	}
	p.stop()
	<-drained
	return err
}

// checkInStep looks at what has already come from the game, before it is sent an episode.
func (p *process) checkInStep() (err error) {
	waiting, _ := p.reader.Peek(p.reader.Buffered())
	for line := range bytes.Lines(waiting) {
		err = cmp.Or(err, unasked(line))
	}
	return err
}

func unasked(line []byte) error {
	if m, _ := parseMessage(line); m.kind != "result" && m.kind != "decide" {
		return nil
	}
	return wrong(`sent a message that nothing asked for, so earlier results may have gone to the wrong episodes, and a run should not be resumed: %s. `+
		`Send one result for each episode; with its "seed" in it, the lab can tell at once`, excerpt(line))
}

func (p *process) stop() {
	p.kill()
	p.exitsWithin(goodbye)
	<-p.quiet
}

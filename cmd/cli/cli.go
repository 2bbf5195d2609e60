package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/npc-emotion-lab/genie/experiments"
)

// Exit codes. Scripts rely on them.
const (
	exitNegative     = 1
	exitBadInput     = 2
	exitInconclusive = 3
	exitFailure      = 4
	exitInterrupted  = 130
)

// A verdictError is the exit code of an answer that has already been printed.
type verdictError int

func (v verdictError) Error() string { return fmt.Sprint("exit code ", int(v)) }

// Run carries out a command line, whose first word is the program's name, and returns the exit code.
func Run(ctx context.Context, args []string) int {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once
	return run(ctx, args, os.Stdout, os.Stderr)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (code int) {
	defer func() {
		if cause := recover(); cause != nil {
			printf(stderr, "genie: a fault in genie itself: %v\n", cause)
			code = exitFailure
		}
	}()
	app := newApp(stdout, stderr)
	if len(args) > 1 && args[1] == completionRequest {
		for _, choice := range complete(app, args[2:]) {
			printf(stdout, "%s\n", choice)
		}
		return 0
	}
	args, err := flagsFirst(app, args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	if verdict, isVerdict := errors.AsType[verdictError](err); isVerdict {
		return int(verdict)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		printf(stderr, "genie: interrupted\n")
		return exitInterrupted
	case errors.Is(err, experiments.ErrBadInput):
		code = exitBadInput
	default:
		code = exitFailure
	}
	printf(stderr, "genie: %v\n", err)
	return code
}

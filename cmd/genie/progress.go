package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/npc-emotion-lab/genie/experiments"
)

// A progress shows a bar with the time left on a terminal, and a line for each
// quarter elsewhere. It uses no colour.
type progress struct {
	out      io.Writer
	unit     string
	bar      *progressbar.ProgressBar
	quarters int
}

func (p *progress) show(now experiments.Progress) {
	if file, isFile := p.out.(*os.File); p.bar == nil && isFile && term.IsTerminal(int(file.Fd())) {
		p.bar = progressbar.NewOptions(now.Total,
			progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(p.unit), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(30), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	if p.bar != nil {
		_ = p.bar.Set(now.Done)
	} else if quarters := 4 * now.Done / now.Total; quarters > p.quarters {
		p.quarters = quarters
		printf(p.out, "%d of %d %s\n", now.Done, now.Total, p.unit)
	}
}

// clear makes room for whatever is printed next.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

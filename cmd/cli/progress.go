package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/render/page"
)

// A progress shows a bar with the time left on a terminal, and elsewhere a line for each
// quarter, and for each minute. It uses no colour.
type progress struct {
	out      io.Writer
	unit     string
	bar      *progressbar.ProgressBar
	quarters int
	lastLine time.Time
}

func (p *progress) show(now result.Progress) {
	if file, isFile := p.out.(*os.File); p.bar == nil && isFile && term.IsTerminal(int(file.Fd())) {
		p.bar = progressbar.NewOptions(now.Total,
			progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(p.unit), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(30), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	if p.bar != nil {
		if now.Total != p.bar.GetMax() {
			p.bar.ChangeMax(now.Total)
		}
		_ = p.bar.Set(now.Done)
		return
	}
	if p.lastLine.IsZero() {
		p.lastLine = time.Now()
	}
	if quarters := 4 * now.Done / now.Total; quarters > p.quarters || time.Since(p.lastLine) >= time.Minute {
		p.quarters, p.lastLine = quarters, time.Now()
		printf(p.out, "%d of %d %s\n", now.Done, now.Total, p.unit)
	}
}

// clear makes room for whatever is printed next.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// A forecast states a stage's episodes before it starts, and its time as soon as
// a few have been timed. From then on it is a progress.
type forecast struct {
	progress
	stage   string
	journal *eval.Journal
	// advise, if set, is called when the rest would take long. It is told how to time any number of episodes.
	advise  func(timeOf func(episodes int) time.Duration)
	isRough bool // the total is only a plan

	hasStarted, hasEstimate bool
}

func (f *forecast) show(now result.Progress) {
	const sample, long = time.Second, 10 * time.Minute
	switch pace := f.journal.Pace(); {
	case !f.hasStarted:
		f.hasStarted = true
		printf(f.out, "%s takes %s%d episodes.\n", f.stage, map[bool]string{true: "about "}[f.isRough], now.Total)
	case f.hasEstimate:
		f.progress.show(now)
	case pace.Busy >= sample && pace.Timed >= 3, pace.Busy >= time.Minute:
		f.hasEstimate = true
		each := pace.Busy / time.Duration(pace.Timed)
		timeOf := func(episodes int) time.Duration {
			// A search waits for each batch, which is about a tenth of it, so further workers are idle.
			return each * time.Duration(episodes) / time.Duration(min(pace.Workers, max(episodes/10, 16)))
		}
		left := timeOf(now.Total) / time.Duration(now.Total) * time.Duration(now.Total-now.Done)
		if pace.Recalled > 0 {
			printf(f.out, "The rest take about %s.\n", roughly(left))
		} else {
			printf(f.out, "That is about %s.\n", roughly(timeOf(now.Total)))
		}
		if left > long && f.advise != nil {
			f.advise(timeOf)
		}
	}
}

// roughly writes a time in the one unit that suits it.
func roughly(d time.Duration) string {
	switch {
	case d < 2*time.Minute:
		return page.Count(max(int(d.Round(time.Second).Seconds()), 1), "second")
	case d < 2*time.Hour:
		return page.Count(int(d.Round(time.Minute).Minutes()), "minute")
	}
	return page.Count(int(d.Round(time.Hour).Hours()), "hour")
}

package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/npc-emotion-lab/genie/experiments/result"
)

// A progress shows a bar with the time left on a terminal, and a line for each
// quarter elsewhere. It uses no colour.
type progress struct {
	out      io.Writer
	unit     string
	bar      *progressbar.ProgressBar
	quarters int
}

func (p *progress) show(now result.Progress) {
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

// A forecast states a job's episodes before it starts, and its time as soon as
// a few have been timed. From then on it is a progress.
type forecast struct {
	progress
	job   string
	calls int
	from  result.Progress
	began time.Time
}

func newForecast(out io.Writer, job string) *forecast {
	return &forecast{progress: progress{out: out, unit: "episodes"}, job: job}
}

func (f *forecast) show(now result.Progress) {
	const warmUp, sample = 2, 300 * time.Millisecond // the first episodes also load the levels
	f.calls++
	switch {
	case f.calls == 1:
		printf(f.out, "%s takes %d episodes.\n", f.job, now.Total)
	case f.calls == warmUp:
		f.from, f.began = now, time.Now()
	case f.began.IsZero():
		f.progress.show(now)
	case time.Since(f.began) >= sample:
		each := time.Since(f.began) / time.Duration(now.Done-f.from.Done)
		printf(f.out, "That is about %v on this machine.\n", max(each*time.Duration(now.Total), time.Second).Round(time.Second))
		f.began = time.Time{}
	}
}

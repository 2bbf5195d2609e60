package workbench

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// jobs runs one run, tune or balance at a time. It outlives the page that started it.
type jobs struct {
	ctx     context.Context // the server's
	running sync.WaitGroup
	mutex   sync.Mutex
	cancel  context.CancelFunc
	last    job
}

// A job is the state of the last of them.
type job struct {
	Kind      string   `json:"kind"`   // "run", "tune" or "balance"; "" before the first
	Status    string   `json:"status"` // "running", "finished", "cancelled" or "failed"
	Folder    string   `json:"folder"`
	Done      int      `json:"done"`
	Total     int      `json:"total"`
	Sentences []string `json:"sentences"`
	Trends    []trend  `json:"trends"`
}

// plainName matches a name that is safe for a folder. An outside game may call itself anything.
var plainName = regexp.MustCompile(`^[\pL\pN_-]{1,50}$`)

func (s *Server) answerStart(ctx context.Context, r *request) (any, error) {
	p, err := s.project(r.Draft)
	if err != nil {
		return nil, err
	}
	if err := p.leftOut(); err != nil {
		return nil, err
	}
	if err := p.game.checkPlayable(); err != nil {
		return nil, err
	}
	e, _, err := s.loader.load(p)
	if err != nil {
		return nil, err
	}
	name, work := e.Plan().Arena, task(nil)
	if e.Outside != nil && !plainName.MatchString(name) {
		name = "game"
	}
	switch r.Kind {
	case "run":
		work, err = s.runTask(e)
	case "tune":
		name = "tune-" + name
		work, err = s.tuneTask(e, r.WinRate)
	case "balance":
		name = "balance-" + name
		work, err = s.balanceTask(e, r)
	default:
		err = input.Errorf("a job is a run, a tune or a balance, not %s", input.Quote(r.Kind))
	}
	if err != nil {
		return nil, err
	}
	if err := s.start(r.Kind, name, work); err != nil {
		return nil, err
	}
	return s.answerJob(ctx, r)
}

func (s *Server) start(kind, name string, work task) error {
	j := &s.jobs
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.last.Status == "running" {
		return &conflictError{j.last.Folder, "is still under way; cancel it first"}
	}
	dir, err := store.MakeNumbered(s.root.Mkdir, name)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(j.ctx)
	j.cancel, j.last = cancel, job{Kind: kind, Status: "running", Folder: filepath.ToSlash(dir)}
	j.running.Go(func() {
		defer cancel()
		sentences, err := work(ctx, filepath.Join(s.dir, dir), result.Options{Workers: s.options.Workers, Progress: func(now result.Progress) {
			j.update(func(j *job) { j.Done, j.Total = now.Done, now.Total })
		}})
		status := "finished"
		if errors.Is(err, context.Canceled) {
			status = "cancelled"
			if kind == "run" {
				sentences = []string{s.forPage("The finished generations are kept. In this folder, genie run " + filepath.ToSlash(dir) + " --resume goes on.")}
			}
		} else if err != nil {
			status, sentences = "failed", []string{s.forPage(err.Error())}
		}
		_ = s.root.Remove(dir) // only if the job has left it empty
		j.update(func(j *job) { j.Status, j.Sentences = status, sentences })
	})
	return nil
}

func (j *jobs) update(change func(*job)) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	change(&j.last)
}

func (s *Server) answerJob(context.Context, *request) (any, error) {
	s.jobs.mutex.Lock()
	defer s.jobs.mutex.Unlock()
	return s.jobs.last, nil
}

func (s *Server) answerCancel(context.Context, *request) (any, error) {
	s.jobs.mutex.Lock()
	defer s.jobs.mutex.Unlock()
	if s.jobs.cancel != nil {
		s.jobs.cancel()
	}
	return s.jobs.last, nil
}

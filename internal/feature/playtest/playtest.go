// Package playtest holds the episodes that people play: whom each participant meets next, the
// playthroughs and answers that are stored, and the figures of the GENIE paper's perception study.
// The page on which they play is in internal/ui/player.
//
// Each playthrough and each participant's answers are one file, written atomically. All else, such as
// playtests.csv and a participant's live pool, is derived from those files, so a kill cannot put two out of step.
package playtest

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/eval"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Limits on a folder.
const (
	MaxPlaythroughs = 10_000
	MaxCode         = 9999
)

// Purposes keep random streams apart. They start above those of the other searches.
const (
	forEpisode uint64 = 600 + iota
	forPool
	forOrder
	forPairs
	forRandomAnswers
)

// Options say whom the players meet, and what they are asked.
type Options struct {
	result.Options
	Cast    config.Cast   // nil for random genomes
	Ladder  []genome.Rung // in place of a cast: the player picks a rung, or the pool starts from them
	WinRate float64       // if above 0, each participant meets a live pool with this target
	Forms   []Form        // if any, it is a study
	Group   string        // under which playtests.csv counts the episodes; empty for a default
	Budget  int           // the most episodes that the folder is to finish; 0 for no limit
	// Scripted lets the scripted player stand in for people, in a dry run.
	Scripted bool
}

var groupName = regexp.MustCompile(`^\pL[\pL\pN _.-]{0,39}$`)

func (o *Options) check(e *config.Experiment) error {
	switch spec := e.Spec(); {
	case spec.Controls == nil && e.Outside != nil:
		return input.Errorf("people play an outside game in the game itself; write their wins and games to a CSV file for genie calibrate")
	case spec.Controls == nil:
		return input.Errorf("the arena %s has no controls, so nobody can play it", spec.Name)
	case o.Group != "" && !groupName.MatchString(o.Group):
		return input.Errorf("the group %s must start with a letter, and have at most 40 letters, digits, spaces, points and dashes", input.Quote(o.Group))
	case o.Budget > MaxPlaythroughs:
		return input.Errorf("a playtest holds at most %d episodes, not %d", MaxPlaythroughs, o.Budget)
	case o.Cast != nil && (o.Ladder != nil || o.WinRate > 0):
		return input.Errorf("a population is one fixed cast; for a ladder or the live pool, give only the folder of a tune as the ladder")
	case o.Forms != nil && (o.Ladder != nil || o.WinRate > 0):
		return input.Errorf("in a study everyone meets the same cast, so it takes no ladder and no win rate")
	}
	return nil
}

// A Playtest is a folder that is open for play. It is not safe for concurrent use.
type Playtest struct {
	Records
	Experiment *config.Experiment

	options   Options
	casts     []config.Populations     // one for each of the setup's
	pools     map[int]*participantPool // by participant, as far as they have been needed
	evaluator *eval.Evaluator
	lock      io.Closer
	unsaved   []record // oldest first, so that a save which fails midway leaves no gap
}

// A record is a file that is still to be written.
type record struct {
	name    string // a path in the folder
	content any
}

// Open starts a playtest in a folder, or goes on with the one that is there. The caller must close it.
func Open(ctx context.Context, e *config.Experiment, dir string, o Options) (_ *Playtest, err error) {
	if err := o.check(e); err != nil {
		return nil, err
	}
	p := &Playtest{Records: Records{Dir: dir, Answers: map[int]*Answers{}}, Experiment: e, options: o, pools: map[int]*participantPool{}}
	if p.evaluator, err = eval.New(e, result.Options{Workers: o.Workers}); err != nil {
		return nil, err
	}
	if err := p.open(ctx); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Playtest) open(ctx context.Context) (err error) {
	if err := p.setUp(ctx); err != nil {
		return err
	}
	if p.lock, err = store.Playtest.Claim(p.Dir, true); err != nil {
		return err
	}
	if store.Holds(p.Dir, store.PlaytestFile) {
		earlier, err := Read(p.Dir)
		if err != nil {
			return err
		}
		if differs := earlier.differenceFrom(&p.Setup); differs != "" {
			return input.Errorf("%s holds a playtest that differs in %s; choose another folder", p.Dir, differs)
		}
		if !earlier.asksAs(&p.Setup) {
			return input.Errorf("%s holds a study with other forms; choose another folder", p.Dir)
		}
		p.Records = *earlier
	} else if err := output.WriteJSON(filepath.Join(p.Dir, store.PlaytestFile), p.Setup); err != nil {
		return err
	}
	if err := p.writeInputs(); err != nil {
		return err
	}
	return p.Save()
}

// writeInputs copies the experiment and the casts, which replays and calibrate read.
func (p *Playtest) writeInputs() error {
	for _, folder := range []string{playthroughsFolder, answersFolder, castsFolder} {
		if err := os.MkdirAll(filepath.Join(p.Dir, folder), 0o777); err != nil {
			return err
		}
	}
	if store.Holds(p.Dir, store.ExperimentFile) { // which is written last
		return nil
	}
	for i, cast := range p.Casts {
		if cast.File == "" {
			continue
		}
		if err := p.writeCast(cast.File, p.casts[i]); err != nil {
			return err
		}
	}
	return p.Experiment.WriteFiles(p.Dir)
}

func (p *Playtest) writeCast(file string, genomes config.Populations) error {
	return p.Experiment.WriteCast(filepath.Join(p.Dir, filepath.FromSlash(file)), p.Experiment.CastOf(genomes))
}

// Save writes what is new, and the tables. After a failure, such as a full disk, it may be called again.
func (p *Playtest) Save() error {
	for len(p.unsaved) > 0 {
		if err := output.WriteJSON(filepath.Join(p.Dir, p.unsaved[0].name), p.unsaved[0].content); err != nil {
			return err
		}
		p.unsaved = p.unsaved[1:]
	}
	if err := p.writeMetCasts(); err != nil {
		return err
	}
	return WriteTables(p.Dir, []*Records{&p.Records})
}

// IsSpent reports whether the folder may take no more episodes.
func (p *Playtest) IsSpent() bool {
	return len(p.Playthroughs) >= MaxPlaythroughs || p.options.Budget > 0 && p.finishedCount() >= p.options.Budget
}

// Close releases the folder.
func (p *Playtest) Close() error {
	if p.lock == nil {
		return p.evaluator.Close()
	}
	return errors.Join(p.evaluator.Close(), p.lock.Close())
}

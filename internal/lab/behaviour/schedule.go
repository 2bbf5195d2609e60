package behaviour

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

const (
	scheduleFormat = 1

	// HoursPerDay is the length of a day.
	HoursPerDay = 24
	// SlotsPerHour is how many letters a diary has for each hour.
	SlotsPerHour = 10
	// ActivityLetters stand for the activities in a diary, in order.
	ActivityLetters = "abcdefghi"
	// OtherActivity stands for any other activity.
	OtherActivity = '.'
)

// A Schedule is how some populations spend their days.
type Schedule struct {
	Format     int      `json:"format"`
	Arena      string   `json:"arena"`
	Emotions   []string `json:"emotions"`
	Signed     Signed   `json:"signed,omitempty"`
	Activities []string `json:"activities"`
	// Start is the hour at which episodes, shares and diaries begin.
	Start    float64   `json:"start"`
	Episodes int       `json:"episodes"` // played to measure each routine's shares
	Day      int       `json:"day"`      // of the diaries, counted from 1
	Routines []Routine `json:"routines"`
}

// A Routine is one population's part of a schedule.
type Routine struct {
	Name string `json:"name"`
	// Shares give, for each hour from the start, the share of time in each activity.
	Shares  [][]float64 `json:"shares"`
	Diaries []Diary     `json:"diaries"` // by place in the roster, of the first episode
}

// A Diary is one NPC's day, with a letter for its activity in each slot of time.
type Diary struct {
	Class  string    `json:"class"`
	Genome []float64 `json:"genome"`
	Slots  string    `json:"slots"`
}

// NewSchedule returns a schedule with nothing in it.
func NewSchedule() *Schedule { return &Schedule{Format: scheduleFormat, Activities: []string{}} }

// ReadSchedule reads the schedule in a folder, or returns nil if there is none.
func ReadSchedule(dir string) (*Schedule, error) {
	s, at := &Schedule{}, input.Place{File: filepath.Join(dir, store.ScheduleFile)}
	if _, err := os.Stat(at.File); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err := document.DecodeFile(at.File, scheduleFormat, s); err != nil {
		return nil, err
	}
	if len(s.Activities) > len(ActivityLetters) || s.Start < 0 || s.Start >= HoursPerDay || len(s.Routines) == 0 || slices.ContainsFunc(s.Routines, s.isDamaged) {
		return nil, at.Errorf("the schedule is damaged; remove it to draw the other plots")
	}
	return s, nil
}

func (s *Schedule) isDamaged(r Routine) bool {
	areShares := func(values []float64, count int) bool {
		return len(values) == count && !slices.ContainsFunc(values, func(value float64) bool { return value < 0 || value > 1 })
	}
	return len(r.Shares) != HoursPerDay || len(r.Diaries) == 0 ||
		slices.ContainsFunc(r.Shares, func(shares []float64) bool { return !areShares(shares, len(s.Activities)) }) ||
		slices.ContainsFunc(r.Diaries, func(d Diary) bool {
			return !areShares(d.Genome, len(s.Emotions)) || len(d.Slots) != HoursPerDay*SlotsPerHour || strings.Trim(d.Slots, ActivityLetters[:len(s.Activities)]+string(OtherActivity)) != ""
		})
}

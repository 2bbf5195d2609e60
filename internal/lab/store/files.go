// Package store knows the folders that genie writes: the names of their files,
// which kind a folder is, and who may write to it.
//
// A folder's kind shows in a marker file. A writer first claims the folder, which
// takes an advisory file lock and refuses whatever would overwrite a result. Work
// that did not finish is flagged, so that it never stands in the way of its own retry.
package store

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// The files of result folders.
const (
	ExperimentFile  = "experiment.yaml"
	StatusFile      = "run.json"
	SummaryFile     = "summary.json"
	PopulationFile  = "population.json"
	GenerationsFile = "generations.csv"
	IndividualsFile = "individuals.csv"
	LivesFile       = "lives.csv"
	EpisodesFile    = "episodes.csv"
	BehaviourFile   = "behaviour.json"
	ScheduleFile    = "schedule.json"
	PageFile        = "report.html"
	SweepFile       = "sweep.json"
	SweepTableFile  = "sweep.csv"
	EffectsFile     = "effects.csv"
	TuneFile        = "tune.json"
	ArchiveFile     = "archive.json"
	CommandFile     = "command.json"
	PlayersFile     = "players.json"
	LadderFile      = "ladder.json"
	AdaptFile       = "adapt.json"
	BalanceFile     = "balance.json"
	ChangesFile     = "rules.diff"
	ExploitFile     = "exploit.json"
	SuggestFile     = "suggest.json"
	PatchFile       = "trees.patch"
	PlaytestFile    = "playtest.json"
	PlaytestsFile   = "playtests.csv"
	AnswersFile     = "answers.csv"
	ReplayFile      = "replay.html"
	StallFile       = "stall.html"
	PlotFile        = "plot.json"
	ProbeFile       = "probe.json"
	ProbeTableFile  = "probe.csv"
	VillagersFile   = "villagers.csv"
	GedcomFile      = "village.ged"
	LevelFile       = "map.level"
	PinsFile        = "play-pins.json"
	CastFile        = "play-cast.json" // a population file, named so that its folder is not taken for a rung of a ladder
	lockFile        = ".lock"
	// PlayInputsFolder, in a play's folder, holds the experiment, cast and pins that were played.
	PlayInputsFolder = "play-inputs"
	// EarlierSuffix, with a number, ends the name of a file that has been set aside.
	EarlierSuffix = ".earlier-"
)

// Reserved are the names that the copy of a user's file may not take beside a saved experiment.
var Reserved = []string{
	ExperimentFile, StatusFile, SummaryFile, PopulationFile, GenerationsFile, IndividualsFile, LivesFile,
	BehaviourFile, ScheduleFile, PageFile, SweepTableFile, EffectsFile, TuneFile, ArchiveFile, CommandFile,
	PlayersFile, LadderFile, AdaptFile, BalanceFile, ChangesFile, PlotFile, lockFile,
	ExploitFile, SuggestFile, PatchFile, ReplayFile, StallFile, PinsFile, CastFile,
	PlaytestFile, PlaytestsFile, AnswersFile,
}

// IndividualColumns start each row of individuals.csv. The genes follow, so no emotion may be named like one.
var IndividualColumns = []string{"replicate", "generation", "class", "id", "parent_a", "parent_b", "origin", "lives", "fitness", "barred"}

// A Kind is a kind of folder, named after the command that writes it.
type Kind struct {
	Name string
	// Marker is the file by which the kind is known. A kind that has one needs a folder to itself.
	Marker string
	// A Resumable kind writes its marker first. Any other writes it last, so that a folder which has it is whole.
	Resumable bool
	// Files are never overwritten by a kind with no marker, which may share its folder.
	Files []string
	// Folder, if any, is written too, but does not stand in the way of the next writer, which sets it aside.
	Folder string
}

// The kinds that need a folder to themselves.
var (
	Sweep    = &Kind{Name: "sweep", Marker: SweepFile, Resumable: true}
	Tune     = &Kind{Name: "tune", Marker: TuneFile}
	Adapt    = &Kind{Name: "adapt", Marker: AdaptFile}
	Balance  = &Kind{Name: "balance", Marker: BalanceFile}
	Exploit  = &Kind{Name: "exploit", Marker: ExploitFile}
	Suggest  = &Kind{Name: "suggest", Marker: SuggestFile}
	Playtest = &Kind{Name: "playtest", Marker: PlaytestFile, Resumable: true}
	Run      = &Kind{Name: "run", Marker: StatusFile, Resumable: true}

	marked = []*Kind{Sweep, Tune, Adapt, Balance, Exploit, Suggest, Playtest, Run} // list each here, so that KindOf knows it
)

// The kinds that may share a folder.
var (
	Play        = &Kind{Name: "play", Files: []string{SummaryFile, StatusFile}, Folder: PlayInputsFolder}
	Probe       = &Kind{Name: "probe", Files: append([]string{ProbeFile, ProbeTableFile}, Pictures("probe")...)}
	Calibration = &Kind{Name: "calibrate", Files: append([]string{PlayersFile}, Pictures("calibration")...)}
	Comparison  = &Kind{Name: "report", Files: append([]string{EffectsFile, PageFile}, Pictures("effects")...)}
	Merger      = &Kind{Name: "report", Files: []string{PlaytestsFile, AnswersFile, PageFile}} // of playtests
	Village     = &Kind{Name: "village", Files: append([]string{people.VillageFile, VillagersFile, GedcomFile, PageFile}, Pictures("population")...)}
	Map         = &Kind{Name: "map", Files: append(Pictures("map"), LevelFile)}
	Project     = &Kind{Name: "init", Files: []string{ExperimentFile}}
	Engine      = &Kind{Name: "init"}     // a game's project, whose writer checks each file
	Export      = &Kind{Name: "export"}   // its manifest says what it may replace
	Drawings    = &Kind{Name: "drawings"} // these can be drawn again, so they replace earlier ones
)

// Protecting returns a kind that also keeps some further files from being overwritten.
func (k Kind) Protecting(files ...string) *Kind {
	k.Files = slices.Concat(k.Files, files)
	return &k
}

// IsResult reports whether a file has the name of one of a result's JSON files, which a trace could otherwise replace.
func IsResult(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return filepath.Ext(name) != ".html" && (slices.Contains(Reserved, name) || slices.Contains([]string{SweepFile, ProbeFile, people.VillageFile}, name))
}

// Pictures lists the files in which a plot of that name is saved.
func Pictures(name string) []string { return []string{name + ".png", name + ".svg", name + ".pdf"} }

// KindOf returns the kind whose marker a folder holds, or nil.
func KindOf(dir string) *Kind {
	for _, kind := range marked {
		if Holds(dir, kind.Marker) {
			return kind
		}
	}
	return nil
}

// ExperimentFolder is dir or, for a rung or a scenario that has no experiment of its own, the folder above.
func ExperimentFolder(dir string) string {
	if Holds(dir, ExperimentFile) {
		return dir
	}
	return filepath.Join(dir, "..")
}

// GameFile is the copy of an outside game's spec that goes with a saved experiment.
const GameFile = "game.json"

// IsOfOutsideGame reports whether a result was played in an outside game.
func IsOfOutsideGame(dir string) bool { return Holds(ExperimentFolder(dir), GameFile) }

// Holds reports whether a folder holds a file of that name.
func Holds(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// Package config reads, checks, saves and hashes an experiment.
//
// An experiment is three layers of one YAML document: the arena's preset, the
// user's file, and overrides. The reader merges them, checks each section, and
// prepares the arena, so an [Experiment] is always ready to play. Keys that hold
// one value are rows of the table in keys.go.
package config

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/experiments/result"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
	"github.com/npc-emotion-lab/genie/internal/minds/moods"
)

// An Experiment is a checked experiment file with its trees and levels. Nothing
// may change it once it is loaded, so that several goroutines can play it.
type Experiment struct {
	Arena   arenas.Arena
	Stage   arenas.Stage
	Outside *OutsideGame // nil unless the arena is another program
	// VariantKey is empty unless [Experiment.With] made this one, and then stands for what it changed.
	VariantKey string
	stageKey   string // likewise, for the last change that prepared the arena again

	Seed          uint64
	Replicates    int
	Population    int
	Generations   int
	Lives         int // the key "episodes"
	FreshEpisodes int
	RecordLives   bool
	Player        arenas.Player
	PlayerTree    *dtree.Tree // or nil; see [Experiment.TreeFor]
	playerFile    sourceFile
	Opponents     []arenas.Player    // further ones, for the final figures
	Rules         map[string]float64 // only those that the experiment sets
	Levels        []arenas.Level     // none if the arena makes its own
	located       map[int][]byte     // the levels made from Tiled maps, with the line of each marker

	Emotions     genome.Set
	pinned       []string        // the emotions under the key "pin"
	Absent       []string        // the arena's emotions that are not evolved, which trees read as 0
	Feelings     *feelings.Model // nil if minds have no such senses
	feelingsFile sourceFile
	Moods        *moods.Table // nil unless they are on
	moods        moodSettings
	draw         string
	Classes      []*Class // those that play
	inactive     []*Class // those with a count of 0
	residents

	Scoring       fitness.Table
	Delegate      fitness.Delegate // if set, it scores instead of the table
	Breeding      genome.Breeding
	Search        string
	Ranking       string
	Goal          *result.Goal // or nil
	GoalEpisodes  int          // the fewest in a generation; 0 unless the goal has a win rate
	replacement   string
	survivorShare float64 // kept even while unused, so that a saved experiment shows it
	startFile     sourceFile
	Start         Cast // nil starts from random genomes

	axes       []axis
	sweptMap   *document.Node // the key "map", if the sweep changes it
	sweptFiles map[*document.Node]sourceFile
	reload     func([]document.Override) (*Experiment, error)

	presetChanges  []presetChange // since the preset's release, whether or not this experiment has them
	tookLatest     bool           // it was loaded with them, by the preset's bare name
	reloadToResume func(dir string) (*Experiment, error)

	folder   string // of the experiment's file
	warnings []string
	Warn     func(string) // is told of what is odd during play
}

// A Class is a kind of NPC, with its mind.
type Class struct {
	arenas.Class
	mindFile sourceFile
	compiledMind
	Genes genome.Set // the experiment's emotions, within the class's own bounds
}

// A sourceFile is a file that an experiment names, as it was when read.
type sourceFile struct {
	name string
	data []byte
}

// Plan says what the experiment will do.
func (e *Experiment) Plan() result.Plan {
	return result.Plan{
		Arena: e.Arena.Spec.Name, Classes: e.ClassNames(), Emotions: e.Emotions.Names(),
		Population: e.Population, Generations: e.Generations, Replicates: e.Replicates, Selection: e.selectionName(),
		Outside: e.Outside != nil, Nondeterministic: e.Outside != nil && !e.Outside.deterministic,
		Signed: behaviour.SignedAmong(e.Emotions.Names(), e.Arena.Spec.Emotions), Endings: e.Endings(), Goal: e.Goal,
	}
}

func (e *Experiment) selectionName() string {
	if e.Search == RandomSearch {
		return "random-search"
	}
	return string(e.Breeding.Selection)
}

// Budget returns the fewest episodes that a run plays. NPCs that the player does not reach add to them.
func (e *Experiment) Budget() int {
	perGeneration := e.GoalEpisodes
	for _, slots := range e.Slots() {
		perGeneration = max(perGeneration, (e.Population*e.Lives+len(slots)-1)/len(slots))
	}
	measured := (1 + min(e.Generations, 1)) * (1 + len(e.Opponents)) * e.FreshEpisodes
	return e.SampleEpisodes() + e.Replicates*((e.Generations+1)*perGeneration+measured)
}

// Spec describes the experiment's arena, with any senses that its feelings add.
func (e *Experiment) Spec() arenas.Spec {
	spec := e.Arena.Spec
	spec.Senses = e.senses()
	return spec
}

// Layout returns a level, counted from 0, as it is played: in our format, with every marker placed.
func (e *Experiment) Layout(level int) ([]byte, error) {
	if e.Stage.Layout == nil {
		return nil, input.Errorf("the arena %s does not show its levels", e.Arena.Spec.Name)
	}
	if level < 0 || level >= e.Stage.Levels {
		return nil, input.Errorf("the experiment has the levels 0 to %d, not %d", e.Stage.Levels-1, level)
	}
	return e.Stage.Layout(level), nil
}

// Warnings lists what is allowed but probably not meant, such as a dead branch
// or an emotion that no tree reads.
func (e *Experiment) Warnings() []string { return slices.Clone(e.warnings) }

// Setup is what the arena was prepared with.
func (e *Experiment) Setup() arenas.Setup {
	setup := arenas.Setup{Rules: e.allRules(), Levels: e.locatedLevels(), Residents: e.households}
	for _, c := range e.Classes {
		setup.Classes = append(setup.Classes, c.Class)
	}
	return setup
}

func (e *Experiment) allRules() map[string]float64 {
	rules := map[string]float64{}
	for _, rule := range e.Arena.Spec.Rules {
		rules[rule.Name] = e.ruleValue(rule)
	}
	return rules
}

// ClassNames lists the classes that play.
func (e *Experiment) ClassNames() []string {
	names := make([]string, len(e.Classes))
	for i, c := range e.Classes {
		names[i] = c.Name
	}
	return names
}

// Slots lists, for each class, its slots in the roster.
func (e *Experiment) Slots() [][]int {
	slots := make([][]int, len(e.Classes))
	for slot, class := range e.Stage.Roster {
		slots[class] = append(slots[class], slot)
	}
	return slots
}

// Tree returns the tree of a class that plays, or nil for any other name and
// for a class that has another kind of mind, or none.
func (e *Experiment) Tree(class string) *dtree.Tree {
	if i := input.Index(e.ClassNames(), class); i >= 0 {
		return e.Classes[i].Tree
	}
	return nil
}

// SampleEpisodes are played to sample the situations over which variety is
// measured. They are fewer in a crowd, where one episode has situations enough.
func (e *Experiment) SampleEpisodes() int {
	const mostEpisodes, enoughLives = 40, 2000
	return max(1, min(mostEpisodes, enoughLives/len(e.Stage.Roster)))
}

func (e *Experiment) warn(at input.Place, format string, args ...any) {
	e.warnings = append(e.warnings, at.Sprintf(format, args...))
}

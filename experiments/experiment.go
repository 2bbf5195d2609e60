package experiments

import (
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/fitness"
	"github.com/npc-emotion-lab/genie/genome"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

// ErrBadInput matches, through errors.Is, every error that the user's files or
// options caused. Any other error is a failure while running.
var ErrBadInput = input.ErrBad

// An Experiment is a checked experiment file with its trees and levels. It
// never changes, and may be run or played from several goroutines.
type Experiment struct {
	arena   arenas.Arena
	stage   arenas.Stage
	outside *outsideGame // nil unless the arena is another program

	seed          uint64
	replicates    int
	population    int
	generations   int
	lives         int // the key "episodes"
	freshEpisodes int
	recordLives   bool
	player        arenas.Player
	opponents     []arenas.Player // further ones, for the final figures
	rules         map[string]float64
	levels        []arenas.Level
	located       map[int][]byte // the levels made from Tiled maps, with the line of each marker
	emotions      genome.Set
	pinned        []string        // the emotions under the key "pin"
	absent        []string        // the arena's emotions that are not evolved, which trees read as 0
	feelings      *feelings.Model // nil if minds have no such senses
	feelingsFile  sourceFile
	draw          draw
	classes       []*class // those that play
	benched       []*class // those with a count of 0
	moods         moodSettings
	table         fitness.Table
	delegate      fitness.Delegate // if set, it scores instead of the table
	breeding      genome.Breeding
	search        search
	replacement   replacement
	survivorShare float64 // kept even while unused, so that a saved experiment shows it
	startFile     sourceFile
	start         Cast // nil starts from random genomes

	township

	axes       []axis
	sweptMap   *document.Node // the key "map", if the sweep changes it
	sweptFiles map[*document.Node]sourceFile
	reload     func([]document.Override) (*Experiment, error)

	warnings []string
}

type class struct {
	arenas.Class
	mindFile sourceFile
	brain
	genes genome.Set // the experiment's emotions, within the class's own bounds
}

// A sourceFile is a file that an experiment names, as it was when read.
type sourceFile struct {
	name string
	data []byte
}

// A Plan is what an experiment will do.
type Plan struct {
	Arena       string   `json:"arena"`
	Classes     []string `json:"classes"`
	Emotions    []string `json:"emotions"`
	Population  int      `json:"population"` // of each class
	Generations int      `json:"generations"`
	Replicates  int      `json:"replicates"`
	Selection   string   `json:"selection"`         // or "random-search"
	Outside     bool     `json:"outside,omitempty"` // the arena is another program
	// Nondeterministic is set if that game is declared not to repeat for the same seed.
	Nondeterministic bool `json:"nondeterministic,omitempty"`
	// Signed lists the genes that are shown as traits, from -1 to 1. Data keeps them from 0 to 1.
	Signed []string `json:"signed,omitempty"`
	// Endings lists how a story can end, with "none" last. The metric "ending_NAME_rate" gives the share of each.
	Endings []string `json:"endings,omitempty"`
}

// Plan says what the experiment will do.
func (e *Experiment) Plan() Plan {
	return Plan{
		Arena: e.arena.Spec.Name, Classes: e.classNames(), Emotions: e.emotions.Names(),
		Population: e.population, Generations: e.generations, Replicates: e.replicates, Selection: e.selectionName(),
		Outside: e.outside != nil, Nondeterministic: e.outside != nil && !e.outside.deterministic,
		Signed: behaviour.SignedAmong(e.emotions.Names(), e.arena.Spec.Emotions), Endings: e.endings(),
	}
}

func (e *Experiment) selectionName() string {
	if e.search == randomSearch {
		return "random-search"
	}
	return string(e.breeding.Selection)
}

func (e stagehand) Budget() int {
	perGeneration := 0
	for _, seats := range e.seats() {
		perGeneration = max(perGeneration, (e.population*e.lives+len(seats)-1)/len(seats))
	}
	measured := (1 + min(e.generations, 1)) * (1 + len(e.opponents)) * e.freshEpisodes
	return e.episodesForBank() + e.replicates*((e.generations+1)*perGeneration+measured)
}

// Spec describes the experiment's arena, with any senses that its feelings add.
func (e *Experiment) Spec() arenas.Spec {
	spec := e.arena.Spec
	spec.Senses = e.senses()
	return spec
}

func (e stagehand) Layout(level int) ([]byte, error) {
	if e.stage.Layout == nil {
		return nil, input.Errorf("the arena %s does not show its levels", e.arena.Spec.Name)
	}
	if level < 0 || level >= e.stage.Levels {
		return nil, input.Errorf("the experiment has the levels 0 to %d, not %d", e.stage.Levels-1, level)
	}
	return e.stage.Layout(level), nil
}

// Warnings lists what is allowed but probably not meant, such as a dead branch
// or an emotion that no tree reads.
func (e *Experiment) Warnings() []string { return slices.Clone(e.warnings) }

func (e *Experiment) setup() arenas.Setup {
	setup := arenas.Setup{Rules: e.allRules(), Levels: e.locatedLevels(), Residents: e.residents}
	for _, c := range e.classes {
		setup.Classes = append(setup.Classes, c.Class)
	}
	return setup
}

func (e *Experiment) allRules() map[string]float64 {
	rules := map[string]float64{}
	for _, rule := range e.arena.Spec.Rules {
		rules[rule.Name] = e.ruleValue(rule)
	}
	return rules
}

func (e *Experiment) classNames() []string {
	names := make([]string, len(e.classes))
	for i, c := range e.classes {
		names[i] = c.Name
	}
	return names
}

// decidesForAny reports whether the lab decides for any class.
func (e *Experiment) decidesForAny() bool {
	return slices.ContainsFunc(e.classes, func(c *class) bool { return c.decides() })
}

func (e *Experiment) warn(at input.Place, format string, args ...any) {
	e.warnings = append(e.warnings, at.Sprintf(format, args...))
}

package arenas

// A Spec is everything that an experiment may name in an arena.
type Spec struct {
	Name     string  `json:"name"`
	About    string  `json:"about"`
	Classes  []Entry `json:"classes"`
	Emotions []Entry `json:"emotions"` // those that its preset evolves; one with a Range of -1 to 1 is shown so, as a trait
	Senses   []Entry `json:"senses"`
	Actions  []Entry `json:"actions"`
	Events   []Entry `json:"events"`
	Rules    []Rule  `json:"rules"`
	Styles   []Entry `json:"styles"`  // of the player; an arena with none has no player
	Markers  []Entry `json:"markers"` // what a level may mark
	// PlayerSenses and PlayerActions, if an arena has them, let a mind choose for the player: see
	// [Episode.PlayerMind]. The first action does whatever the script would do.
	PlayerSenses  []Entry `json:"player_senses,omitempty"`
	PlayerActions []Entry `json:"player_actions,omitempty"`
	// Controls, if set, let a [Person] play.
	Controls *Controls `json:"-"`
	// Places are where a [Decision] may send an NPC.
	Places []Entry `json:"places,omitempty"`
	// Jobs are what a [Resident] may do for a living.
	Jobs []Entry `json:"jobs,omitempty"`
	// Needs are the senses, from 0 to 1, that a replay shows as bars.
	Needs []string `json:"needs,omitempty"`
	// Clock, if set, is the sense that gives the hour of the day. A game second
	// is then an hour, and a run plots how its NPCs spend the day.
	Clock string `json:"clock,omitempty"`
	// Traits are how tuning tells NPCs apart. If there are none, each action is one.
	Traits []Trait `json:"traits"`
	// DecisionsPerSecond is how often an NPC decides, in game time.
	DecisionsPerSecond float64 `json:"decisions_per_second"`
}

// An Entry describes one named thing.
type Entry struct {
	Name  string `json:"name"`
	About string `json:"about"`
	Unit  string `json:"unit,omitempty"`
	Range *Range `json:"range,omitempty"`
	// Duration is how many game seconds an action runs before the next decision.
	Duration float64 `json:"duration,omitempty"`
	// Place, if set, is the only one of the spec's at which an action can be done.
	Place string `json:"place,omitempty"`
	// Together is set for an action that needs another NPC to be there.
	Together bool `json:"together,omitempty"`
	// Final is set for an event after which an NPC never decides, such as its death.
	Final bool `json:"-"`
	// Waits is set for an action whose purpose is to stay put, such as keeping watch. An NPC
	// that stands still in it is not reported as stuck.
	Waits bool `json:"-"`
}

// A Trait is a measure of what an NPC does: the share of its decisions that go
// to some actions, or else the mean of a sense. With neither, it is the mean in
// a life of the event of its name or, if there is none, of the lifespan.
type Trait struct {
	Name    string   `json:"name"`
	Actions []string `json:"actions,omitempty"`
	Sense   string   `json:"sense,omitempty"`
	// While, if set, is a sense. Only the decisions made while it is above 0 count.
	While string `json:"while,omitempty"`
	// Low and High say what an NPC at either end does, as in "keeps its distance".
	Low  string `json:"low"`
	High string `json:"high"`
}

// A Range is a closed interval: it includes Min and Max.
type Range struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// A Rule is a balance number that users may change. Dots in its name group it
// with others, as in "weapons.rifle.damage".
type Rule struct {
	Entry
	Default  float64 `json:"default"`
	Whole    bool    `json:"whole,omitempty"`
	PerClass bool    `json:"per_class,omitempty"` // a class may have its own value
	// Added marks a rule that came after the arena's release. At its default the arena plays as
	// released, and stored runs and baselines that lack it still match.
	Added bool `json:"-"`
}

// HasPlayer reports whether the arena has a player, and so wins and losses.
func (s Spec) HasPlayer() bool { return len(s.Styles) > 0 }

// Names lists the names of entries, in order.
func Names(entries []Entry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names
}

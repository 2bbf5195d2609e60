package balance

import (
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/estimate"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// Format is the version of balance.json.
const Format = 1

// A Report is the content of balance.json. It has either a Change or a Survey.
type Report struct {
	Format   int    `json:"format"`
	Arena    string `json:"arena"`
	HasCast  bool   `json:"has_cast"` // or else the genomes were random
	Episodes int    `json:"episodes"` // all that were played
	// WinRate and its interval are under the new rules or, in a survey, the experiment's.
	WinRate  float64    `json:"player_win_rate"`
	Interval [2]float64 `json:"interval"`
	*Change
	*Survey
	// Cliffs are those that a survey confirmed, or the one that holds a missed target.
	Cliffs []Cliff `json:"cliffs"`
	// Arguments repeat the command from within its folder, on the experiment saved there.
	Arguments []string `json:"arguments"`

	experiment *config.Experiment // with the new rules
	cast       config.Cast
}

// A Change is the answer to a target.
type Change struct {
	Target   float64                `json:"target"`
	Verdict  estimate.TargetVerdict `json:"verdict"`
	Rules    map[string]float64     `json:"rules"` // only those changed
	OldRules map[string]float64     `json:"rules_before"`
	Before   Figure                 `json:"before"`
	Measured int                    `json:"measured_episodes"` // behind the verdict
	// RanOut says that the budget limited the search, so that a better change may exist.
	RanOut bool `json:"budget_ran_out"`
}

// A Figure is a win rate, with its 95% interval.
type Figure struct {
	WinRate  float64    `json:"player_win_rate"`
	Interval [2]float64 `json:"interval"`
	Episodes int        `json:"episodes"`
}

// A Survey says which rules matter.
type Survey struct {
	Effects []Effect `json:"effects"` // the largest first
	// Scanned lists the rules that were searched for cliffs.
	Scanned []string `json:"scanned"`
	// ScanEpisodes were played at each of their values.
	ScanEpisodes int `json:"scan_episodes"`
}

// An Effect is what a rise of 10% in one rule does to the player's win rate, in percentage points.
type Effect struct {
	Rule     string     `json:"rule"`
	Points   float64    `json:"points"`
	Interval [2]float64 `json:"interval"`
	// From and To are the values compared. Where they are not a rise of 10%, the points are scaled to one.
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Skipped says why the rule was not played, if it was not.
	Skipped Reason `json:"skipped,omitempty"`
}

// IsClear reports whether the interval gives the effect's sign.
func (e Effect) IsClear() bool { return estimate.ExcludesZero(e.Interval) }

// A Reason is why a survey leaves a rule alone.
type Reason string

// The reasons.
const (
	OtherStyle Reason = "other_style" // it belongs to another style of player
	AtZero     Reason = "zero"        // 10% of it is nothing
	Switch     Reason = "switch"      // it is 0 or 1, for off or on
	Refused    Reason = "refused"     // the arena takes neither a rise nor a fall
)

// A Cliff is a jump of the win rate between two neighbouring values of a rule. From is the one nearer the experiment's.
type Cliff struct {
	Rule     string     `json:"rule"`
	From     float64    `json:"from"`
	To       float64    `json:"to"`
	Points   float64    `json:"points"`
	Interval [2]float64 `json:"interval"`
	WinRates [2]float64 `json:"player_win_rates"` // at From and at To
}

func (p *Plan) newReport() *Report {
	r := &Report{
		Format: Format, Arena: p.experiment.Plan().Arena, HasCast: p.options.Cast != nil, Cliffs: []Cliff{},
		Arguments: []string{"balance", store.ExperimentFile}, experiment: p.experiment, cast: p.options.Cast,
	}
	if r.HasCast {
		r.Arguments = append(r.Arguments, "--population", store.PopulationFile)
	}
	for _, list := range p.options.Vary {
		r.Arguments = append(r.Arguments, "--vary", list)
	}
	if p.options.WinRate != nil {
		r.Arguments = append(r.Arguments, "--win-rate", number(*p.options.WinRate))
	}
	if p.options.Budget > 0 {
		r.Arguments = append(r.Arguments, "--budget", strconv.Itoa(p.options.Budget))
	}
	return r
}

// SaveExperiment writes what playing needs: the experiment with its new rules, and any cast.
func (r *Report) SaveExperiment(dir string) error { return r.experiment.WriteWithCast(dir, r.cast) }

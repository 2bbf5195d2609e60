package playtest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// format is that of playtest.json, and of each playthrough and each file of answers.
const format = 1

// A Setup is what stays the same through a playtest. It is playtest.json.
type Setup struct {
	Format  int    `json:"format"`
	Version string `json:"version"`
	Arena   string `json:"arena"`
	// Scripted marks a dry run, in which no person played or answered.
	Scripted bool `json:"scripted"`
	// Inputs are hashes of all that decides what a participant meets.
	Inputs  map[string]string `json:"inputs"`
	Casts   []Cast            `json:"casts"`
	WinRate float64           `json:"win_rate,omitempty"` // of the live pool
	Study   *Study            `json:"study,omitempty"`
}

// A Cast is one that a player may meet. With a live pool, it stands for all that the pool spawns.
type Cast struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"` // from the folder; none for random genomes
}

// setUp finds the casts, and plans any study.
func (p *Playtest) setUp(ctx context.Context) (err error) {
	e, o := p.Experiment, &p.options
	p.Setup = Setup{Format: format, Version: version.String(), Arena: e.Spec().Name, Scripted: o.Scripted, WinRate: o.WinRate, Inputs: e.NewSummary(store.Play).Inputs}
	switch {
	case o.WinRate > 0:
		_, err = p.newPool(0) // which checks the win rate
		err = cmp.Or(err, p.addCast(Cast{Name: "the live pool"}, nil))
	case o.Ladder != nil:
		for i, rung := range o.Ladder {
			err = cmp.Or(err, p.addCast(Cast{Name: rung.Name, File: fmt.Sprintf("%s/%d-%s.json", castsFolder, i+1, notInFileName.ReplaceAllString(rung.Name, "_"))}, rung.Cast))
		}
	case o.Cast != nil:
		err = p.addCast(Cast{Name: "the cast", File: store.PopulationFile}, o.Cast)
	default:
		err = p.addCast(Cast{Name: "random genomes"}, nil)
	}
	if err == nil && o.Forms != nil {
		p.Casts[0].Name = "the study's conditions"
		p.Study, err = p.planStudy(ctx)
	}
	p.Inputs["seed"] = config.Hash(e.Seed)
	p.Inputs["casts"] = config.Hash(o.Cast, o.Ladder, o.WinRate)
	return err
}

var notInFileName = regexp.MustCompile(`[^\pL\pN-]+`)

func (p *Playtest) addCast(cast Cast, genomes config.Cast) error {
	populations, err := p.Experiment.PopulationsOf(genomes, nil, p.Experiment.PlaySeed())
	p.Casts = append(p.Casts, cast)
	p.casts = append(p.casts, populations)
	return err
}

// differenceFrom names what the players of two setups meet differently, or returns "".
func (s *Setup) differenceFrom(other *Setup) string {
	switch {
	case s.Scripted != other.Scripted:
		return "who plays, people or the script"
	case s.Arena != other.Arena:
		return "its arena"
	case (s.Study == nil) != (other.Study == nil):
		return "whether it is a study"
	case s.Study != nil && !s.Study.agreesWith(other.Study):
		return "its study's emotions or pairs"
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(s.Inputs)), maps.Keys(other.Inputs))
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return s.Inputs[name] == other.Inputs[name] })
	if len(names) > 0 {
		return "its " + strings.Join(names, ", ")
	}
	return ""
}

// asksAs reports whether two setups ask the same questions, or both none.
func (s *Setup) asksAs(other *Setup) bool { return reflect.DeepEqual(s.Study, other.Study) }

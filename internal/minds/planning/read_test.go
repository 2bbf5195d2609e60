package planning

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

// Each changes a part of the shopper.
var mistakes = []struct{ from, to, want string }{
	{"patience: 2", "format: 2", `p.yaml:3:9: format 2 is from a newer genie`},
	{"patience", "patiense", `p.yaml:3:1: unknown key "patiense"; did you mean "patience"?`},
	{": blocked", ": blokced", `p.yaml:2:10: unknown sense "blokced"; did you mean "blocked"?`},
	{"fed: hunger", "fed: hungr", `p.yaml:4:14: unknown name "hungr"; did you mean "hunger"?`},
	{"fed: hunger < 0.1", "fed: chance(1)", `p.yaml:4:14: a plan cannot rest on chance()`},
	{"fed: hunger < 0.1", "fed: ", `fed must be a formula`},
	{"{fed:", "{night:", `p.yaml:4:9: night is a sense`},
	{"[sung]", "[sung, rich]", `p.yaml:5:15: the fact rich is defined twice`},
	{"[sung]", "[sung, a b]", `p.yaml:5:15: "a b" cannot name a fact`},
	{"need: hunger", "need: hunger > 1", `p.yaml:8:15: "hunger > 1" is true or false`},
	{"need: hunger, ", "", `p.yaml:8:3: the goal eat would never be taken up`},
	{"need: thirst, ", "", `p.yaml:7:11: when says when a need counts`},
	{", until: fed", "", `p.yaml:8:3: the goal eat has no end`},
	{"until: fed", "until: fedd", `p.yaml:8:30: unknown fact "fedd"; did you mean "fed"?`},
	{"until: fed", "until: hunger < 1", `p.yaml:8:30: "hunger < 1" is not a fact`},
	{"until: fed", "until: [fed, not fed]", `p.yaml:8:36: "not fed" contradicts`},
	{"until: fed", "until: [fed, not rich]", `p.yaml:8:3: no action can reach the goal eat: none gives not rich`},
	{"{gives: quenched}", "{needs: quenched, gives: quenched}", `p.yaml:7:3: no action can reach the goal drink: each that helps needs it`},
	{"{gives: quenched}", "{needs: sung, gives: quenched}\n#", `p.yaml:7:3: no action can reach the goal drink in 8 steps: nothing leads to the deed sung`},
	{"steal_food", "steel_food", `p.yaml:14:3: unknown action "steel_food"; did you mean "steal_food"?`},
	{"church", "chruch", `p.yaml:16:30: unknown place "chruch"; did you mean "church"?`},
	{"cost: 5", "place: home", `p.yaml:14:35: steal_food can be done only at the place market`},
	{"cost: 5", "cost: -5", `p.yaml:14:34: a cost cannot be negative`},
	{"gives: fed, cost", "cost", `p.yaml:14:3: the action steal_food gives nothing`},
	{"needs: not night", "needs: not rich", `p.yaml:12:3: the action buy_food needs a fact both to hold and not to`},
	{"[sung]", "[sung, " + series(64, "d#") + "]", `more facts than the limit of 64`},
	{"actions:\n", "actions:\n" + strings.ReplaceAll(series(64, "  a#: {}\n"), ", ", ""), `p.yaml:75:3: more actions than the limit of 64`},
}

func series(count int, item string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ", ")
}

// mistaken also drops the line after a change that ends in a comment sign.
func mistaken(from, to string) string {
	return strings.Replace(strings.Replace(shopper, from, to, 1), "#\n", "#", 1)
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for _, m := range mistakes {
		if _, err := read(mistaken(m.from, m.to)); !strings.Contains(fmt.Sprint(err), m.want) {
			t.Errorf(" got %v\nwant %s", err, m.want)
		}
	}
}

func TestAGoalWithTooManyPlansIsRefused(t *testing.T) {
	deeds := series(8, "d#")
	_, err := read(fmt.Sprintf("deeds: [%s]\ngoals: {all: {need: 1, until: [%[1]s]}}\nactions: {%s}", deeds, series(8, "a#: {do: idle, gives: d#}")))
	if want := "p.yaml:2:9: the goal all has more partial plans than the limit of 4096"; !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNeverUsedGetsAWarning(t *testing.T) {
	got := testenv.Must(read(mistaken("[sung]", "[sung, prayed]") + "  mope: {gives: sad}")).Warnings()
	if want := []string{"p.yaml:17:3: the action mope is part of no plan", "p.yaml:5:15: no goal or action mentions the fact prayed"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if design := testenv.Must(read(preset("planning.yaml"))); len(design.Warnings()) > 0 || len(design.Genes()) != len(words.Genes) {
		t.Errorf("the preset reads %v, with the warnings %q", design.Genes(), design.Warnings())
	}
}

func FuzzRead(f *testing.F) {
	f.Add(preset("planning.yaml"))
	f.Add(shopper)
	for _, m := range mistakes {
		f.Add(mistaken(m.from, m.to))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil {
			if !errors.Is(err, input.ErrBad) {
				t.Fatalf("not blamed on the input: %v", err)
			}
			return
		}
		p, rng := newTestMind(text), random.New(1)
		for range 300 {
			p.situation.Time += rng.Float()
			for range 4 {
				p.situation.Senses[rng.Intn(len(senseNames))] = float64(rng.Intn(3)) / 2
			}
			if d := p.Decide(&p.situation); d.Action < 0 || d.Action >= len(words.Actions) || d.Place > len(words.Places) || len(p.Explain()) == 0 {
				t.Fatalf("it decides %v, because %s", d, explanation(p))
			}
		}
	})
}

func TestAFactThatNoSenseChanges(t *testing.T) {
	text := strings.Replace(preset("planning.yaml"), "\nfacts:\n", "\nfacts:\n  has_bucket: wealth > 2\n", 1)
	if got := strings.Join(testenv.Must(read(text)).Warnings(), "\n"); !strings.Contains(got, "changes the fact has_bucket") {
		t.Errorf("got %q", got)
	}
}

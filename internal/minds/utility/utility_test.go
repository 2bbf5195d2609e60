package utility

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/town"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/base/stats"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/feelings"
)

var (
	spec   = town.Arena().Spec
	words  = minds.Vocabulary{Genes: arenas.Names(spec.Emotions), Senses: slices.Concat(spec.Senses, feelings.Senses()), Actions: spec.Actions, Places: spec.Places}
	senses = arenas.Names(words.Senses)
)

func preset() string {
	text, _ := fs.ReadFile(town.Arena().Preset, "utility.yaml")
	return string(text)
}

func read(text string) (*design, error) {
	file, err := document.Parse("u.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	d, err := Read(file, words)
	if err != nil {
		return nil, err
	}
	return d.(*design), nil
}

// A subject is a mind whose senses a test sets.
type subject struct {
	*mind
	now arenas.Situation
}

func newSubject(t *testing.T, text string, traits ...float64) *subject {
	d, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	genes := slices.Repeat([]float64{0.5}, len(words.Genes))
	for i, trait := range traits {
		genes[i] = (trait + 1) / 2
	}
	s := &subject{d.NewMind().(*mind), arenas.Situation{Senses: make([]float64, len(senses))}}
	s.SetGenome(genes)
	s.Reset(1)
	return s
}

// after lets an hour pass, changes some senses, and names the action.
func (s *subject) after(changes string) string {
	for change := range strings.FieldsSeq(changes) {
		name, value, _ := strings.Cut(change, "=")
		_, _ = fmt.Sscan(value, &s.now.Senses[slices.Index(senses, name)])
	}
	s.now.Time++
	return words.Actions[s.Decide(&s.now).Action].Name
}

func (s *subject) expect(t *testing.T, steps ...string) {
	t.Helper()
	for i, step := range steps {
		changes, want, _ := strings.Cut(step, "→")
		if got := s.after(changes); got != strings.TrimSpace(want) {
			t.Fatalf("hour %d, %s: got %s, as %v", i+1, step, got, s.Explain())
		}
	}
}

func (s *subject) quirksNow() []quirk {
	s.after("")
	return slices.Clone(s.quirks)
}

// Eccles' tables 5.1 to 5.3. The mean and the spread are measured, over personalities a hair apart.
func TestEcclesValuesAreLikelyDraws(t *testing.T) {
	personalities := [][]float64{{0.4567, 0.3001, -0.1119, -0.6681, 0.2654}, {0.4578, 0.2981, -0.1121, -0.6701, 0.2701}, {0.0001, 0.0001, 0.0001, 0.0001, 0.0001}}
	tables := map[string][2][]float64{ // weights and modifiers, of Fido, Mello and Bingo
		"time_of_day":  {{2.476, 2.004, 1.058}, nil},
		"relationship": {{1.955, 2.192, 1.116}, {1.836, 1.194, 0.184}},
		"wealth":       {{1.413, 1.709, 0.902}, {0.880, 1.267, -0.304}},
		"hunger":       {{1.600, 1.582, 1.049}, {0.069, 0.634, 0.420}},
		"energy":       {{0.701, 1.130, 1.205}, {0.943, -0.071, 0.756}},
		"mood":         {{1.717, 1.646, 0.753}, {-0.510, -0.859, -0.632}},
		"temper":       {{-0.920, -1.012, 1.607}, {-2.677, -1.937, -0.439}},
		"sociability":  {{0.369, 1.532, 1.378}, {0.012, 0.377, 0.1742}},
		"soberness":    {{-1.141, -1.384, 0.791}, {-2.407, -1.235, 0.226}},
		"resources":    {{1.373, 1.784, 0.764}, {0.821, 1.576, -0.018}},
	}
	checked, furthest := 0, 0.0
	for who, traits := range personalities {
		s := newSubject(t, preset(), traits...)
		draws := make([][2]stats.Moments, len(s.influences))
		for range 20_000 {
			s.genes[0] += 1e-12
			s.drawQuirks(s.genes, s.quirks)
			for i, q := range s.quirks {
				draws[i][0].Add(float64(q.weight))
				draws[i][1].Add(float64(q.modifier))
			}
		}
		for i, row := range s.influences {
			for table, values := range tables[senses[row.sense]] {
				if d := draws[i][table]; values != nil {
					away := math.Abs(values[who]-d.Mean) / d.SD()
					checked, furthest = checked+1, max(furthest, away)
					if !testenv.Near(away, 0, 3) || !testenv.Near(d.SD(), []float64{0.3, 0.5}[table], 0.02) {
						t.Errorf("%s of %d: %v against %v ± %v", senses[row.sense], who, values[who], d.Mean, d.SD())
					}
				}
			}
		}
	}
	t.Logf("%d values; the furthest is %.2f standard deviations out", checked, furthest)
	if checked != 57 {
		t.Error("some were missed")
	}
	fido, mello := newSubject(t, preset(), personalities[0]...), newSubject(t, preset(), personalities[1]...)
	first := fido.quirksNow()
	fido.Collapse()
	if slices.Equal(first, fido.quirks) || !slices.Equal(first, fido.quirksNow()) {
		t.Error("a collapse should drop the quirks, and an expansion bring back the same")
	}
	if slices.EqualFunc(first, mello.quirksNow(), func(a, b quirk) bool { return testenv.Near(float64(a.weight), float64(b.weight), 0.1) }) {
		t.Error("Fido and Mello have the same quirks")
	}
}

func TestThePresetHoldsTable41(t *testing.T) {
	d := newSubject(t, preset()).design
	for name, want := range map[string]string{
		"eat": "hunger: eat_at_home eat_at_market steal_food", "eat_at_home": "wealth:", "eat_at_market": "wealth:", "steal_food": "wealth:",
		"sleep": "energy time_of_day: sleep_at_home sleep_on_the_spot", "sleep_at_home": "energy:", "sleep_on_the_spot": "energy soberness:",
		"work": "wealth energy: work_diligently sell_wares sleep_on_the_job", "work_diligently": "energy:", "sell_wares": "sociability resources:", "sleep_on_the_job": "energy mood:",
		"recreate": "energy wealth time_of_day: drink_at_tavern pray_at_church go_fishing", "drink_at_tavern": "sociability: drink_amicably drink_belligerently",
		"drink_amicably": "temper:", "drink_belligerently": "temper:", "pray_at_church": "sociability:", "go_fishing": "resources:",
		"socialise": "relationship sociability: socialise_nice socialise_mean", "socialise_nice": "mood:", "socialise_mean": "mood:",
	} {
		n := d.nodes[slices.IndexFunc(d.nodes, func(n node) bool { return n.name == name })]
		var considered []string
		for _, c := range n.considerations {
			considered = append(considered, senses[c.sense])
		}
		got := strings.Join(considered, " ") + ":"
		for _, child := range n.children {
			got += " " + d.nodes[child].name
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s has %s", name, got)
		}
	}
}

const small = `mind: utility
arrived: arrived
blocked: blocked
patience: 3
interruptions: [defend, joke]
actions:
  exist: {choose: [eat, mope, sing]}
  eat: {consider: {hunger: rising}, choose: [eat_at_home, steal_food]}
  eat_at_home: {consider: {wealth: rising, resources: rising}, duration: 2}
  steal_food: {consider: {wealth: falling}, duration: 1}
  mope: {consider: {mood: {0: 0.5, 1: 0}}, place: well}
  sing: {consider: {mood: {0: 0.9}}, granted_by: [at_tavern, not night], duration: 9}
  joke: {consider: {relationship: rising}, granted_by: meeting, duration: 2}
  defend: {do: flee, granted_by: attacked, urgent: true, duration: 9}
`

func TestTimeRunsOnlyAtThePlace(t *testing.T) {
	newSubject(t, small).expect(t, "hunger=0.6 wealth=0.8 → eat_at_home", "hunger=0 → eat_at_home", "→ eat_at_home", "arrived=1 → eat_at_home", "→ mope")
}

func TestABlockedActionIsLeftAloneForAWhile(t *testing.T) {
	newSubject(t, small).expect(t, "hunger=1 wealth=0.8 arrived=1 → eat_at_home", "blocked=1 → steal_food", "blocked=0 → steal_food", "→ steal_food", "→ eat_at_home")
}

func TestAPlaceGrantsAnActionAndTakesItAway(t *testing.T) {
	s := newSubject(t, small)
	s.expect(t, "arrived=1 → mope", "at_tavern=1 → sing", "→ sing", "at_tavern=0 → mope", "at_tavern=1 night=1 → mope")
	if got := s.Decide(&s.now).Place; words.Places[got-1].Name != "well" {
		t.Errorf("it went to place %d", got)
	}
}

func TestInterruptions(t *testing.T) {
	s := newSubject(t, small)
	s.expect(t, "hunger=0.6 wealth=0.8 arrived=1 → eat_at_home", "meeting=1 relationship=0.7 → joke")
	if got := s.Explain(); len(got) != 1 || got[0].Text != "interrupted by joke 0.70 (relationship)" || got[0].Line != 13 {
		t.Errorf("got %v", got)
	}
	// The meal waits, and then has its second hour. One meeting is weighed only once.
	s.expect(t, "hunger=0 → joke", "→ eat_at_home", "→ mope", "meeting=0 → mope", "meeting=1 relationship=0.2 → mope", "relationship=1 → mope",
		"meeting=0 → mope", "meeting=1 → joke", "attacked=1 → flee", "attacked=0 → mope")
}

func TestWeightedChoiceFollowsTheScores(t *testing.T) {
	s, moped := newSubject(t, small+"choice: weighted\n"), 0.0
	for range 4000 {
		if s.after("arrived=1 hunger=0.25") == "mope" {
			moped++
		}
	}
	if !testenv.Near(moped/4000, 2.0/3, 0.04) {
		t.Errorf("it moped %v times", moped)
	}
}

func TestModifiersChangeHowAStateFeels(t *testing.T) {
	const text = small + "personality: {weights: {quirk: 0}, modifiers: {quirk: 0, fade: 2}, influences: {hunger: {modifier: {openness: 3}}}}\n"
	newSubject(t, text, 1).expect(t, "arrived=1 → mope", "hunger=0.45 → steal_food", "→ steal_food", "→ mope")
	newSubject(t, text, -1).expect(t, "arrived=1 → mope", "hunger=0.6 → mope")
}

var badFiles = map[string]string{
	"actions:\n  idle: {consider: {hungr: rising}}":                      `u.yaml:2:21: unknown state "hungr"; did you mean "hunger"?`,
	"actions: {idle: {}}\npersonality: {influences: {moood: {}}}":        `u.yaml:2:28: unknown state "moood"`,
	"personality: {influences: {mood: {weight: {opennes: 1}}}}":          `unknown trait "opennes"`,
	"actions:\n  a: {choose: [b]}\n  b:\n    choose: [idle, a]\n  idle:": "u.yaml:4:20: the hierarchy has a cycle: a → b → a",
	"actions:\n  idle:\n  unused: {choose: unused}":                      "u.yaml:3:20: the hierarchy has a cycle: unused → unused",
	"actions: {a: {choose: [sing]}}":                                     `unknown action "sing"; choose from a (each needs an entry under actions)`,
	"actions: {snig: {}}":                                                `u.yaml:1:11: unknown action "snig"; did you mean "sing"?`,
	"actions: {pray_at_church: {place: tavern}}":                         "can be done only at the place church",
	"actions: {idle: {consider: {mood: {1: 0, 0: 1}}}}":                  "from the lowest value to the highest",
	"actions: {idle: {consider: {mood: up}}}":                            "must be rising, falling, or points",
	"actions: {idle: {duration: [2, 1]}}":                                "duration must be a number from 2",
	"actions: {idle: {}}\ninterruptions: idle":                           "needs granted_by",
	"actions: {idle: {granted_by: hunger > 0.5}}":                        "must be senses that are flags",
	"actions: {idle: {granted_by: [night, not night]}}":                  "both set and clear",
	"actions: {idle: {consider: {openness: rising}}}":                    "is a gene, not a state",
	"format: 2": "from a newer genie",
	"root: a":   "needs the key actions",
}

func TestBadFiles(t *testing.T) {
	doubling := "actions:\n"
	for level := range 40 {
		doubling += fmt.Sprintf("  a%d: {choose: [a%d, a%[2]d]}\n", level, level+1)
	}
	check := func(text, want string) {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
	check(doubling+"  a40: {do: idle}", "larger than the limit of 5000")
	for text, want := range badFiles {
		check(text, want)
	}
	if d, _ := read("actions: {a: {choose: [idle, mope]}, idle: {urgent: true, consider: {mood: {35: 0, 70: 1}}}, mope: {}, sing: {}}"); len(d.Warnings()) != 4 {
		t.Errorf("got %q", d.Warnings())
	}
}

// Whatever is accepted decides, explains itself and allocates nothing, however the senses change.
func FuzzRead(f *testing.F) {
	for text := range badFiles {
		f.Add(text)
	}
	f.Add(small)
	f.Add(preset())
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil {
			return
		}
		s, rng := newSubject(t, text, 1, -1, 1), random.New(1)
		decide := func() {
			s.now.Time += 0.1
			s.now.Senses[rng.Intn(len(senses))] = float64(rng.Intn(2)) * rng.Float()
			s.Decide(&s.now)
		}
		for range 3000 {
			decide()
			if s.leaf != none && len(s.nodes[s.leaf].children) > 0 {
				t.Fatal("it stopped above a leaf")
			}
		}
		s.Explain()
		if testing.AllocsPerRun(100, decide) > 0 {
			t.Error("deciding allocates")
		}
	})
}

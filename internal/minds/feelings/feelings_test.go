package feelings

import (
	"io/fs"
	"math"
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/town"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/random"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

var (
	spec    = town.Arena().Spec
	average = []float64{0.5, 0.5, 0.5, 0.5, 0.5}
)

func read(text string) (*Model, error) {
	file, err := document.Parse("f.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return Read(file, minds.Vocabulary{Genes: Factors[:], Senses: spec.Senses}, spec.Events)
}

func presetText(t testing.TB) string {
	t.Helper()
	data, err := fs.ReadFile(town.Arena().Preset, "feelings.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func model(t testing.TB, text string) *Model {
	t.Helper()
	m, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// A spyMind keeps what it was last asked about.
type spyMind struct {
	minds.Tree
	senses  []float64
	notices int
}

func (l *spyMind) Reset(uint64)         {}
func (l *spyMind) Notice(arenas.Notice) { l.notices++ }
func (l *spyMind) Decide(s *arenas.Situation) arenas.Decision {
	l.senses = append(l.senses[:0], s.Senses...)
	return arenas.Decision{}
}

// A subject is a mind with feelings, at time 0 of its life.
type subject struct {
	*Mind
	inner     *spyMind
	situation arenas.Situation
}

func newSubject(m *Model, genes []float64) *subject {
	s := &subject{inner: &spyMind{}, situation: arenas.Situation{Senses: make([]float64, len(spec.Senses))}}
	s.Mind = m.Wrap(s.inner)
	s.SetGenome(genes)
	s.Reset(0)
	s.at(0)
	return s
}

func (s *subject) notice(event string, amount float64) *subject {
	s.Notice(arenas.Notice{Event: slices.Index(arenas.Names(spec.Events), event), Amount: amount})
	return s
}

// at returns the levels and the flags that the wrapped mind is shown.
func (s *subject) at(time float64) (levels, flags Levels) {
	s.situation.Time = time
	s.Decide(&s.situation)
	added := s.inner.senses[len(spec.Senses):]
	return Levels(added), Levels(added[emotions:])
}

func TestEachCellOfTheOceanTableMovesItsEmotionTheRightWay(t *testing.T) {
	figure4 := [len(Factors)]Levels{
		{-1, 1, 1, -1, 0, -1, -1, -1},
		{0, 0, 0, 0, -1, 0, 1, 1},
		{0, 1, 1, 1, 0, 0, 1, -1},
		{0, 1, 1, 1, 0, -1, 0, -1},
		{1, -1, -1, 1, 1, 1, 1, 1},
	}
	triggers := [emotions]string{"caught", "kindness", "meal", "stranger", "insult", "insult", "want", "earnings"}
	m, rng := model(t, presetText(t)), random.New(1)
	for range 20 {
		others := []float64{rng.Float(), rng.Float(), rng.Float(), rng.Float(), rng.Float()}
		for factor, row := range figure4 {
			for emotion, want := range row {
				var felt [2]float64
				for i, gene := range []float64{0.1, 0.9} {
					genes := slices.Clone(others)
					genes[factor] = gene
					levels, _ := newSubject(m, genes).notice(triggers[emotion], 0.1).at(0.1)
					felt[i] = levels[emotion]
				}
				if change := felt[1] - felt[0]; felt[0] == 0 || math.IsNaN(change) || (change > 0) != (want > 0) || (change < 0) != (want < 0) {
					t.Fatalf("%s takes %s from %v to %v, but its cell is %v", Factors[factor], wheel[emotion].name, felt[0], felt[1], want)
				}
			}
		}
	}
}

func TestFadingFollowsTheHalfLifeWhateverTheStep(t *testing.T) {
	for halfLife, text := range map[float64]string{0.01: "0.01", 2: "2", 10_000: "10000"} {
		m := model(t, "{events: {meal: {joy: 0.8}}, half_life: "+text+"}")
		for _, steps := range []int{1, 6, 60} {
			s, levels := newSubject(m, average).notice("meal", 1), Levels{}
			for step := range steps {
				levels, _ = s.at(6 * float64(step+1) / float64(steps))
			}
			if want := 0.8 * math.Pow(0.5, 6/halfLife); !testenv.Near(levels[2], want, 1e-9) {
				t.Errorf("with a half-life of %v, %d steps leave %v, not %v", halfLife, steps, levels[2], want)
			}
		}
	}
}

func TestLevelsStayInRangeAndTheFlagMarksTheStrongest(t *testing.T) {
	m, rng, flagged := model(t, presetText(t)), random.New(2), map[string]bool{}
	for range 100 {
		s, time := newSubject(m, []float64{rng.Float(), rng.Float(), rng.Float(), rng.Float(), rng.Float()}), 0.0
		for range 50 {
			time += 4 * rng.Float()
			levels, flags := s.notice(random.Pick(&rng, spec.Events).Name, 2*rng.Float()).at(time)
			var want Levels
			name, strongest := "", slices.Max(levels[:])
			if i := slices.Index(levels[:], strongest); strongest > m.faint {
				want[i], name = 1, wheel[i].name
			}
			inRange := slices.Min(levels[:]) >= 0 && strongest <= 1
			if dominant, _ := m.Describe(LevelsOf(s.Feelings(nil))); !inRange || flags != want || dominant != name {
				t.Fatalf("the levels %v have the flags %v and the name %q", levels, flags, dominant)
			}
			flagged[name] = true
		}
		s.Reset(0)
		if LevelsOf(s.Feelings(nil)) != (Levels{}) || s.inner.notices != 50 {
			t.Fatalf("after a reset it feels %v, and the wrapped mind noticed %d events", s.Feelings(nil), s.inner.notices)
		}
	}
	if len(flagged) != emotions+1 {
		t.Errorf("only these were ever dominant: %v", flagged)
	}
}

func TestBeingAttackedFrightensSomeAndAngersOthers(t *testing.T) {
	m := model(t, presetText(t))
	for want, genes := range map[string][]float64{"fear": {0.2, 0.8, 0.5, 0.5, 0.5}, "anger": {0.8, 0.2, 0.5, 0.5, 0.5}} {
		levels, _ := newSubject(m, genes).notice("attacked", 1).at(0.1)
		if dominant, _ := m.Describe(levels); dominant != want {
			t.Errorf("%v feels %s, not %s", genes, dominant, want)
		}
	}
}

// Kind is primary, secondary or tertiary, or empty for no dyad.
func (d Dyad) Kind() string {
	return [opposite]string{"", "primary", "secondary", "tertiary"}[d.span()]
}

func TestDyads(t *testing.T) {
	m, kinds := model(t, presetText(t)), map[string]int{}
	for _, d := range m.dyads {
		kinds[d.Kind()]++
	}
	if kinds["primary"] != 8 || kinds["secondary"] != 8 || kinds["tertiary"] != 8 {
		t.Errorf("the preset has %v", kinds)
	}
	for want, levels := range map[[3]string]Levels{
		{"joy", "love", "primary"}:          {1: 0.5, 2: 0.6},
		{"fear", "guilt", "secondary"}:      {0: 0.9, 1: 0.2, 2: 0.6},
		{"surprise", "delight", "tertiary"}: {2: 0.5, 3: 0.6},
		{"fear", "submission", "primary"}:   {0: 1, 1: 1, 5: 1},
		{"anger", "", ""}:                   {0: 0.8, 4: 0.9},
		{"", "", ""}:                        {1: 0.01, 2: 0.01},
	} {
		if dominant, dyad := m.Describe(levels); [3]string{dominant, dyad.Name, dyad.Kind()} != want {
			t.Errorf("%v gives %s and %s, not %v", levels, dominant, dyad.Name, want)
		}
	}
}

func TestANumbMindFeelsNothing(t *testing.T) {
	s := newSubject(model(t, presetText(t)).Disabled(), average).notice("attacked", 1)
	if levels, flags := s.at(0.1); levels != (Levels{}) || flags != (Levels{}) || len(s.Feelings(nil)) > 0 {
		t.Errorf("it feels %v", levels)
	}
}

func TestADrawnPersonalityHasSixOfThirtyTraits(t *testing.T) {
	m, rng, seen, sum := model(t, presetText(t)), random.New(3), map[string]bool{}, 0.0
	const draws = 1000
	for range draws {
		genes, traits := m.Draw(&rng), 0.0
		for _, gene := range genes {
			traits, sum = traits+3*math.Abs(minds.Signed(gene)), sum+gene
		}
		words := m.Words(genes[:])
		if !testenv.Near(traits, 6, 1e-9) || len(words) != 6 {
			t.Fatalf("%v has %v traits, and the words %v", genes, traits, words)
		}
		for _, word := range words {
			seen[word] = true
		}
	}
	if mean := sum / draws / float64(len(Factors)); len(seen) != 30 || !testenv.Near(mean, 0.5, 0.02) {
		t.Errorf("%d words were seen, and the mean gene is %v", len(seen), mean)
	}
}

func TestWordsPutTheMostMarkedTraitsFirst(t *testing.T) {
	m := model(t, presetText(t))
	if words := m.Words([]float64{0.7, 0.5, 0.55, 0.5, 0.15}); !slices.Equal(words, []string{"calm", "creative", "relaxed"}) {
		t.Errorf("got %v", words)
	}
	if extreme, plain := m.Words([]float64{1, 1, 1, 1, 1}), m.Words(average); len(extreme) != 6 || len(plain) != 0 {
		t.Errorf("got %v and %v", extreme, plain)
	}
}

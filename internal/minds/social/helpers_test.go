package social

import (
	"slices"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/arenas/town"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

var (
	spec  = town.Arena().Spec
	words = minds.Vocabulary{Genes: arenas.Names(spec.Emotions), Senses: spec.Senses, Actions: spec.Actions, Places: spec.Places, Events: spec.Events, Clock: spec.Clock}
)

// base holds You's worked examples. A test lays its own keys over it.
const base = `mind: social
personality: {violent: {}}
emotions:
  joy: {fade: 0}
  acceptance: {fade: 0}
  anger: {fade: 0}
  fear: {fade: 0}
  jealousy: {fade: 0}
  love: {of: {joy: 0.6, acceptance: 0.4}}
actions:
  attack: {does: fight, sender: {joy: 0.01, anger: -0.02}, receiver: {joy: -0.02, fear: 0.03, tie: -0.025}}
  kiss: {does: confide, receiver: {}}
own_role: person
tie_role: stranger
roles: {person: {}, stranger: {}, friend: {}, brother: {}, boss: {}}
messages:
  kiss: {after: kiss, sense: sight, radius: 50, effects: {joy: -0.02, jealousy: 0.03, tie.sender: -0.02, tie.receiver: -0.01}}
`

func gather(mind, experiment string) (*Community, []people.Person, error) {
	file, err := document.Parse("base.yaml", []byte(base))
	if err != nil {
		return nil, nil, err
	}
	over, err := document.Parse("mind.yaml", []byte(mind))
	if err != nil {
		return nil, nil, err
	}
	file.Merge(over)
	design, err := Read(file, words)
	if err != nil {
		return nil, nil, err
	}
	if file, err = document.Parse("experiment.yaml", []byte(experiment)); err != nil {
		return nil, nil, err
	}
	endings := file.Take("endings")
	all, err := people.Read(file)
	if err != nil {
		return nil, nil, err
	}
	community, err := design.(*Design).NewCommunity(all, endings)
	return community, all, err
}

// A fixture plays a society with no arena.
type fixture struct {
	*Society
	t         *testing.T
	keys      []string
	minds     []*mind
	situation arenas.Situation
	perceives map[string]arenas.Perception // the others are close by, and see and hear
}

func newFixture(t *testing.T, mindText, peopleText string) *fixture {
	t.Helper()
	community, all, err := gather(mindText, peopleText)
	if err != nil {
		t.Fatal(err)
	}
	r := &fixture{Society: community.NewSociety(len(all)), t: t, keys: people.Keys(all), perceives: map[string]arenas.Perception{}}
	for place := range all {
		r.minds = append(r.minds, r.Mind(place).(*mind))
	}
	r.situation = arenas.Situation{Senses: make([]float64, len(spec.Senses)), Onlooker: func(actor arenas.Actor) arenas.Perception {
		place, _ := actor.Place()
		if p, given := r.perceives[r.keys[place]]; given {
			return p
		}
		return arenas.Perception{Sees: true, Hears: true}
	}}
	r.restart()
	return r
}

func (r *fixture) restart() {
	for _, m := range r.minds {
		m.Reset(1)
	}
	r.Begin()
}

func (r *fixture) place(key string) int { return slices.Index(r.keys, key) }

func (r *fixture) sense(name string, value float64) {
	r.situation.Senses[slices.Index(arenas.Names(spec.Senses), name)] = value
}

func (r *fixture) do(sender, action, receiver string) {
	r.perform(&r.members[r.place(sender)], choice{action: slices.Index(namesOf(r.actions), action), peer: r.place(receiver)}, &r.situation)
}

// chooses returns what someone would do now, and to whom.
func (r *fixture) chooses(who string) string {
	m := r.minds[r.place(who)]
	copy(m.self.values[r.firstSense:], r.situation.Senses)
	switch c := m.choose(r.situation.Time); {
	case c.action == noAction:
		return ""
	case c.peer == nobody:
		return r.actions[c.action].name
	default:
		return r.actions[c.action].name + " " + r.keys[c.peer]
	}
}

func (r *fixture) wantChoice(who, want string) {
	r.t.Helper()
	if got := r.chooses(who); got != want {
		r.t.Errorf("%s chooses %q, want %q", who, got, want)
	}
}

type amounts map[string]float64

// want checks quantities, as a condition names them, of one toward another.
func (r *fixture) want(who, toward string, all amounts) {
	r.t.Helper()
	for name, want := range all {
		reader := &reader{Design: r.Design, used: make([]bool, r.size)}
		c, _ := reader.quantity(people.Word{Text: name})
		v := r.view(&r.members[r.place(who)], r.place(toward), r.situation.Time)
		if got := c.read(&v); reader.Err != nil || !testenv.Near(got, want, 1e-12) {
			r.t.Errorf("%s of %s toward %q is %v, want %v (%v)", name, who, toward, got, want, reader.Err)
		}
	}
}

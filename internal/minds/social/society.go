package social

import (
	"math"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/minds"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

// MaxMembers keeps an episode short, since each message is offered to everyone.
const MaxMembers = 2000

// A Society is the members of one game. It serves one episode at a time.
type Society struct {
	*Community
	members []member
	absent  member // the other side of whoever is alone
	// Chronicle, if set, is told all that passes between members, from Begin to End.
	Chronicle *people.Chronicle
	recorded  map[[2]int]people.TieState

	strangers [2]tie  // stand in for ties that do not exist
	scratch   [2]side // copies, on which actions are tried out
}

// NewSociety has a member for each place in a roster. The people take the first places.
func (c *Community) NewSociety(size int) *Society {
	s := &Society{Community: c, members: make([]member, size), absent: c.newMember(nobody)}
	for place := range s.members {
		s.members[place] = c.newMember(place)
	}
	for i := range s.scratch {
		s.scratch[i] = side{values: make([]float64, c.size), tie: &tie{}}
	}
	return s
}

func (c *Community) newMember(place int) member {
	m := member{place: place, values: make([]float64, c.size), rests: make([]float64, len(c.basics)), gains: make([]float64, len(c.basics))}
	m.profile = &profile{name: "NPC " + strconv.Itoa(place), firstRoles: []heldRole{{c.ownRole, 0, 1}}}
	if place >= 0 && place < len(c.profiles) {
		m.profile = &c.profiles[place]
	}
	return m
}

// Mind lets a member act. One without is only acted on, and has neutral traits.
func (s *Society) Mind(place int) minds.Mind {
	s.members[place].hasMind = true
	return &mind{society: s, self: &s.members[place], readyAt: make([]float64, len(s.actions))}
}

// NewMind returns a mind outside any society, which treats everyone that it meets as a stranger.
func (d *Design) NewMind() minds.Mind {
	m := (&Community{Design: d}).NewSociety(2).Mind(0).(*mind)
	m.standalone = true
	return m
}

// Begin starts an episode, once every mind has been reset.
func (s *Society) Begin() {
	for i := range s.members {
		if m := &s.members[i]; !m.hasMind {
			s.resetMember(m, nil)
		}
	}
	if s.Chronicle == nil {
		return
	}
	*s.Chronicle, s.recorded = people.Chronicle{Deeds: []people.Deed{}, Ties: []people.TieState{}}, map[[2]int]people.TieState{}
	for from := range s.members {
		for _, t := range s.members[from].ties {
			s.recordTie(from, &t, 0)
		}
	}
}

// End returns the position among the community's Endings of the first that holds at the given time.
func (s *Society) End(now float64) int {
	reached := slices.IndexFunc(s.endings, func(e ending) bool {
		return !slices.ContainsFunc(e.clauses, func(c clause) bool {
			v := s.view(&s.members[c.from], c.to, now)
			return !c.when.hold(&v)
		})
	})
	if s.Chronicle != nil && reached >= 0 {
		s.Chronicle.Ending = s.endings[reached].name
	}
	return reached
}

// view returns a pair as self sees it, with both sides faded up to now. A tie between
// strangers is temporary, and valid only until the next call.
func (s *Society) view(self *member, other int, now float64) view {
	v := view{Design: s.Design, now: now, sides: [2]side{{member: self}, {member: &s.absent}}}
	if other != nobody {
		v.sides[1].member = &s.members[other]
	}
	for i := range v.sides {
		side, to := &v.sides[i], v.sides[1-i].place
		side.values, side.tie = side.member.values, side.tieTo(to)
		if to == nobody {
			side.tie = &side.alone
		} else if side.tie == nil {
			side.tie = s.resetTie(&s.strangers[i], to)
		}
	}
	for _, one := range [2]view{v, v.reversed()} {
		if m := one.sides[0].member; m != &s.absent && (m.faded < now || now == 0) {
			s.fade(m, m.values, now)
			m.faded = now
			one.updateStress()
		}
	}
	return v
}

// resetTie makes t a new tie to other, with the default role. It reuses t's memory.
func (d *Design) resetTie(t *tie, other int) *tie {
	*t = tie{to: other, roles: append(t.roles[:0], heldRole{d.tieRole, 0, 1}), importance: d.roles[d.tieRole].importance, memories: t.memories[:0]}
	return t
}

// ensureTie gives a member a lasting tie to other, forgetting the least important if there is no room.
func (s *Society) ensureTie(m *member, other int, now float64) {
	if other == nobody || m.tieTo(other) != nil {
		return
	}
	t := m.leastImportantTie()
	if t == nil {
		t = m.newTie()
	} else {
		s.recordTie(m.place, &tie{to: t.to}, now)
	}
	s.resetTie(t, other)
}

// perform does an action for real, and sends its messages.
func (s *Society) perform(sender *member, c choice, at *arenas.Situation) {
	a, receiver := &s.actions[c.action], nobody
	if a.directed {
		receiver = c.peer
		s.ensureTie(sender, receiver, at.Time)
		s.ensureTie(&s.members[receiver], sender.place, at.Time)
		s.members[receiver].mustReconsider = true
	}
	v := s.view(sender, c.peer, at.Time)
	v.applyAction(c.action)
	s.updateRoles(&v, c.action)
	if a.directed {
		back := v.reversed()
		s.updateRoles(&back, noAction)
	}
	var onlookers []int
	for _, index := range a.messages {
		for place := range s.members {
			if s.deliver(index, &s.members[place], sender, receiver, at) && s.Chronicle != nil && !slices.Contains(onlookers, place) {
				onlookers = append(onlookers, place)
			}
		}
	}
	if s.Chronicle != nil && (a.directed || len(a.messages) > 0) {
		s.Chronicle.Deeds = append(s.Chronicle.Deeds, people.Deed{Time: at.Time, By: sender.place, To: receiver, Action: a.name, Onlookers: onlookers, Slip: c.slip})
	}
}

// updateRoles applies the transitions of the view's own roles after something has happened,
// and records its tie. The action is one that it did itself, or noAction.
func (s *Society) updateRoles(v *view, action int) {
	own := &v.sides[0]
	v.applyTransitions(&own.roles, action)
	if own.tie == own.tieTo(own.tie.to) {
		s.recordTie(own.place, own.tie, v.now)
	}
}

// recordTie notes a tie in the chronicle, if it has changed.
func (s *Society) recordTie(from int, t *tie, now float64) {
	if s.Chronicle == nil {
		return
	}
	round := func(value float64) float64 { return math.Round(1000*value)/1000 + 0 }
	state := people.TieState{Time: now, From: from, To: t.to, Importance: round(t.importance), Roles: []string{}}
	for _, h := range t.roles {
		state.Strength, state.Roles = round(t.strength()), append(state.Roles, s.roles[h.role].name)
	}
	pair := [2]int{from, t.to}
	if last := s.recorded[pair]; last.Strength != state.Strength || last.Importance != state.Importance || !slices.Equal(last.Roles, state.Roles) {
		s.recorded[pair], s.Chronicle.Ties = state, append(s.Chronicle.Ties, state)
	}
}

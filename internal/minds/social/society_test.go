package social

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

func TestTraitsComeInLayersInAnyOrder(t *testing.T) {
	r := newFixture(t, `
personality:
  leader: {of: {ei: 0.5, openness: 0.5}}
  ei: {of: {outgoing: 0.7, bold: 0.3}}
  outgoing: {of: {extraversion: 1}}
  bold:
emotions: {joy: {rest: 0.5 * leader, gain: 1 + bold, fade: 0.01}}`, "{a: {traits: {bold: 1}}, b: {}}")
	r.minds[0].SetGenome([]float64{0, 0.5, 0.75, 0.5, 0.5})
	r.restart()
	r.want("a", "", amounts{"ei": 0.65, "leader": -0.175, "joy": -0.0875})
	r.do("b", "attack", "a")
	for _, step := range [][2]float64{{0, -0.1275}, {1, -0.1175}, {30, -0.0875}} {
		r.situation.Time = step[0]
		r.want("a", "", amounts{"joy": step[1]})
	}
}

func TestImportanceScalesEffectsAndMemory(t *testing.T) {
	r := newFixture(t, "memory: 10", "{tom: {}, jack: {ties: {tom: {roles: {friend: 0}, importance: 0.5}}}}")
	r.do("tom", "attack", "jack")
	r.want("jack", "tom", amounts{"fear": 0.015, "tie": -0.0125, "was.attack": 0.5})
	r.situation.Time = 6
	r.want("jack", "tom", amounts{"was.attack": 0, "other.did.attack": 0.4})
}

func TestMessageFilters(t *testing.T) {
	const cast = `
kate: {groups: a}
tom: {groups: b}
ann: {groups: A, hears: news}
bob: {groups: b, roles: friend}
cy: {groups: c, ties: {tom: {roles: {friend: 0}, importance: 0.5}, kate: {roles: {boss: 0}, importance: 0.25}}}
di: {groups: c, ties: {ann: {roles: {friend: 0}}}}`
	for message, want := range map[string]amounts{
		"sense: hearsay":                              {"ann": 0.4, "bob": 0.4, "cy": 0.2},
		"sense: hearsay, groups: [of_sender, c]":      {"ann": 0.4, "cy": 0.2},
		"sense: hearsay, groups: of_receiver":         {"bob": 0.4},
		"sense: sound, radius: 20, falloff: 0.5":      {"ann": 0.3, "cy": 0.2},
		"sense: sight, radius: 20, groups: [a, b, c]": {"cy": 0.2},
	} {
		r := newFixture(t, "roles: {friend: {hears: news}}\nmessages: {news: {after: attack, effects: {anger: 0.4}, "+message+"}}", cast)
		r.perceives = map[string]arenas.Perception{"ann": {Distance: 10, Hears: true}, "bob": {Distance: 1}}
		r.do("kate", "attack", "tom")
		for _, who := range r.keys[1:] {
			r.want(who, "", amounts{"anger": want[who]})
		}
	}
}

const courting = `
actions:
  gift: {does: confide, receiver: {tie: 0.2}, values: {thrift: -1}}
  praise: {does: joke, receiver: {tie: 0.1}}
  cheer: {does: joke, receiver: {joy: 0.1}}
goals:
  liked: {wants: {other.tie: [1, 1]}}
  cheered: {wants: {other.joy: [1, 1]}, priority: 4 * fear}
roles:
  stranger: {actions: praise, goals: liked, importance: 0.2}
  friend: {like: stranger, actions: [gift, cheer], goals: cheered, importance: 1}
  boss: {like: friend, during: {time_of_day: [22, 6], at_work: true}}
  miser: {values: {thrift: 0.6}}
`

func TestTheGoalFilter(t *testing.T) {
	const friend = "ties: {b: {roles: {friend: 0}}}"
	for a, want := range map[string]string{
		friend:                             "gift b",
		friend + ", emotions: {fear: 0.6}": "cheer b",
		friend + ", roles: miser":          "praise b",
		"ties: {b: {roles: {friend: 0}, importance: 0.5}, c: {roles: {friend: 0}}}": "gift c",
		"ties: {content: {roles: {friend: 0}}}":                                     "",
	} {
		newFixture(t, courting, "{a: {"+a+"}, b: {}, c: {}, content: {ties: {a: {roles: {friend: 1}}}}}").wantChoice("a", want)
	}
}

func TestARoleActsOnlyInItsContext(t *testing.T) {
	r := newFixture(t, courting, "{a: {ties: {b: {roles: {boss: 0}}}}, b: {}}")
	r.want("a", "b", amounts{"is.stranger": 1, "has.friend": 1, "other.has.friend": 0, "importance": 1})
	for at, want := range map[[2]float64]string{{23, 1}: "gift b", {5, 1}: "gift b", {12, 1}: "praise b", {23, 0}: "praise b"} {
		r.sense("time_of_day", at[0])
		r.sense("at_work", at[1])
		r.wantChoice("a", want)
	}
}

func TestPoorChoicesComeAtTheirRate(t *testing.T) {
	r, counts := newFixture(t, courting+"slips: 0.2", "{a: {ties: {b: {roles: {friend: 0}}}}, b: {}}"), amounts{}
	for range 5000 {
		counts[r.chooses("a")] += 1.0 / 5000
	}
	for choice, want := range (amounts{"gift b": 0.8, "praise b": 0.1, "cheer b": 0.1}) {
		if !testenv.Near(counts[choice], want, 0.025) {
			t.Errorf("the shares are %v", counts)
		}
	}
}

func TestRolesChangeAndEndingsFollow(t *testing.T) {
	r := newFixture(t, `
goals: {wed: {wants: {is.spouse: true}}}
roles:
  person: {becomes: {brute: {when: {did.attack: true}, keeps: true}}}
  brute: {}
  spouse: {becomes: {stranger: {after: attack, when: {tie: [-1, 0.46]}}}}
  friend: {actions: kiss, goals: wed, importance: 0.5, becomes: {spouse: {after: kiss}}}`, `
a: {ties: {b: {roles: {friend: 0.5}}}}
b: {ties: {a: {roles: {friend: 0.5, boss: 0.5}}}}
endings:
  wed: {from: a, to: b, when: {is.spouse: true, other.is.spouse: true}}
  Cast-Off: [{from: a, when: {has.brute: true}}, {from: b, to: a, when: {is.spouse: false}}]`)
	r.Chronicle = &people.Chronicle{}
	r.restart()
	ends := func(want string) {
		t.Helper()
		if got := r.Endings()[r.End(0)]; got != want {
			t.Errorf("it ends as %s, want %s", got, want)
		}
	}
	ends("none")
	r.wantChoice("a", "kiss b")
	r.want("a", "b", amounts{"is.spouse": 0, "did.kiss": 0}) // thinking of it changes nothing
	r.do("a", "kiss", "b")
	r.want("a", "b", amounts{"is.friend": 0, "tie": 0.5, "importance": 1, "other.is.boss": 1})
	r.do("a", "attack", "b")
	ends("wed")
	r.do("a", "attack", "b")
	ends("cast_off")
	if last := r.Chronicle.Ties[len(r.Chronicle.Ties)-1]; len(r.Chronicle.Deeds) != 3 || fmt.Sprint(last) != "{0 1 0 0.45 1 [stranger boss]}" {
		t.Errorf("the chronicle is %+v", r.Chronicle)
	}
	r.restart()
	r.want("b", "a", amounts{"tie": 0.5, "is.friend": 1, "was.attack": 0, "other.has.brute": 0})
}

func TestItWalksOverAndActsOnce(t *testing.T) {
	r := newFixture(t, courting, "{a: {ties: {b: {roles: {friend: 0}}}}, b: {}}")
	step := func(want string, target arenas.Actor) {
		t.Helper()
		r.situation.Time += 0.1
		if d := r.minds[0].Decide(&r.situation); spec.Actions[d.Action].Name != want || d.Target != target {
			t.Errorf("it decided on %s at %d: %v", spec.Actions[d.Action].Name, d.Target, r.minds[0].Explain())
		}
	}
	step("visit", arenas.NPC(1))
	r.want("b", "a", amounts{"tie": 0})
	r.situation.Nearby = []arenas.Actor{arenas.NPC(1)}
	step("confide", arenas.NPC(1))
	step("confide", arenas.NPC(1))
	r.want("b", "a", amounts{"tie": 0.04})
	if why := fmt.Sprint(r.minds[0].Explain()); !strings.Contains(why, "chose gift (b)") || !strings.Contains(why, "sake of liked") {
		t.Error(why)
	}
	r.situation.Nearby = nil
	step("visit", arenas.NPC(1))
	r.sense("blocked", 1)
	step("idle", arenas.Nobody)
}

func TestEventsReachItUnlessASocialMindCausedThem(t *testing.T) {
	r := newFixture(t, "events: {insult: {anger: 0.5, tie: -1}}", "{a: {}, social: {}, other: {}}")
	r.members[2].hasMind = false
	for place := range 2 {
		r.minds[0].Notice(arenas.Notice{Event: slices.Index(arenas.Names(spec.Events), "insult"), Amount: 0.1, Source: arenas.NPC(1 + place)})
	}
	r.want("a", "social", amounts{"anger": 0.05, "tie": 0})
	r.want("a", "other", amounts{"tie": -0.1})
}

func TestACrowdPushesOutOnlyTheSlightestTie(t *testing.T) {
	cast := "a: {ties: {p0: {roles: {friend: 0.9}}}}\n"
	for i := range 2 * people.MaxTies {
		cast += fmt.Sprintf("p%d: {}\n", i)
	}
	r := newFixture(t, "roles: {stranger: {importance: 0.5}}", cast)
	for _, other := range r.keys[2:] {
		r.do(other, "attack", "a")
	}
	r.want("a", "p0", amounts{"tie": 0.9})
	if len(r.members[0].ties) != people.MaxTies {
		t.Errorf("%d ties", len(r.members[0].ties))
	}
}

func TestOwnRolesFollowOwnDeedsAndEndingsForgetNothing(t *testing.T) {
	r := newFixture(t, `
actions: {sulk: {does: mope}}
roles:
  person: {becomes: {boss: {after: attack}}}
  brother: {becomes: {friend: {after: attack}}}`, `
a: {ties: {b: {roles: {brother: 0.9, friend: -0.5}}}}
b: {}
endings: {struck: {from: b, to: a, when: {was.attack: true}}}`)
	r.do("a", "attack", "b")
	r.do("a", "sulk", "")
	r.want("a", "b", amounts{"has.boss": 1, "other.has.boss": 0, "is.brother": 0, "tie": 0.2})
	r.want("a", "", amounts{"did.sulk": 1})
	if r.End(10*r.memory) != 0 {
		t.Error("the attack was forgotten")
	}
}

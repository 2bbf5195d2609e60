package social

import (
	"errors"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/base/input"
)

var faults = [][3]string{
	{"personality:\n  a: {of: {b: 1}}\n  b: {of: {c: 1}}\n  c: {of: {a: 1}}", "", "mind.yaml:4:12: a cycle of traits: a is made of b, which is made of c, which is made of a"},
	{"emotions:\n  hope: {of: {hope: 1}}", "", "mind.yaml:2:15: a cycle of emotions: hope is made of hope"},
	{"roles:\n  friend: {like: boss}\n  boss: {like: friend}", "", "mind.yaml:3:16: a cycle of roles"},
	{"", "kate: {}\ntom:\n  ties:\n    kait: {roles: {friend: 1}}", `experiment.yaml:4:5: tom has a tie to nobody: unknown person "kait"`},
	{"", "tom: {ties: {Tom: {roles: {friend: 1}}}}", "experiment.yaml:1:14: tom has a tie to tom"},
	{"", "a: {}\nb: {ties: {a: {}}}", "experiment.yaml:2:12: a tie needs a role"},
	{"", "a: {}\nb: {ties: {a: {roles: {frend: 1}}}}", `experiment.yaml:2:24: unknown role "frend"; did you mean "friend"?`},
	{"", "a: {emotions: {love: 1}}", "experiment.yaml:1:16: love is made of joy, acceptance; give those instead"},
	{"", "a: {traits: {violent: 2}}", "experiment.yaml:1:23: "},
	{"", "a: {}\nendings: {x: {from: b, when: {joy: true}}}", `experiment.yaml:2:21: unknown person "b"`},
	{"", "a: {}\nendings: {x: {from: a, when: {tie: true}}}", "experiment.yaml:2:31: tie concerns another NPC"},
	{"", "a: {}\nendings: {none: {from: a, when: {}}}", "experiment.yaml:2:11: an ending needs"},
	{"personality: {hunger: {}}", "", "mind.yaml:1:15: the name hunger is taken"},
	{"actions: {x: {hours: 1}}", "", "the key does is missing"},
	{"actions: {x: {does: sing, when: {joy: [0.5, 0]}}}", "", "mind.yaml:1:39: this range runs backwards"},
	{"actions: {x: {does: sing, when: {joy: 0.5}}}", "", "a range such as"},
	{"actions: {x: {does: sing, when: {joy: 1}}}", "", "a range such as"},
	{"actions: {x: {does: sing, when: {was.atack: true}}}", "", `did you mean "attack"?`},
	{"actions: {x: {does: sing, when: {other.other.tie: true}}}", "", "only once"},
	{"actions: {x: {does: sing, sender: {hunger: 1}}}", "", `unknown emotion, need or tie "hunger"`},
	{"actions: {x: {does: sing, values: {honour: 1}}}", "", `unknown value of a role "honour"`},
	{"actions: {x: {does: sing, appeal: 1 + joi}}", "", `mind.yaml:1:39: unknown name "joi"`},
	{"emotions: {joy: {rest: anger}}", "", `unknown name "anger"`},
	{"needs: {x: {keeps: {stress: false}}}", "", "mind.yaml:1:21: a need cannot keep a stress"},
	{"roles: {friend: {becomes: {boss: {}}}}", "", "mind.yaml:1:28: say when it becomes boss"},
	{"messages: {x: {after: kiss, sense: sound}}", "", "the key radius is missing"},
	{"actions: {x: {does: joke}}", "", "mind.yaml:1:21: joke is done to someone"},
	{"slips: 20", "", "mind.yaml:1:8: "},
	{"goals: {x: {wants: {}}}", "", "mind.yaml:1:13: wants needs a condition"},
	{"messages: {x: {after: [], sense: hearsay}}", "", "comes after some action"},
	{"format: 2", "", "format"},
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for _, c := range faults {
		if _, _, err := gather(c[0], c[1]); !errors.Is(err, input.ErrBad) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q with %q gives %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

func TestWarningsAndGenesRead(t *testing.T) {
	c, _, err := gather("personality: {shy: {of: {extraversion: -1}}}\ngoals: {x: {wants: {in.guild: true, in.band: true}, priority: openness}}", "a: {groups: Band, hears: kiss}")
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(append(c.Design.Warnings(), append(c.Warnings(), c.Genes()...)...), "\n")
	if want := "mind.yaml:2:9: no role has the goal x, so it changes nothing\nmind.yaml:2:21: nobody is in the group \"guild\"\nopenness\nextraversion"; !strings.HasSuffix(got, want) {
		t.Error(got)
	}
}

func TestWhatCannotMatterIsPointedOut(t *testing.T) {
	c, _, err := gather("actions: {sulk: {does: mope, when: {other.joy: true}}}\nroles: {person: {actions: [sulk, kiss, attack]}}", "")
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(append(c.Design.Warnings(), c.Warnings()...), "\n"); !strings.Contains(got, "sulk asks about another") || !strings.Contains(got, "hears the message kiss") {
		t.Error(got)
	}
}

// FuzzRead also plays whatever it can read.
func FuzzRead(f *testing.F) {
	for _, c := range faults {
		f.Add(c[0], c[1])
	}
	f.Add(courting, "{a: {ties: {b: {roles: {friend: 0}}}}, b: {}}")
	f.Fuzz(func(t *testing.T, mind, cast string) {
		if _, _, err := gather(mind, cast); err != nil {
			if !errors.Is(err, input.ErrBad) {
				t.Fatal(err)
			}
			return
		}
		r := newFixture(t, mind, cast)
		r.sense("arrived", 1)
		for range 5 {
			for place, m := range r.minds {
				r.situation.Time, r.situation.Nearby = r.situation.Time+0.2, nil
				if len(r.minds) > 1 {
					r.situation.Nearby = []arenas.Actor{arenas.NPC((place + 1) % len(r.minds))}
				}
				m.Decide(&r.situation)
				m.Explain()
			}
		}
		r.End(r.situation.Time)
	})
}

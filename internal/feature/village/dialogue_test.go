package village

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A claim is a form of sentence, with _ for each name or number, and what must be
// true for a villager to say it. None of this shares code with dialogue.go.
type claim struct {
	form  string
	holds func(a *audit, p *Villager, blanks []string) bool
}

func name(p *Villager) string { return p.Forename + " " + p.Surname }

func is(text string, n int) bool { return text == strconv.Itoa(n) }

func counts(text string, n int) bool {
	return n > 10 && is(text, n) || n == 1+slices.Index([]string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}, text) && n > 0
}

func splitList(text string) []string {
	return strings.Split(strings.Replace(text, " and ", ", ", 1), ", ")
}

func provided(test func(*Villager) bool) func(*audit, *Villager, []string) bool {
	return func(_ *audit, p *Villager, _ []string) bool { return test(p) }
}

const living, dead = true, false

func opinion(letter string, alive bool) func(*audit, *Villager, []string) bool {
	return provided(func(p *Villager) bool { return strings.Contains(p.MBTI, letter) && p.Alive() == alive && p.Age >= 8 })
}

// firstFriend also checks that only those born here speak of their whole lives.
func firstFriend(bornHere bool) func(*audit, *Villager, []string) bool {
	return func(a *audit, p *Villager, b []string) bool {
		first := slices.MinFunc(p.Friends, func(x, y Bond) int { return x.From - y.From })
		return b[0] == name(a.get(first.With)) && is(b[1], first.From) && bornHere == (p.Mother != 0)
	}
}

func friendless(alive, bornHere bool) func(*audit, *Villager, []string) bool {
	return provided(func(p *Villager) bool {
		return len(p.Friends) == 0 && p.Alive() == alive && bornHere == (p.Mother != 0)
	})
}

func onlyChild(alive bool) func(*audit, *Villager, []string) bool {
	return func(a *audit, p *Villager, _ []string) bool {
		return p.Alive() == alive && p.Mother != 0 && len(a.forenamesOfChildren(p.Mother, p.ID)) == 0
	}
}

// hasChildren takes blanks of the count, the noun and the names.
func hasChildren(alive bool, fits func(lost int) bool) func(*audit, *Villager, []string) bool {
	return func(a *audit, p *Villager, b []string) bool {
		children, lost := a.forenamesOfChildren(p.ID, 0), 0
		for _, q := range a.Villagers {
			lost += count((q.Mother == p.ID || q.Father == p.ID) && !q.Alive())
		}
		return p.Alive() == alive && fits(lost) && counts(b[0], len(children)) && (b[1] == ",") == (len(children) == 1) && slices.Equal(splitList(b[2]), children)
	}
}

// relatives finds them by searching the village, not from the speaker's own lists.
func (a *audit) relatives(p *Villager, relation string) (all []*Villager) {
	sex := map[bool]string{true: Female, false: Male}[slices.Contains([]string{"mother", "grandmother", "daughter", "wife"}, relation)]
	for _, q := range a.Villagers {
		var related bool
		switch relation {
		case "mother", "father":
			related = slices.Contains(q.Children, p.ID)
		case "grandmother", "grandfather":
			related = slices.Contains(q.Children, p.Mother) || slices.Contains(q.Children, p.Father)
		case "daughter", "son":
			related = q.Mother == p.ID || q.Father == p.ID
		case "wife", "husband":
			related = slices.ContainsFunc(q.Marriages, func(b Bond) bool { return b.With == p.ID })
		}
		if related && q.Sex == sex {
			all = append(all, q)
		}
	}
	return all
}

func (a *audit) forenamesOfChildren(parent, except int) (names []string) {
	for _, q := range a.Villagers {
		if (q.Mother == parent || q.Father == parent) && q.ID != except {
			names = append(names, q.Forename)
		}
	}
	return names
}

func (a *audit) explains(phrase, cause string, year int) bool {
	plain := map[string]string{"of natural causes": "natural causes", "in childbirth": "childbirth", "at birth": "stillbirth", "in an accident": "accident"}
	_, calamity, _ := strings.Cut(phrase, " ")
	return plain[phrase] == cause || slices.ContainsFunc(a.Calamities, func(c Calamity) bool { return c.Year == year && c.Kind == cause && c.Name == calamity })
}

func canCountOn(alive bool) func(*audit, *Villager, []string) bool {
	return func(a *audit, p *Villager, b []string) bool {
		for _, friend := range splitList(b[0]) {
			if !slices.ContainsFunc(p.Friends, func(f Bond) bool {
				q := a.get(f.With)
				return name(q) == friend && (q.Alive() || !alive && q.DeathYear >= p.DeathYear)
			}) {
				return false
			}
		}
		return p.Alive() == alive
	}
}

// The first form that fits a sentence is taken, so the more specific come first.
var claims = []claim{
	{"I came to _ from _, in the year _", func(a *audit, p *Villager, b []string) bool {
		return b[0] == a.Name && b[1] == p.Origin && is(b[2], p.ArrivalYear)
	}},
	{"I helped to found _, at the age of _", func(a *audit, p *Villager, b []string) bool {
		return b[0] == a.Name && p.ID <= a.Founders && b[1] == "20"
	}},
	{"I was born here in the year _, to _ and _", func(a *audit, p *Villager, b []string) bool {
		return is(b[0], p.BirthYear) && b[1] == name(a.get(p.Mother)) && b[2] == name(a.get(p.Father))
	}},
	{"I was named after my _", func(a *audit, p *Villager, b []string) bool {
		return slices.ContainsFunc(a.relatives(p, b[0]), func(q *Villager) bool { return q.Forename == p.Forename })
	}},
	{"I am too young for a trade", provided(func(p *Villager) bool { return p.Alive() && p.Age < 16 })},
	{"I never had a trade", provided(func(p *Villager) bool { return !p.Alive() && p.Job == "child" })},
	{"I was a _, until the village needed farmers and I became one", func(_ *audit, p *Villager, b []string) bool { return b[0] == p.FormerJob && p.Job == "farmer" }},
	{"I am my mother's only child", onlyChild(living)},
	{"I was my mother's only child", onlyChild(dead)},
	{"I am a _", func(_ *audit, p *Villager, b []string) bool { return p.Alive() && b[0] == p.Job }},
	{"I was a _", func(_ *audit, p *Villager, b []string) bool { return !p.Alive() && b[0] == p.Job }},
	{"I am _", func(_ *audit, p *Villager, b []string) bool { return p.Alive() && b[0] == name(p) }},
	{"I was _", func(_ *audit, p *Villager, b []string) bool { return !p.Alive() && b[0] == name(p) }},
	{"I make a plan, and I keep to it", opinion("J", living)},
	{"I made a plan, and I kept to it", opinion("J", dead)},
	{"I take each day as it comes", opinion("P", living)},
	{"I took each day as it came", opinion("P", dead)},
	{"The more company, the better", opinion("E", living)},
	{"I loved company", opinion("E", dead)},
	{"Quiet suits me best", opinion("I", living)},
	{"Quiet suited me best", opinion("I", dead)},
	{"Such a loss never heals", opinion("F", living)},
	{"That loss never healed", opinion("F", dead)},
	{"Still, life goes on", opinion("T", living)},
	{"Still, life went on", opinion("T", dead)},
	{"I have never taken a wound", provided(func(p *Villager) bool { return p.Alive() && len(p.Wounds) == 0 })},
	{"I never took a wound", provided(func(p *Villager) bool {
		return len(p.Wounds) == 0 && slices.Contains([]string{"natural causes", "childbirth", "disease"}, p.DeathCause)
	})},
	{"My first friend was _, in the year _", firstFriend(true)},
	{"My first friend here was _, in the year _", firstFriend(false)},
	{"We are friends still", func(a *audit, p *Villager, _ []string) bool { return p.Alive() && a.get(p.Friends[0].With).Alive() }},
	{"We stayed friends", func(a *audit, p *Villager, _ []string) bool {
		return !p.Alive() && isThere(a.get(p.Friends[0].With), p.DeathYear)
	}},
	{"My _ was _ _, in the year _", func(a *audit, p *Villager, b []string) bool {
		return slices.ContainsFunc(p.Wounds, func(w Wound) bool {
			return b[0] == w.Part && strings.HasPrefix(b[1], w.Kind) && a.explains(b[2], w.Cause, w.Year) && is(b[3], w.Year)
		})
	}},
	{"My _ _ died _, in the year _", func(a *audit, p *Villager, b []string) bool {
		return slices.ContainsFunc(a.relatives(p, b[0]), func(q *Villager) bool {
			return q.Forename == b[1] && a.explains(b[2], q.DeathCause, q.DeathYear) && is(b[3], q.DeathYear) && isThere(p, q.DeathYear+count(q.DeathYear == p.BirthYear-1))
		})
	}},
	{"I have never married", provided(func(p *Villager) bool { return p.Alive() && p.Age >= 16 && len(p.Marriages) == 0 })},
	{"I never married", provided(func(p *Villager) bool { return !p.Alive() && p.Age >= 16 && len(p.Marriages) == 0 })},
	{"My mother also bore _", func(a *audit, p *Villager, b []string) bool {
		return slices.Equal(splitList(b[0]), a.forenamesOfChildren(p.Mother, p.ID))
	}},
	{"I married _ in the year _", func(a *audit, p *Villager, b []string) bool {
		return slices.ContainsFunc(p.Marriages, func(m Bond) bool { return name(a.get(m.With)) == b[0] && is(b[1], m.From) })
	}},
	{"I have had _ child_ _", hasChildren(living, func(lost int) bool { return lost > 0 })},
	{"I have lost no parent or child here", func(a *audit, p *Villager, _ []string) bool {
		return !slices.ContainsFunc(a.Villagers, func(q *Villager) bool {
			return !q.Alive() && (q.Mother == p.ID || q.Father == p.ID || q.ID == p.Mother || q.ID == p.Father || q.ID == p.Partner)
		})
	}},
	{"I have _ child_ _", hasChildren(living, func(lost int) bool { return lost == 0 })},
	{"I had _ child_ _", hasChildren(dead, func(int) bool { return true })},
	{"I have yet to make a close friend", friendless(living, true)},
	{"I have yet to make a close friend here", friendless(living, false)},
	{"I never made a close friend", friendless(dead, true)},
	{"I never made a close friend here", friendless(dead, false)},
	{"These days I can also count on _", canCountOn(living)},
	{"These days I can count on _", canCountOn(living)},
	{"To the end, I could also count on _", canCountOn(dead)},
	{"To the end, I could count on _", canCountOn(dead)},
	{"I died _, in the year _", func(a *audit, p *Villager, b []string) bool {
		return !p.Alive() && a.explains(b[0], p.DeathCause, p.DeathYear) && is(b[1], p.DeathYear)
	}},
	{"I lived through _, which took _ of us in the year _", func(a *audit, p *Villager, b []string) bool {
		return slices.ContainsFunc(a.Calamities, func(c Calamity) bool {
			if c.Name != b[0] || !is(b[2], c.Year) || !isThere(p, c.Year) || p.DeathYear == c.Year {
				return false
			}
			deaths := 0
			for _, q := range a.Villagers {
				deaths += count(q.DeathYear == c.Year && q.DeathCause == c.Kind)
			}
			return counts(b[1], deaths)
		})
	}},
	{"I still have both my parents", func(a *audit, p *Villager, _ []string) bool {
		return p.Alive() && a.get(p.Mother).Alive() && a.get(p.Father).Alive()
	}},
}

// fill returns what a sentence has in a form's blanks, each as short as can be.
func fill(form, sentence string) (blanks []string, fits bool) {
	fixed, form, more := strings.Cut(form, "_")
	sentence, fits = strings.CutPrefix(sentence, fixed)
	if !more {
		return nil, fits && sentence == ""
	}
	for more && fits {
		blank := sentence
		fixed, form, more = strings.Cut(form, "_")
		if fixed != "" {
			blank, sentence, fits = strings.Cut(sentence, fixed)
		}
		blanks = append(blanks, blank)
	}
	return blanks, fits
}

func (a *audit) isTrue(p *Villager, sentence string) bool {
	for _, c := range claims {
		if blanks, fits := fill(c.form, sentence); fits {
			a.seen[c.form] = true
			return c.holds(a, p, blanks)
		}
	}
	return false
}

func (a *audit) dialogue(p *Villager) {
	for _, line := range p.Dialogue {
		a.require(p, strings.HasSuffix(line.Question, "?"), "five questions")
		a.require(p, p.Age >= 16 || !strings.Contains(line.Question, "marry"), "children are not asked of marriage")
		for sentence := range strings.SplitSeq(strings.TrimSuffix(line.Answer, "."), ". ") {
			a.require(p, a.isTrue(p, sentence), sentence)
		}
	}
}

func TestTheAuditCatchesAWrongYear(t *testing.T) {
	a := audit{generate(t, loadRates(t), Options{Founders: 20, Years: 80, Seed: 1}), t, map[string]bool{}}
	lies := 0
	for _, p := range a.Villagers {
		for _, line := range p.Dialogue {
			for sentence := range strings.SplitSeq(strings.TrimSuffix(line.Answer, "."), ". ") {
				if lie := strings.Replace(sentence, "the year ", "the year 10", 1); lie != sentence {
					lies++
					a.require(p, !a.isTrue(p, lie), "the audit accepts "+lie)
				}
			}
		}
	}
	if lies < 100 {
		t.Errorf("only %d lies were tried", lies)
	}
}

func TestVillagersRecallDifferentCalamities(t *testing.T) {
	v := generate(t, loadRates(t, "calamities.disease.chance=0.2"), Options{Founders: 200, Years: 40, Seed: 1})
	recalled, founders := map[string]int{}, 0
	for _, p := range v.Villagers[:v.Founders] {
		if p.Alive() {
			sentence, _, _ := strings.Cut(p.Dialogue[4].Answer, ".")
			recalled[sentence]++
			founders++
		}
	}
	if len(recalled) < 3 {
		t.Errorf("%d founders who lived the same years say only %v", founders, recalled)
	}
}

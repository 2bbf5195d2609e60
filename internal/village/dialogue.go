package village

import (
	"fmt"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/random"
)

// A speaker answers from the village's last year. The dead speak as epitaphs do.
type speaker struct {
	*Villager
	village *Village
	dice    random.Stream
	words   []byte
}

var topics = [len(Villager{}.Dialogue)]struct {
	questions []string
	answer    func(*speaker)
}{
	{[]string{"Who are you?", "Where are you from?"}, (*speaker).ofOrigins},
	{[]string{"What of your work?", "How do the days pass here?"}, (*speaker).ofWork},
	{[]string{"What of your family?", "Did you ever marry?"}, (*speaker).ofFamily},
	{[]string{"What of your friends?", "Whose company suits you?"}, (*speaker).ofFriends},
	{[]string{"What do you remember most?", "Has life been hard?"}, (*speaker).ofHardship},
}

// interview needs every villager present, the dead too.
func (v *Village) interview(p *Villager) {
	s := &speaker{p, v, random.New(v.Seed, dialogueStream, uint64(p.ID)), make([]byte, 0, 256)}
	for i, topic := range topics {
		s.words = s.words[:0]
		topic.answer(s)
		p.Dialogue[i] = Utterance{random.Pick(&s.dice, topic.questions), string(s.words)}
	}
}

func (s *speaker) say(format string, args ...any) {
	if len(s.words) > 0 {
		s.words = append(s.words, ' ')
	}
	s.words = fmt.Appendf(s.words, format, args...)
}

func (s *speaker) other(id int) *Villager { return s.village.Villagers[id-1] }

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func (s *speaker) has(letter string) bool { return strings.Contains(s.MBTI, letter) }

func (s *speaker) ofOrigins() {
	s.say("I %s %s.", either(s.Alive(), "am", "was"), s.fullName())
	switch {
	case s.Origin != "":
		s.say("I came to %s from %s, in the year %d.", s.village.Name, s.Origin, s.ArrivalYear)
	case s.Mother == 0:
		s.say("I helped to found %s, at the age of %d.", s.village.Name, s.village.FirstYear-s.BirthYear)
	default:
		s.say("I was born here in the year %d, to %s and %s.", s.BirthYear, s.other(s.Mother).fullName(), s.other(s.Father).fullName())
	}
	if s.NamedAfter != 0 {
		generation := either(s.NamedAfter == s.Mother || s.NamedAfter == s.Father, "", "grand")
		s.say("I was named after my %s%s.", generation, either(s.Sex == Female, "mother", "father"))
	}
}

func withArticle(job string) string {
	return either(strings.ContainsAny(job[:1], "aeiouAEIOU"), "an ", "a ") + job
}

func (s *speaker) ofWork() {
	switch {
	case s.Job == childJob:
		s.say("%s", either(s.Alive(), "I am too young for a trade.", "I never had a trade."))
	case s.FormerJob != "":
		s.say("I was %s, until the village needed farmers.", withArticle(s.FormerJob))
	default:
		s.say("I %s %s.", either(s.Alive(), "am", "was"), withArticle(s.Job))
	}
	if s.Job != childJob {
		s.say("%s", either(s.has("J"), "Give me a plan, and I keep to it.", "Each day as it comes, I say."))
	}
	if len(s.Wounds) == 0 {
		s.say("I never took a wound.")
		return
	}
	worst := slices.MaxFunc(s.Wounds, func(a, b Wound) int {
		return slices.Index(woundKinds[:], a.Kind) - slices.Index(woundKinds[:], b.Kind)
	})
	verb := [...]string{"scarred", "burned", "crippled", "severed"}[slices.Index(woundKinds[:], worst.Kind)]
	s.say("My %s was %s %s, in the year %d.", worst.Part, verb, s.circumstance(worst.Cause, worst.Year), worst.Year)
}

func (s *speaker) circumstance(cause string, year int) string {
	switch cause {
	case naturalCauses:
		return "of natural causes"
	case childbirth:
		return "in childbirth"
	case stillbirth:
		return "at birth"
	case accident:
		return "in an accident"
	}
	i := slices.IndexFunc(s.village.Calamities, func(c Calamity) bool { return c.Year == year && c.Kind == cause })
	return either(cause == "disease", "from ", "in ") + s.village.Calamities[i].Name
}

func (s *speaker) ofFamily() {
	if len(s.Marriages) == 0 {
		s.say("%s", either(s.Alive(), "I have never married.", "I never married."))
		if s.Mother != 0 {
			siblings := slices.DeleteFunc(slices.Clone(s.other(s.Mother).Children), func(id int) bool { return id == s.ID })
			s.list("My mother also bore %s.", siblings, func(p *Villager) string { return p.Forename })
		}
		return
	}
	for _, marriage := range s.Marriages {
		spouse := s.other(marriage.With)
		s.say("I married %s in the year %d.", spouse.fullName(), marriage.From)
		if s.outlived(spouse) {
			s.mourn(either(spouse.Sex == Female, "wife", "husband"), spouse)
		}
	}
	s.list(either(len(s.Children) == 1, "I had one child, %s.", fmt.Sprintf("I had %d children: %%s.", len(s.Children))), s.Children, func(p *Villager) string { return p.Forename })
}

func (s *speaker) outlived(p *Villager) bool {
	return !p.Alive() && (s.Alive() || p.DeathYear < s.DeathYear)
}

func (s *speaker) mourn(relation string, p *Villager) {
	s.say("My %s %s died %s, in the year %d.", relation, p.Forename, s.circumstance(p.DeathCause, p.DeathYear), p.DeathYear)
}

// list says nothing of nobody.
func (s *speaker) list(format string, ids []int, name func(*Villager) string) {
	var text string
	for i, id := range ids {
		if i > 0 {
			text += either(i == len(ids)-1, " and ", ", ")
		}
		text += name(s.other(id))
	}
	if text != "" {
		s.say(format, text)
	}
}

func (s *speaker) ofFriends() {
	s.say("%s", either(s.has("E"), "The more company, the better.", "Quiet suits me best."))
	if len(s.Friends) == 0 {
		s.say("I never made a close friend.")
		return
	}
	first := s.Friends[0]
	s.say("My first friend was %s, in the year %d.", s.other(first.With).fullName(), first.From)
	var lasting []int
	for _, friend := range s.Friends[1:] {
		if friend.Until == s.DeathYear {
			lasting = append(lasting, friend.With)
		}
	}
	s.list(either(s.Alive(), "These days I can count on %s.", "To the end, I could count on %s."), lasting, (*Villager).fullName)
}

func (s *speaker) ofHardship() {
	if !s.Alive() {
		s.say("I died %s, in the year %d.", s.circumstance(s.DeathCause, s.DeathYear), s.DeathYear)
	}
	var worst Calamity
	for _, c := range s.village.Calamities {
		if c.Year > max(s.BirthYear, s.ArrivalYear) && (s.Alive() || c.Year < s.DeathYear) && c.Deaths > worst.Deaths {
			worst = c
		}
	}
	if worst.Deaths > 0 {
		s.say("I lived through %s, which took %d of us in the year %d.", worst.Name, worst.Deaths, worst.Year)
	}
	lost := slices.DeleteFunc(append([]int{s.Mother, s.Father}, s.Children...), func(id int) bool { return id == 0 || !s.outlived(s.other(id)) })
	if len(lost) > 0 {
		p := s.other(random.Pick(&s.dice, lost))
		s.mourn(either(p.ID < s.ID, either(p.Sex == Female, "mother", "father"), either(p.Sex == Female, "daughter", "son")), p)
		s.say("%s", either(s.has("F"), "Such a loss never heals.", "Still, the work goes on."))
	}
	if len(s.words) == 0 {
		s.say("I have lost no parent or child here.")
	}
}

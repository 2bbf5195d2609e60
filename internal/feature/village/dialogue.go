package village

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// opinionAge is the age from which the Myers-Briggs letters show in speech.
const opinionAge = 8

// A speaker builds one villager's answers from templates, as of the village's last year. The
// dead speak in the past tense.
type speaker struct {
	*Villager
	village *Village
	rng     random.Stream
	words   []byte
}

// Each of the topics writes an answer, and returns a question that the answer fits.
var topics = [len(Villager{}.Dialogue)]func(*speaker) string{
	(*speaker).aboutOrigins, (*speaker).aboutWork, (*speaker).aboutFamily, (*speaker).aboutFriends, (*speaker).aboutHardship,
}

// fillDialogue writes a villager's questions and answers. It looks others up by id, so it
// must run before the dead are left out.
func (v *Village) fillDialogue(p *Villager) {
	s := &speaker{p, v, random.New(v.Seed, dialogueStream, uint64(p.ID)), make([]byte, 0, 256)}
	for i, topic := range topics {
		s.words = s.words[:0]
		question := topic(s)
		p.Dialogue[i] = Utterance{question, string(s.words)}
	}
}

func (s *speaker) oneOf(questions ...string) string { return random.Pick(&s.rng, questions) }

func (s *speaker) tense(living, dead string) string { return ifElse(s.Alive(), living, dead) }

func (s *speaker) say(format string, args ...any) {
	if len(s.words) > 0 {
		s.words = append(s.words, ' ')
	}
	s.words = fmt.Appendf(s.words, format, args...)
}

func (s *speaker) byID(id int) *Villager { return s.village.Villagers[id-1] }

func ifElse(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// sayOpinion says the first if the speaker has the letter, and otherwise the second.
func (s *speaker) sayOpinion(letter, with, without string) {
	if s.Age >= opinionAge {
		s.say("%s", ifElse(strings.Contains(s.MBTI, letter), with, without))
	}
}

var smallNumbers = strings.Fields("no one two three four five six seven eight nine ten")

func inWords(n int) string {
	if n < len(smallNumbers) {
		return smallNumbers[n]
	}
	return strconv.Itoa(n)
}

func forename(p *Villager) string { return p.Forename }

func withArticle(job string) string {
	return ifElse(strings.ContainsAny(job[:1], "aeiouAEIOU"), "an ", "a ") + job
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
	return ifElse(cause == disease, "of ", "in ") + s.calamity(cause, year)
}

func (s *speaker) calamity(kind string, year int) string {
	i := slices.IndexFunc(s.village.Calamities, func(c Calamity) bool { return c.Year == year && c.Kind == kind })
	return s.village.Calamities[i].Name
}

func (s *speaker) list(ids []int, name func(*Villager) string) (text string) {
	for i, id := range ids {
		if i > 0 {
			text += ifElse(i == len(ids)-1, " and ", ", ")
		}
		text += name(s.byID(id))
	}
	return text
}

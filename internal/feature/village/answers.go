package village

import (
	"slices"

	"github.com/npc-emotion-lab/genie/internal/base/random"
)

func (s *speaker) aboutOrigins() string {
	s.say("I %s %s.", s.tense("am", "was"), s.fullName())
	switch {
	case s.Origin != "":
		s.say("I came to %s from %s, in the year %d.", s.village.Name, s.Origin, s.ArrivalYear)
	case s.Mother == 0:
		s.say("I helped to found %s, at the age of %d.", s.village.Name, s.village.FirstYear-s.BirthYear)
	default:
		s.say("I was born here in the year %d, to %s and %s.", s.BirthYear, s.byID(s.Mother).fullName(), s.byID(s.Father).fullName())
	}
	if s.NamedAfter != 0 {
		generation := ifElse(s.NamedAfter == s.Mother || s.NamedAfter == s.Father, "", "grand")
		s.say("I was named after my %s%s.", generation, ifElse(s.Sex == Female, "mother", "father"))
	}
	return s.oneOf(s.tense("Who are you?", "Who were you?"), s.tense("Where are you from?", "Where were you from?"))
}

func (s *speaker) aboutWork() string {
	switch {
	case s.Job == childJob:
		s.say("%s", s.tense("I am too young for a trade.", "I never had a trade."))
	case s.FormerJob != "":
		s.say("I was %s, until the village needed farmers and I became one.", withArticle(s.FormerJob))
	default:
		s.say("I %s %s.", s.tense("am", "was"), withArticle(s.Job))
	}
	if s.Job != childJob {
		s.sayOpinion("J", s.tense("I make a plan, and I keep to it.", "I made a plan, and I kept to it."), s.tense("I take each day as it comes.", "I took each day as it came."))
	}
	s.aboutWounds()
	return s.oneOf(s.tense("Do you have a trade?", "Did you have a trade?"), "What of your work?")
}

func (s *speaker) aboutWounds() {
	if len(s.Wounds) == 0 {
		// A war or disaster can kill outright, with no wound on record.
		if s.DeathCause != war && s.DeathCause != disaster && s.DeathCause != stillbirth {
			s.say("%s", s.tense("I have never taken a wound.", "I never took a wound."))
		}
		return
	}
	severity := func(w Wound) int { return slices.Index(woundKinds[:], w.Kind) }
	worst := slices.MaxFunc(s.Wounds, func(a, b Wound) int { return severity(a) - severity(b) })
	verb := [...]string{scar: "scarred", burn: "burned", cripple: "crippled", sever: "severed"}[severity(worst)]
	how := s.circumstance(worst.Cause, worst.Year)
	if worst.Cause == disease {
		how = "by " + s.calamity(disease, worst.Year)
	}
	s.say("My %s was %s %s, in the year %d.", worst.Part, verb, how, worst.Year)
}

func (s *speaker) aboutFamily() string {
	const question = "What of your family?"
	switch {
	case len(s.Marriages) > 0:
		s.aboutMarriages()
		s.aboutChildren()
	case s.Job == childJob && s.Mother != 0:
		s.aboutSiblings()
		return question
	default:
		s.say("%s", s.tense("I have never married.", "I never married."))
		s.aboutSiblings()
	}
	return s.oneOf(question, "Did you ever marry?")
}

func (s *speaker) aboutSiblings() {
	if s.Mother == 0 {
		return
	}
	siblings := slices.DeleteFunc(slices.Clone(s.byID(s.Mother).Children), func(id int) bool { return id == s.ID })
	if len(siblings) == 0 {
		s.say("I %s my mother's only child.", s.tense("am", "was"))
		return
	}
	s.say("My mother also bore %s.", s.list(siblings, forename))
}

func (s *speaker) aboutMarriages() {
	for _, marriage := range s.Marriages {
		spouse := s.byID(marriage.With)
		s.say("I married %s in the year %d.", spouse.fullName(), marriage.From)
		if s.outlived(spouse) {
			s.sayDeathOf(spouse)
		}
	}
}

func (s *speaker) aboutChildren() {
	if len(s.Children) == 0 {
		return
	}
	lostOne := slices.ContainsFunc(s.Children, func(id int) bool { return !s.byID(id).Alive() })
	s.say("I %s %s %s %s.", s.tense(ifElse(lostOne, "have had", "have"), "had"), inWords(len(s.Children)),
		ifElse(len(s.Children) == 1, "child,", "children:"), s.list(s.Children, forename))
}

func (s *speaker) outlived(p *Villager) bool {
	return !p.Alive() && (s.Alive() || p.DeathYear < s.DeathYear)
}

func (s *speaker) sayDeathOf(p *Villager) {
	relation := ifElse(p.Sex == Female, "wife", "husband")
	switch {
	case p.ID == s.Mother || p.ID == s.Father:
		relation = ifElse(p.Sex == Female, "mother", "father")
	case p.Mother == s.ID || p.Father == s.ID:
		relation = ifElse(p.Sex == Female, "daughter", "son")
	}
	s.say("My %s %s died %s, in the year %d.", relation, p.Forename, s.circumstance(p.DeathCause, p.DeathYear), p.DeathYear)
}

func (s *speaker) aboutFriends() string {
	s.sayOpinion("E", s.tense("The more company, the better.", "I loved company."), s.tense("Quiet suits me best.", "Quiet suited me best."))
	// Founders and newcomers had a life elsewhere, of which nothing is known.
	here := ifElse(s.Mother == 0, " here", "")
	if len(s.Friends) == 0 {
		s.say("I %s a close friend%s.", s.tense("have yet to make", "never made"), here)
		return "What of your friends?"
	}
	first := s.Friends[0]
	s.say("My first friend%s was %s, in the year %d.", here, s.byID(first.With).fullName(), first.From)
	if first.Until == s.DeathYear {
		s.say("%s", s.tense("We are friends still.", "We stayed friends."))
	}
	var lasting []int
	for _, friend := range s.Friends[1:] {
		if friend.Until == s.DeathYear {
			lasting = append(lasting, friend.With)
		}
	}
	if len(lasting) > 0 {
		s.say("%s%s count on %s.", s.tense("These days I can", "To the end, I could"), ifElse(first.Until == s.DeathYear, " also", ""), s.list(lasting, (*Villager).fullName))
	}
	return s.oneOf("What of your friends?", s.tense("Whose company suits you?", "Whose company suited you?"))
}

func (s *speaker) aboutHardship() string {
	if c := s.recallCalamity(); c.Deaths > 0 {
		s.say("I lived through %s, which took %s of us in the year %d.", c.Name, inWords(c.Deaths), c.Year)
	}
	if lost := s.losses(); len(lost) > 0 {
		s.sayDeathOf(s.byID(random.Pick(&s.rng, lost)))
		s.sayOpinion("F", s.tense("Such a loss never heals.", "That loss never healed."), s.tense("Still, life goes on.", "Still, life went on."))
	}
	if !s.Alive() {
		s.say("I died %s, in the year %d.", s.circumstance(s.DeathCause, s.DeathYear), s.DeathYear)
		return s.oneOf("Was life hard?", "What became of you?")
	}
	if len(s.words) == 0 {
		s.say("%s", ifElse(s.Mother != 0 && len(s.Children) == 0, "I still have both my parents.", "I have lost no parent or child here."))
	}
	return s.oneOf("Has life been hard?", "Have you known loss?")
}

// recallCalamity draws one that the speaker lived through, weighted by its deaths (reservoir
// sampling). Taking the worst would give most of a village the same answer.
func (s *speaker) recallCalamity() (recalled Calamity) {
	total := 0
	for _, c := range s.village.Calamities {
		if c.Deaths > 0 && c.Year > max(s.BirthYear, s.ArrivalYear) && (s.Alive() || c.Year < s.DeathYear) {
			total += c.Deaths
			if s.rng.Intn(total) < c.Deaths {
				recalled = c
			}
		}
	}
	return recalled
}

// losses returns the parents and children whom the speaker outlived. Spouses count only if
// there are none, since the answer about family has named their deaths already.
func (s *speaker) losses() []int {
	isSpared := func(id int) bool { return id == 0 || !s.outlived(s.byID(id)) }
	if lost := slices.DeleteFunc(append([]int{s.Mother, s.Father}, s.Children...), isSpared); len(lost) > 0 {
		return lost
	}
	return slices.DeleteFunc(bondIDs(s.Marriages), isSpared)
}

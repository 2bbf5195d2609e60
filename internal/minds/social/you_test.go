package social

import (
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
)

func TestYouATieIsTheWeightedSumOfItsRoles(t *testing.T) {
	r := newFixture(t, "", "{jack: {}, tom: {ties: {jack: {roles: {brother: {strength: 0.5, weight: 0.6}, boss: {strength: -0.3, weight: 0.4}}}}}}")
	r.want("tom", "jack", amounts{"tie": 0.18, "other.tie": 0, "is.boss": 1, "other.is.boss": 0})
}

func TestYouLoveIsJoyAndAcceptance(t *testing.T) {
	r := newFixture(t, "", "{a: {emotions: {joy: 1}}, b: {emotions: {acceptance: 1}}, c: {emotions: {joy: 0.5, acceptance: -0.25}}}")
	for who, love := range (amounts{"a": 0.6, "b": 0.4, "c": 0.2}) {
		r.want(who, "", amounts{"love": love})
	}
}

func TestYouAnAttackTouchesBoth(t *testing.T) {
	r := newFixture(t, "", "{tom: {}, jack: {}}")
	r.do("tom", "attack", "jack")
	r.want("tom", "jack", amounts{"joy": 0.01, "anger": -0.02, "fear": 0, "tie": 0, "did.attack": 1, "was.attack": 0})
	r.want("jack", "tom", amounts{"joy": -0.02, "anger": 0, "fear": 0.03, "tie": -0.025, "did.attack": 0, "was.attack": 1, "love": -0.012})
}

func TestYouRetaliationNeedsAnAttack(t *testing.T) {
	const mind = `
actions:
  retaliate: {does: fight, receiver: {}, sender: {anger: -0.1}, when: {tie: [-1, 0], joy: [-1, 0], anger: [0, 1], violent: [0, 1], was.attack: true}}
needs: {calm: {keeps: {anger: [-1, 0]}}}
roles: {stranger: {actions: retaliate}}`
	const angry = "emotions: {anger: 0.5}, traits: {violent: 0.5}"
	for jack, want := range map[string]string{
		angry + ", ties: {tom: {roles: {stranger: -0.1}}, kate: {roles: {stranger: -0.9}}}": "retaliate tom",
		angry + ", ties: {tom: {roles: {stranger: 0.1}}}":                                   "",
		"emotions: {anger: 0.5}, traits: {violent: -0.1}":                                   "",
		"emotions: {anger: 0.5, joy: 0.1}, traits: {violent: 0.5}":                          "",
	} {
		r := newFixture(t, mind, "{tom: {}, kate: {}, jack: {"+jack+"}}")
		r.wantChoice("jack", "")
		r.do("tom", "attack", "jack")
		r.wantChoice("jack", want)
		r.situation.Time = r.memory
		r.wantChoice("jack", "")
	}
}

func TestYouAKissMakesOnlyASubscriberWhoSeesItJealous(t *testing.T) {
	r := newFixture(t, "", "{kate: {hears: kiss}, tom: {hears: kiss}, jack: {hears: kiss}, far: {hears: kiss}, hidden: {hears: kiss}, indifferent: {}}")
	r.perceives = map[string]arenas.Perception{"jack": {Distance: 50, Sees: true}, "far": {Distance: 50.1, Sees: true, Hears: true}, "hidden": {Distance: 3, Hears: true}}
	r.do("kate", "kiss", "tom")
	r.want("jack", "kate", amounts{"jealousy": 0.03, "joy": -0.02, "tie": -0.02, "saw.kiss": 1})
	r.want("jack", "tom", amounts{"tie": -0.01})
	for _, other := range []string{"kate", "tom", "far", "hidden", "indifferent"} {
		r.want(other, "", amounts{"jealousy": 0, "joy": 0})
	}
	r.want("far", "kate", amounts{"tie": 0, "saw.kiss": 0})
}

func TestYouDrinkEasesSorrowUntilHealthIsTheWorseStress(t *testing.T) {
	r := newFixture(t, `
needs: {cheer: {keeps: {joy: [0, 1]}}, health: {fade: 0}}
actions: {drink: {does: drink_amicably, sender: {joy: 0.1, health: 0.15}}}
roles: {person: {actions: drink}}`, "{sam: {emotions: {joy: -0.9}}}")
	drinks := 0
	for ; r.chooses("sam") == "drink" && drinks < 20; drinks++ {
		r.do("sam", "drink", "")
		r.situation.Time++
	}
	// The fourth would ease 0.6² − 0.5² and cost 0.6² − 0.45².
	r.want("sam", "", amounts{"cheer": 0.6, "health": 0.45, "stress": 0.6})
	if drinks != 3 {
		t.Errorf("%d drinks", drinks)
	}
}

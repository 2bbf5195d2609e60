package feelings

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/random"
)

// Each follows a first line that gives the half-life, unless it gives its own.
var mistakes = map[string]string{
	"format: 2":                               `f.yaml:2:9: format 2 is from a newer genie`,
	"event: {}":                               `f.yaml:2:1: unknown key "event"; did you mean "events"?`,
	"events: {insutl: {anger: 1}}":            `f.yaml:2:10: unknown event "insutl"; did you mean "insult"?`,
	"events: {insult: {angr: 1}}":             `f.yaml:2:19: unknown emotion "angr"; did you mean "anger"?`,
	"events: {insult: {anger: 101}}":          `f.yaml:2:26: anger must be a number from -100 to 100`,
	"events: {insult: anger}":                 `f.yaml:2:18: insult must be key: value pairs`,
	"personality: {opennes: {joy: 1}}":        `f.yaml:2:15: unknown factor "opennes"; did you mean "openness"?`,
	"dyads: {torn: [joy, sadness]}":           `f.yaml:2:9: joy and sadness are opposites`,
	"dyads: {bliss: [joy, joy]}":              `f.yaml:2:9: a dyad needs two different emotions`,
	"dyads: {love: joy}":                      `f.yaml:2:15: love must be two emotions`,
	"dyads: {a: [joy, fear], b: [fear, joy]}": `f.yaml:2:25: fear and joy already make a`,
	"traits: {openness: {high: [a]}}":         `f.yaml:2:10: openness needs 1 to 20 traits under low`,
	"traits: {openness: {low: a, high: a}}":   `f.yaml:2:35: the trait "a" is listed twice`,
	"traits_drawn: 6":                         `f.yaml:2:15: traits_drawn needs some traits`,
	"half_life: 0":                            `f.yaml:1:12: half_life must be a number from 0.01 to 10000`,
	"half_life: {fear: 1}":                    `f.yaml:1:1: half_life lacks trust`,
	"# no half_life":                          `f.yaml:1: the key half_life is missing`,
}

func withHalfLife(text string) string {
	if strings.Contains(text, "half_life") {
		return text
	}
	return "half_life: 1\n" + text
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for text, want := range mistakes {
		if _, err := read(withHalfLife(text)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(presetText(f))
	for text := range mistakes {
		f.Add(withHalfLife(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(text)
		if err != nil {
			if !errors.Is(err, input.ErrBad) {
				t.Fatalf("not blamed on the input: %v", err)
			}
			return
		}
		rng := random.New(1)
		genes := m.Draw(&rng)
		s := newSubject(m, genes[:])
		for i, event := range spec.Events {
			levels, _ := s.notice(event.Name, 1).at(float64(i))
			for _, level := range levels {
				if !(level >= 0 && level <= 1) {
					t.Fatalf("it feels %v", levels)
				}
			}
		}
		if words := m.Words(genes[:]); len(words) != m.traitsDrawn {
			t.Fatalf("%d traits were drawn, but the words are %v", m.traitsDrawn, words)
		}
	})
}

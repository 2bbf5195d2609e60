package experiments

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/internal/backstage"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

func TestAKnownTreeKeepsAKnownSchedule(t *testing.T) {
	dir := t.TempDir()
	tree := filepath.Join(dir, "shifts.yaml")
	if err := os.WriteFile(tree, []byte("{if: time_of_day > 9.05 and time_of_day < 12.05, then: pray_at_church, else: sleep_on_the_spot}"), 0o666); err != nil {
		t.Fatal(err)
	}
	e := load(t, "town", "classes.villager.mind="+tree, "rules.dawn=5", "rules.villagers=30")
	if _, err := e.Play(t.Context(), PlayOptions{Episodes: 2, SkipVariety: true, Out: dir}); err != nil {
		t.Fatal(err)
	}
	s, err := behaviour.ReadSchedule(dir)
	if err != nil {
		t.Fatal(err)
	}
	const sleep, leisure = 0, 4
	shares, diaries := s.Routines[0].Shares, s.Routines[0].Diaries
	if s.Start != 5 || s.Episodes != 2 || len(diaries) != mostDiaries || s.Activities[leisure] != "leisure" {
		t.Fatalf("got %+v", s)
	}
	// The walk to church is neither sleep nor leisure.
	if shares[3][sleep] != 1 || shares[4][sleep] != 0 || shares[4][leisure] > 0.95 || shares[6][leisure] != 1 || shares[7][sleep] != 1 {
		t.Errorf("from 08:00 the shares are %v", shares[3:8])
	}
	for _, d := range diaries {
		if d.Slots[:40]+d.Slots[70:] != strings.Repeat("a", 210) || strings.Trim(strings.TrimLeft(d.Slots[40:70], "."), "e") != "" {
			t.Errorf("a diary reads %s", d.Slots)
		}
	}
}

func TestAWitnessCanCutAnEpisodeShort(t *testing.T) {
	e := load(t, "town")
	fixture, err := backstage.Of(e).PlayFixture(nil, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	referee, err := backstage.Of(e).NewReferee(1)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancelCause(t.Context())
	enough, frames := errors.New("enough"), 0
	_, err = referee.Follow(ctx, &fixture.Match, backstage.Witness{Frame: func(*arenas.Frame) {
		if frames++; frames == 3 {
			stop(enough)
		}
	}})
	if !errors.Is(err, enough) || frames != 3 {
		t.Errorf("got %v after %d frames", err, frames)
	}
}

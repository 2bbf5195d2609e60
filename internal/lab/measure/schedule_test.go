package measure_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
	"github.com/npc-emotion-lab/genie/internal/lab/measure"
)

func TestAKnownTreeKeepsAKnownSchedule(t *testing.T) {
	dir := t.TempDir()
	tree := filepath.Join(dir, "shifts.yaml")
	if err := os.WriteFile(tree, []byte("{if: time_of_day > 9.05 and time_of_day < 12.05, then: pray_at_church, else: sleep_on_the_spot}"), 0o666); err != nil {
		t.Fatal(err)
	}
	e := labtest.Load(t, "town", "classes.villager.mind="+tree, "rules.dawn=5", "rules.villagers=30")
	if _, err := measure.Play(t.Context(), e, measure.PlayOptions{Episodes: 2, SkipVariety: true, Out: dir}); err != nil {
		t.Fatal(err)
	}
	s, err := behaviour.ReadSchedule(dir)
	if err != nil {
		t.Fatal(err)
	}
	const sleep, leisure = 0, 4
	shares, diaries := s.Routines[0].Shares, s.Routines[0].Diaries
	if s.Start != 5 || s.Episodes != 2 || len(diaries) != 24 || s.Activities[leisure] != "leisure" {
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

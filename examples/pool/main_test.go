package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestThePoolFollowsThePlayer(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatal(err)
	}
	var difficulties []float64
	for line := range strings.Lines(out.String()) {
		var aim, wins, difficulty float64
		if _, err := fmt.Sscanf(line, "aim %f: won %f of 100, difficulty %f", &aim, &wins, &difficulty); err != nil || !(wins >= 45 && wins <= 75) {
			t.Errorf("%q: %v", line, err)
		}
		difficulties = append(difficulties, difficulty)
	}
	if !(difficulties[3] > difficulties[1]) {
		t.Errorf("a better player met the difficulties %v", difficulties)
	}
}

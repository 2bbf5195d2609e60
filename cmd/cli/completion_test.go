package cli

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestCompletionOffers(t *testing.T) {
	for line, want := range map[string]string{
		"=re":                           "report replay",
		"=--v":                          "--version",
		"help =t":                       "tree tune",
		"run =r":                        "rpg roguelike :files",
		"--workers 2 run --resume =f":   "fps :files",
		"run --out=x fps =":             "",
		"run fps =--s":                  "--sbatch --shard --set",
		"run fps --on =":                "here slurm none",
		"run fps --out =":               ":files",
		"run fps --workers =":           "",
		"init =s":                       "stealth",
		"init fps =s":                   ":files",
		"report a b =":                  ":files",
		"export a --to =cs":             "csharp",
		"replay a --to =":               "",
		"completion =f":                 "fish",
		"village =":                     "",
		"nonsense =":                    "",
		"describe fps --schema =p":      "planning",
		"adapt fps --scenario =step-up": "step-up",
		"":                              "",
	} {
		var out strings.Builder
		code := runGenie(t.Context(), strings.Fields("genie __complete "+line), &out, &out)
		if got := strings.Join(strings.Fields(out.String()), " "); got != want || code != 0 {
			t.Errorf("%s: offers %q and exits %d, want %q", line, got, code, want)
		}
	}
}

func TestHelpSpellsEachFlagOnceAndHasSoundExamples(t *testing.T) {
	for _, name := range commandNames(newApp("genie", Options{}, io.Discard, io.Discard)) {
		var help strings.Builder
		runGenie(t.Context(), []string{"genie", "help", name}, &help, &help)
		if strings.Contains(help.String(), "[ --") {
			t.Errorf("a flag is spelt twice in\n%s", &help)
		}
		_, after, _ := strings.Cut(help.String(), "Examples:")
		lines := regexp.MustCompile(`(?m)^ +genie .*`).FindAllString(after, -1)
		if len(lines) == 0 {
			t.Errorf("%s has no example", name)
		}
		for _, line := range lines {
			if _, err := flagsFirst(newApp("genie", Options{}, io.Discard, io.Discard), strings.Fields(line)); err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}

func TestHelpAndTheManualGroupTheCommandsAlike(t *testing.T) {
	var help strings.Builder
	runGenie(t.Context(), []string{"genie", "help"}, &help, &help)
	_, list, _ := strings.Cut(help.String(), "COMMANDS:")
	list, _, _ = strings.Cut(list, "GLOBAL OPTIONS:")
	var inHelp, inManual []string
	for _, line := range regexp.MustCompile(`(?m)^   (\S.*)|^     (\w+)`).FindAllStringSubmatch(list, -1) {
		inHelp = append(inHelp, line[1]+line[2])
	}
	table, _, _ := strings.Cut(pages(t)["docs/reference/commands.md"], "\n## ")
	for _, row := range regexp.MustCompile("(?m)^\\| (?:([^|]+) )?\\| \\[?`(\\w+)").FindAllStringSubmatch(table, -1) {
		inManual = append(inManual, row[1], row[2])
	}
	inManual = slices.Compact(slices.DeleteFunc(inManual, func(cell string) bool { return cell == "" }))
	if len(inHelp) == 0 || !slices.Equal(inHelp, inManual) {
		t.Errorf("the help lists\n%q, and the manual\n%q", inHelp, inManual)
	}
}

package cli

import (
	"go/build"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/testenv"
)

const checkout = "../.."

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	inlineCode  = regexp.MustCompile("`([^`]+)`")
)

// pages returns the text of each Markdown file, by its path in the checkout.
func pages(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "docs/*/*/*.md", "examples/*/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(checkout, pattern)) // the pattern is sound
		for _, path := range paths {
			texts[strings.TrimPrefix(filepath.ToSlash(path), checkout+"/")] = string(testenv.Read(t, path))
		}
	}
	if texts["README.md"] == "" || texts["docs/reference/commands.md"] == "" {
		t.Fatal("the docs were not found")
	}
	return texts
}

func anchors(page string) (names []string) {
	dropped := regexp.MustCompile(`[^\pL\pN_ -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

// A codeBlock is a fenced block of a page.
type codeBlock struct {
	language, text string
	opens          string // the anchor of the heading above it, if it is the first sh block there
	output         string // the text block that directly follows an sh block
}

func blocks(page string) (found []codeBlock) {
	heading, end := "", 0
	for _, at := range fencedBlock.FindAllStringSubmatchIndex(page, -1) {
		prose := page[end:at[0]]
		end = at[1]
		if above := anchors(prose); len(above) > 0 {
			heading = above[len(above)-1]
		}
		block := codeBlock{language: page[at[2]:at[3]], text: page[at[4]:at[5]]}
		followsCommands := len(found) > 0 && found[len(found)-1].language == "sh" && strings.TrimSpace(prose) == ""
		switch {
		case block.language == "sh":
			block.opens, heading = heading, ""
		case block.language == "text" && followsCommands:
			found[len(found)-1].output = block.text
		}
		found = append(found, block)
	}
	return found
}

// showsOutput reports whether shown is the whole of printed. A line "..." stands for one
// or more lines, and spaces at the end of a line do not count.
func showsOutput(shown, printed string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(shown) {
		line = strings.TrimRight(line, " \n")
		if line == "..." {
			pattern.WriteString(`(?:.*\n)+`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line) + ` *\n`)
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$").MatchString(printed)
}

func TestShownOutputMayLeaveOutOnlyMarkedLines(t *testing.T) {
	t.Parallel()
	const printed = "one\ntwo 2.5  \nthree\n"
	for shown, want := range map[string]bool{
		"one\ntwo 2.5\nthree\n":      true,
		"...\ntwo 2.5\n...\n":        true,
		"...\nthree\n":               true,
		"one\nthree\n":               false,
		"one\ntwo 2.5\n":             false,
		"two 2.5\nthree\n":           false,
		"...\ntwo 2.6\n...\n":        false,
		"...\ntwo\n...\n":            false,
		"...\nthree\n...\none\n":     false,
		"one\ntwo 2.5\nthree\n...\n": false,
	} {
		if got := showsOutput(shown, printed); got != want {
			t.Errorf("%q matches: %v", shown, got)
		}
	}
}

// TestTheCommandsInTheDocs compares that output with what the commands print.
func TestEachChapterOpensWithACommandAndItsOutput(t *testing.T) {
	t.Parallel()
	chapter, chapters := regexp.MustCompile(`^docs/\d\d-`), 0
	for page, text := range pages(t) {
		if !chapter.MatchString(page) {
			continue
		}
		chapters++
		opening, _, _ := strings.Cut(text, "\n## ")
		all := blocks(opening)
		first := slices.IndexFunc(all, func(block codeBlock) bool { return block.language == "sh" })
		if first < 0 || strings.Trim(all[first].output, ".\n") == "" {
			t.Errorf("%s needs an sh block and then its output in a text block, before its first section", page)
		}
	}
	if chapters == 0 {
		t.Error("the chapters were not found")
	}
}

func TestEveryLinkResolvesAndTheReadmeListsEveryPage(t *testing.T) {
	t.Parallel()
	texts, link := pages(t), regexp.MustCompile(`\]\(([^)#\s]*)(?:#([^)\s]*))?\)`)
	for page, text := range texts {
		if strings.HasPrefix(page, "docs/") && !strings.Contains(texts["README.md"], "]("+page+")") {
			t.Errorf("README.md does not list %s", page)
		}
		for _, found := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(fencedBlock.ReplaceAllString(text, ""), ""), -1) {
			target, anchor := page, found[2]
			if strings.Contains(found[1], "://") {
				continue
			} else if found[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(page), found[1]))
			}
			if _, err := os.Stat(filepath.Join(checkout, target)); err != nil {
				t.Errorf("%s links to %s, which is missing", page, target)
			} else if anchor != "" && !slices.Contains(anchors(texts[target]), anchor) {
				t.Errorf("%s links to %s#%s, which is no heading", page, target, anchor)
			}
		}
	}
}

// TestTheCommandsInTheDocs runs the sh blocks. This checks what that cannot run: commands in
// sentences and CI recipes, and those that start tests or scripts.
func TestTheDocsNameOnlyWhatExists(t *testing.T) {
	t.Parallel()
	for page, text := range pages(t) {
		var lines []string
		for _, code := range inlineCode.FindAllStringSubmatch(fencedBlock.ReplaceAllString(text, ""), -1) {
			lines = append(lines, code[1])
		}
		for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
			if hidden := regexp.MustCompile(`(?m)^(genie [a-z]+ [^1]|go (test|run) ).*`).FindString(block[2]); hidden != "" && block[1] != "sh" {
				t.Errorf("%s: put %q in an sh block, so that it is run", page, hidden)
			}
			if block[1] == "sh" || block[1] == "yaml" {
				lines = append(lines, strings.Split(regexp.MustCompile(`(?m)^ *- (run: )?| #.*`).ReplaceAllString(block[2], ""), "\n")...)
			}
		}
		for _, line := range lines {
			if fault := faultIn(t, line); fault != "" {
				t.Errorf("%s: %s: %s", page, line, fault)
			}
		}
	}
}

func faultIn(t *testing.T, line string) string {
	words := strings.Fields(strings.NewReplacer("'", "", `\|`, "|").Replace(line))
	switch {
	case len(words) > 0 && strings.HasPrefix(words[0], ".ci/"):
		if _, err := os.Stat(filepath.Join(checkout, words[0])); err != nil {
			return err.Error()
		}
	case len(words) > 1 && words[0] == "genie" && !strings.Contains(line, "COMMAND"):
		// A sentence may name a flag without its value.
		if _, err := flagsFirst(newApp("genie", Options{}, io.Discard, io.Discard), words); err != nil && !strings.HasSuffix(err.Error(), "needs a value") {
			return err.Error()
		}
	case len(words) > 2 && words[0] == "go" && words[1] == "test" && words[2] != ".":
		return faultInGoTest(t, words)
	}
	return ""
}

func faultInGoTest(t *testing.T, words []string) string {
	context, source := build.Default, ""
	if tags := slices.Index(words, "-tags"); tags >= 0 {
		context.BuildTags = strings.Split(words[tags+1], ",")
	}
	for _, word := range words {
		if strings.HasSuffix(word, "/...") {
			return ""
		} else if strings.HasPrefix(word, "./") {
			found, err := context.ImportDir(filepath.Join(checkout, word), 0)
			if err != nil {
				return err.Error()
			}
			for _, file := range slices.Concat(found.TestGoFiles, found.XTestGoFiles) {
				source += string(testenv.Read(t, found.Dir, file))
			}
		}
	}
	kinds := map[string]string{"-run": "Test|Example|Fuzz", "-bench": "Benchmark", "-fuzz": "Fuzz"}
	goFlags := []string{"-v", "-p", "-tags", "-short", "-race", "-count", "-cpu", "-timeout", "-benchtime", "-benchmem", "-fuzztime", "-parallel"}
	for i, word := range words {
		if kind, selects := kinds[word]; selects {
			functions := regexp.MustCompile(`(?m)^func ((?:`+kind+`)\w*)\(`).FindAllStringSubmatch(source, -1)
			top, _, _ := strings.Cut(words[i+1], "/")
			for pattern := range strings.SplitSeq(top, "|") {
				wanted, err := regexp.Compile(pattern)
				if err != nil || pattern != "^$" && !slices.ContainsFunc(functions, func(f []string) bool { return wanted.MatchString(f[1]) }) {
					return word + " " + pattern + " matches nothing"
				}
			}
		} else if strings.HasPrefix(word, "-") && !slices.Contains(goFlags, word) && !strings.Contains(source, `("`+word[1:]+`", `) {
			return "no test has the flag " + word
		}
	}
	return ""
}

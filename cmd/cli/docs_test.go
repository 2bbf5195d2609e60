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
	for _, pattern := range []string{"*.md", "docs/*.md", "examples/*/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(checkout, pattern)) // the pattern is sound
		for _, path := range paths {
			texts[strings.TrimPrefix(filepath.ToSlash(path), checkout+"/")] = string(testenv.Read(t, path))
		}
	}
	if texts["README.md"] == "" || texts["docs/commands.md"] == "" {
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

package gate

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/version"
	"github.com/npc-emotion-lab/genie/internal/lab/behaviour"
)

// Sentence says how a metric moved, and what was made of it.
func (c Check) Sentence(kind string) string {
	text := fmt.Sprintf("%.4g to %.4g", c.Baseline, c.Candidate)
	limit := "a " + c.Direction.noun()
	switch {
	case c.Subject != "":
		text = c.Subject + " " + c.figures
	case c.isUnmeasured:
		return c.Note
	case c.Note == absent:
		text = fmt.Sprintf("%.4g before", c.Baseline)
	case c.Bounds == nil:
	case c.Bounds[0] == c.Bounds[1]:
		text += fmt.Sprintf(" (with no spread; %s of %.3g matters)", limit, c.Effect)
	default:
		text += fmt.Sprintf(" (change bounded by %+.3g and %+.3g; %s of %.3g matters; p %.2g)", c.Bounds[0], c.Bounds[1], limit, c.Effect, *c.P)
	}
	if c.Note != "" {
		text += "; " + c.Note
	}
	if c.Needs > 0 {
		text += fmt.Sprintf("; about %d %s a side would settle it", c.Needs, map[bool]string{true: "episodes", false: "replicates"}[kind == "play"])
	}
	return text
}

// HasFigures reports whether Baseline and Candidate were both measured.
func (c Check) HasFigures() bool { return !c.isUnmeasured && c.Note != absent }

// Context says what was compared, and which inputs differ.
func (r *Result) Context() string {
	seeds := map[bool]string{true: "paired by seed", false: "on different seeds"}[r.Paired]
	if r.nondeterministic {
		seeds = "unpaired since the game is non-deterministic"
	}
	text := r.upgradeNotice() + fmt.Sprintf("Two %ss of %s, %s. Changed inputs: %s.", r.Kind, r.Arena, seeds, cmp.Or(strings.Join(r.Changed, ", "), "none"))
	if r.BaselineVersion != "" && r.BaselineVersion != version.String() {
		text += fmt.Sprintf(" The baseline is from genie %s, and this is %s.", r.BaselineVersion, version.String())
	}
	return text
}

// Conclusion is the verdict in words. A pass also says if behaviour changed.
func (r *Result) Conclusion() string {
	if r.Verdict == Pass && len(r.Behaviour) > 0 {
		return "pass, but behaviour changed"
	}
	return string(r.Verdict)
}

// BehaviourHeading stands over the lines of [Result.BehaviourLines].
const BehaviourHeading = "What the NPCs do differently:"

// BehaviourLines gives the largest changes as sentences. Edited branches come first, since they are the
// likely cause of the rest. A branch that accounts for the change in its action stands for both.
func (r *Result) BehaviourLines() (lines []string) {
	const mostEdited, mostOthers = 6, 5
	var edited, rest []string
	for _, change := range r.Behaviour {
		switch {
		case slices.ContainsFunc(r.Behaviour, func(branch behaviour.Change) bool { return branch.Explains(change) }):
		case change.Edit != "":
			edited = append(edited, change.String()+".")
		default:
			rest = append(rest, change.String()+".")
		}
	}
	lines = slices.Concat(edited[:min(len(edited), mostEdited)], rest[:min(len(rest), mostOthers)])
	others := len(edited) + len(rest) - len(lines)
	if others > 0 {
		lines = append(lines, fmt.Sprintf("And %d more, which --json lists.", others))
	}
	return lines
}

// explanation is all that is said of behaviour, as plain text to follow other lines.
func (r *Result) explanation() (text string) {
	lines := r.BehaviourLines()
	if len(lines) > 0 {
		text = "\n" + BehaviourHeading
	}
	for _, line := range append(lines, r.BehaviourNotes...) {
		text += "\n" + line
	}
	return text
}

// Name is a check's metric, with its limit if the metric has several.
func (r *Result) Name(c Check) string {
	if !slices.ContainsFunc(r.Checks, func(other Check) bool { return other.Metric == c.Metric && other.Limit != c.Limit }) {
		return c.Metric
	}
	if slices.ContainsFunc(r.Checks, func(other Check) bool {
		return other.Metric == c.Metric && other.Direction == c.Direction && other.Effect != c.Effect
	}) {
		return fmt.Sprintf("%s:%s=%.3g", c.Metric, c.Direction, c.Effect)
	}
	return c.Metric + ":" + string(c.Direction)
}

// WriteMarkdown writes a table for a pull request or a job's summary.
func (r *Result) WriteMarkdown(w io.Writer) error {
	// The names of classes and files are users' text.
	plain := strings.NewReplacer("|", `\|`, "<", "&lt;", "&", "&amp;", "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, `\`, `\\`, "\n", " ").Replace
	text := fmt.Sprintf("### genie compare: %s\n\n%s\n\n| Metric | Verdict | Baseline to candidate |\n|---|---|---|\n", r.Conclusion(), plain(r.Context()))
	for _, c := range r.Checks {
		text += fmt.Sprintf("| %s | %s | %s |\n", plain(r.Name(c)), c.Verdict, plain(c.Sentence(r.Kind)))
	}
	if lines := r.BehaviourLines(); len(lines) > 0 {
		text += "\n" + BehaviourHeading + "\n\n"
		for _, line := range lines {
			text += "- " + plain(line) + "\n"
		}
	}
	for _, note := range r.BehaviourNotes {
		text += "\n" + plain(note) + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     int         `xml:"time,attr"` // always 0, so that the same results give the same bytes; some readers need it
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Time    int        `xml:"time,attr"`
	Skipped *junitNote `xml:"skipped"`
	Error   *junitNote `xml:"error"`
	Failure *junitNote `xml:"failure"`
	Output  string     `xml:"system-out"`
}

// A junitNote gives its text twice, as Jenkins shows the attribute and GitLab the content.
type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a test for each metric. A regression is a failure, and an inconclusive result an error.
func (r *Result) WriteJUnit(w io.Writer) error {
	suite := junitSuite{Name: "genie." + r.Arena + "." + r.Kind, Tests: len(r.Checks)}
	for _, c := range r.Checks {
		text := string(c.Verdict) + ": " + c.Sentence(r.Kind)
		test, note := junitCase{Name: r.Name(c), Class: suite.Name, Output: text + "\n" + r.Context() + r.explanation()}, &junitNote{text, text + r.explanation()}
		switch c.Verdict {
		case Regression:
			test.Failure, suite.Failures = note, suite.Failures+1
		case Inconclusive:
			test.Error, suite.Errors = note, suite.Errors+1
		case Skipped:
			test.Skipped, suite.Skipped = note, suite.Skipped+1
		}
		suite.Cases = append(suite.Cases, test)
	}
	body, err := xml.MarshalIndent(suite, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, body)
	}
	return err
}

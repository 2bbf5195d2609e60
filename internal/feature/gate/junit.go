package gate

import (
	"encoding/xml"
	"fmt"
	"io"
)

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
		text := string(c.Verdict) + ": " + r.Sentence(c)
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

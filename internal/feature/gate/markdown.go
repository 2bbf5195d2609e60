package gate

import (
	"fmt"
	"io"
	"strings"
)

// WriteMarkdown writes a table for a pull request or a job's summary.
func (r *Result) WriteMarkdown(w io.Writer) error {
	// The names of classes and files are users' text.
	plain := strings.NewReplacer("|", `\|`, "<", "&lt;", "&", "&amp;", "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, `\`, `\\`, "\n", " ").Replace
	text := fmt.Sprintf("### genie compare: %s\n\n%s\n\n| Metric | Verdict | Baseline to candidate |\n|---|---|---|\n", r.Conclusion(), plain(r.Context()))
	for _, c := range r.Checks {
		text += fmt.Sprintf("| %s | %s | %s |\n", plain(r.Name(c)), c.Verdict, plain(r.Sentence(c)))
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

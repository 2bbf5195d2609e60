package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// answer prints a command's result: the document under --json, and otherwise the lines.
func answer(c *cli.Context, document any, lines ...string) error {
	if c.Bool("json") {
		return output.EncodeJSON(c.App.Writer, document)
	}
	_, err := c.App.Writer.Write([]byte(underOwnName(c.App, strings.Join(lines, "\n")) + "\n"))
	return err
}

func warn(c *cli.Context, warning string) { tell(c.App, "warning: %s", warning) }

// tell prints a message on standard error.
func tell(app *cli.App, format string, args ...any) {
	printf(app.ErrWriter, "%s\n", underOwnName(app, fmt.Sprintf(format, args...)))
}

// printf is for messages whose loss must not fail a command.
func printf(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// indented wraps sentences to fit a terminal, each on lines of its own.
func indented(sentences []string) []string {
	const width = 96
	var lines []string
	for _, sentence := range sentences {
		line := " "
		for _, word := range strings.Fields(sentence) {
			if len(line)+1+len(word) > width && strings.TrimSpace(line) != "" {
				lines, line = append(lines, line), "   "
			}
			line += " " + word
		}
		lines = append(lines, line)
	}
	return lines
}

// underHeading is [indented] below a heading, or nothing if there are no sentences.
func underHeading(heading string, sentences []string) []string {
	if len(sentences) == 0 {
		return nil
	}
	return append([]string{heading}, indented(sentences)...)
}

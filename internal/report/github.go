package report

import (
	"bufio"
	"fmt"
	"strings"

	"ex/compiler/diag"
	"ex/internal/explain"
)

// writeGitHub writes the workflow commands that GitHub Actions turns into annotations.
func (r Report) writeGitHub(out *bufio.Writer) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range r.Findings {
		properties := "title=" + property.Replace(string(f.Code))
		at := locationOf(f.Span, r.Here)
		if at.Path != "" {
			properties += fmt.Sprintf(",file=%s,line=%d,endLine=%d", property.Replace(at.Path), at.Line, at.EndLine)
			// GitHub takes columns only within one line.
			if at.Line == at.EndLine {
				properties += fmt.Sprintf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
			}
		}
		fmt.Fprintf(out, "::%s %s::%s\n", f.severity(), properties, data.Replace(fullText(explain.Complete(f.Diagnostic))))
	}
}

// fullText returns the message, the reason and the fixes, each on a line.
func fullText(d diag.Diagnostic) string {
	lines := strings.Split(strings.TrimSpace(d.Message+"\n"+d.Why), "\n")
	for _, fix := range d.Fixes {
		lines = append(lines, "- "+fix)
	}
	for index, line := range lines {
		lines[index] = Harmless(line)
	}
	return strings.Join(lines, "\n")
}

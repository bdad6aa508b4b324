package check

import (
	"bufio"
	"fmt"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/source"
)

// writeGitHub writes the workflow commands that GitHub Actions turns into annotations.
func writeGitHub(out *bufio.Writer, list diag.List) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	here := source.CurrentFolder()
	for _, d := range list {
		d = d.Completed()
		properties := "title=" + property.Replace(string(d.Code))
		if at := locationOf(d.Span, here); at.Path != "" {
			properties += fmt.Sprintf(",file=%s,line=%d,endLine=%d", property.Replace(at.Path), at.Line, at.EndLine)
			// GitHub takes columns only within one line.
			if at.Line == at.EndLine {
				properties += fmt.Sprintf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
			}
		}
		lines := strings.Split(strings.TrimSpace(d.Message+"\n"+d.Why), "\n")
		for _, fix := range d.Fixes {
			lines = append(lines, "- "+fix)
		}
		for index, line := range lines {
			lines[index] = diag.Harmless(line)
		}
		message := data.Replace(strings.Join(lines, "\n"))
		if _, err := fmt.Fprintf(out, "::%s %s::%s\n", d.Code.Severity(), properties, message); err != nil {
			return err
		}
	}
	return nil
}

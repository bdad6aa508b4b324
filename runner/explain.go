package runner

import (
	"fmt"
	"os"
	"strings"

	"ex/compiler"
	"ex/internal/explain"
)

// explainCode prints a code's explanation, or without a code, every code's title.
func explainCode(code string) error {
	var out strings.Builder
	if code == "" {
		for _, code := range explain.Codes() {
			explanation, _ := explain.Find(code)
			fmt.Fprintf(&out, "%s  %s\n", code, explanation.Title)
		}
	} else if explanation, found := explain.Find(strings.ToUpper(code)); found {
		writeExplanation(&out, explanation)
	} else {
		return compiler.Usagef("there is no code %q; `ex explain` lists the codes", code)
	}
	_, err := os.Stdout.WriteString(out.String())
	return err
}

func writeExplanation(out *strings.Builder, e explain.Page) {
	fmt.Fprintf(out, "%s: %s\n\n%s\n\nPossible fixes:\n", e.Code, e.Title, e.Why)
	for index, fix := range e.Fixes {
		fmt.Fprintf(out, "  %d. %s\n", index+1, fix)
	}
	if e.Details != "" {
		out.WriteString("\n")
	}
	// An example's fence becomes a caption, and its code is indented.
	indent := ""
	for line := range strings.SplitSeq(e.Details, "\n") {
		info, isFence := strings.CutPrefix(line, "```")
		switch {
		case isFence && indent != "":
			indent = ""
		case isFence:
			indent = "    "
			if strings.HasSuffix(info, " error") {
				fmt.Fprintf(out, "This gets %s:\n\n", e.Code)
			} else if strings.HasSuffix(info, " ok") {
				out.WriteString("This does not:\n\n")
			}
		case e.Details != "":
			out.WriteString(strings.TrimRight(indent+line, " ") + "\n")
		}
	}
}

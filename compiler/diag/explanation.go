package diag

import (
	"embed"
	"path"
	"strings"
)

//go:embed explain/*.md
var explanations embed.FS

// An Explanation is what `ex explain` says about a code.
type Explanation struct {
	Code Code
	// Title is the heading, Why the first paragraph and Fixes the first list.
	Title, Why string
	Fixes      []string
	// Details is the Markdown that follows the fixes, with the examples.
	Details string
}

// Codes returns every code that has an explanation, in order.
func Codes() []Code {
	entries, _ := explanations.ReadDir("explain") // the folder is embedded, so it is there
	codes := make([]Code, len(entries))
	for index, entry := range entries {
		codes[index] = Code(strings.TrimSuffix(entry.Name(), ".md"))
	}
	return codes
}

// Explain returns a code's explanation. The codes of users' own transformers have none.
func (c Code) Explain() (Explanation, bool) {
	text, err := explanations.ReadFile(path.Join("explain", string(c)+".md"))
	if err != nil {
		return Explanation{}, false
	}
	title, rest := cutParagraph(strings.ReplaceAll(string(text), "\r\n", "\n"))
	why, rest := cutParagraph(rest)
	explanation := Explanation{Code: c, Title: strings.TrimPrefix(title, "# "), Why: oneLine(why), Details: rest}
	if list, details := cutParagraph(rest); strings.HasPrefix(list, "- ") {
		for fix := range strings.SplitSeq(strings.TrimPrefix(list, "- "), "\n- ") {
			explanation.Fixes = append(explanation.Fixes, oneLine(fix))
		}
		explanation.Details = details
	}
	return explanation, true
}

func cutParagraph(text string) (paragraph, rest string) {
	paragraph, rest, _ = strings.Cut(strings.TrimSpace(text), "\n\n")
	return paragraph, strings.TrimSpace(rest)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Completed returns d with the reason and the fixes of its code's explanation, where it has none of its own.
func (d Diagnostic) Completed() Diagnostic {
	if d.Why != "" && len(d.Fixes) > 0 {
		return d
	}
	explanation, _ := d.Code.Explain()
	if d.Why == "" {
		d.Why = explanation.Why
	}
	if len(d.Fixes) == 0 {
		d.Fixes = explanation.Fixes
	}
	return d
}

// Package explain has what `ex explain` shows: a Markdown page for each built-in code, such as pages/E1007.md.
package explain

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"ex/compiler/diag"
)

const folder = "pages"

//go:embed pages/*.md
var pages embed.FS

// A Page is what `ex explain` says about a code.
type Page struct {
	Code string
	// Title is the heading, Why the first paragraph and Fixes the first list.
	Title, Why string
	Fixes      []string
	// Details is the Markdown that follows the fixes, with the examples.
	Details string
}

// Codes returns every code that has a page, in order.
func Codes() []string {
	entries, _ := fs.ReadDir(pages, folder) // the folder is embedded, so it is there
	codes := make([]string, len(entries))
	for index, entry := range entries {
		codes[index] = strings.TrimSuffix(entry.Name(), ".md")
	}
	return codes
}

// Find returns a code's page. The codes of users' own transformers have none.
func Find(code string) (Page, bool) {
	text, err := fs.ReadFile(pages, path.Join(folder, code+".md"))
	if err != nil {
		return Page{}, false
	}
	title, rest := cutParagraph(strings.ReplaceAll(string(text), "\r\n", "\n"))
	why, rest := cutParagraph(rest)
	page := Page{Code: code, Title: strings.TrimPrefix(title, "# "), Why: oneLine(why), Details: rest}
	if list, details := cutParagraph(rest); strings.HasPrefix(list, "- ") {
		for fix := range strings.SplitSeq(strings.TrimPrefix(list, "- "), "\n- ") {
			page.Fixes = append(page.Fixes, oneLine(fix))
		}
		page.Details = details
	}
	return page, true
}

// Complete returns a diagnostic with the reason and the fixes of its code's page, where it has none of its own.
func Complete(d diag.Diagnostic) diag.Diagnostic {
	if d.Why != "" && len(d.Fixes) > 0 {
		return d
	}
	page, _ := Find(string(d.Code))
	if d.Why == "" {
		d.Why = page.Why
	}
	if len(d.Fixes) == 0 {
		d.Fixes = page.Fixes
	}
	return d
}

func cutParagraph(text string) (paragraph, rest string) {
	paragraph, rest, _ = strings.Cut(strings.TrimSpace(text), "\n\n")
	return paragraph, strings.TrimSpace(rest)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

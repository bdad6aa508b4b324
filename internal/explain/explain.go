// Package explain reads the pages that explain diagnostic codes, which diag.Explanations returns.
package explain

import (
	"io/fs"
	"path"
	"strings"
)

const folder = "explain"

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
func Codes(pages fs.FS) []string {
	entries, _ := fs.ReadDir(pages, folder) // the folder is embedded, so it is there
	codes := make([]string, len(entries))
	for index, entry := range entries {
		codes[index] = strings.TrimSuffix(entry.Name(), ".md")
	}
	return codes
}

// Find returns a code's page. The codes of users' own transformers have none.
func Find(pages fs.FS, code string) (Page, bool) {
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

func cutParagraph(text string) (paragraph, rest string) {
	paragraph, rest, _ = strings.Cut(strings.TrimSpace(text), "\n\n")
	return paragraph, strings.TrimSpace(rest)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

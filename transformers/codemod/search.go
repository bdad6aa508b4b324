package codemod

import (
	"bufio"
	"encoding/json"
	"fmt"
	"path/filepath"

	"ex/compiler"
	"ex/compiler/refactor"
	"ex/compiler/source"
	"ex/transformers/internal/rulefile"
)

// search prints each match of a rule's pattern. Like any transformer that only reads, it goes on despite errors.
func (r *run) search(rule *rulefile.Compiled, write matchWriter, check bool) error {
	matches, doubts, err := r.refactorer.Find(rule.Search)
	if err != nil {
		return err
	}
	r.ctx.Report(doubts...)
	r.session.Targets()[0].Context.Analyze() // so that its errors are reported even if no file needed it
	r.ctx.Report(errorsIn(r.session.Targets()[0].Context)...)
	if len(matches) == 0 {
		r.explainNoMatch(rule.Search)
		fmt.Fprintln(r.ctx.Job().Stderr, "no match")
	}
	err = r.ctx.WriteResult("", func(out *bufio.Writer) error { return write(out, rule.Search, matches) })
	if err == nil && check && len(matches) > 0 {
		return compiler.ErrFindings
	}
	return err
}

// A matchWriter prints the matches of a pattern's last search.
type matchWriter func(*bufio.Writer, *refactor.Pattern, []source.Span) error

func writerFor(format string, first *rulefile.Compiled) (matchWriter, error) {
	switch {
	case format == "text":
		return writeText, nil
	case format != "json":
		return nil, compiler.Usagef("unknown format %q: use text or json", format)
	case !isSearch(first):
		return nil, compiler.Usagef("--format json is for a search: a pattern with no rewrite")
	}
	return writeJSON, nil
}

// maxShown is how many bytes of a match's first line are printed as text.
const maxShown = 200

func writeText(out *bufio.Writer, _ *refactor.Pattern, matches []source.Span) error {
	here := source.CurrentFolder()
	for _, match := range matches {
		at := match.Position()
		at.Path = here.Shorten(at.Path)
		fmt.Fprintf(out, "%s: %s\n", at, source.Abridge(match.Text(), maxShown, " …"))
	}
	return nil
}

// An excerpt is some code for programs: 1-based lines and byte columns, with the end just past the last byte.
type excerpt struct {
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"`
	Text      string `json:"text"`
}

type matchRecord struct {
	Path string `json:"path"`
	excerpt
	Variables map[string]excerpt `json:"variables"`
}

func excerptOf(code source.Span) excerpt {
	if code.File == nil {
		return excerpt{}
	}
	start := code.Position()
	end := code.File.Position(code.End)
	return excerpt{start.Line, start.Column, end.Line, end.Column, code.Text()}
}

// writeJSON writes one array.
func writeJSON(out *bufio.Writer, pattern *refactor.Pattern, matches []source.Span) error {
	here := source.CurrentFolder()
	records := make([]matchRecord, len(matches))
	for index, match := range matches {
		variables := map[string]excerpt{}
		for name, code := range pattern.Variables(match) {
			variables[name] = excerptOf(code)
		}
		records[index] = matchRecord{filepath.ToSlash(here.Shorten(match.File.Path)), excerptOf(match), variables}
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(records)
}

// Package report writes a run's findings: as text for people, one line each, JSON, GitHub's commands or SARIF.
package report

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"ex/compiler/diag"
	"ex/compiler/source"
)

// NeedlessAllowance warns of a comment that allows a finding which is not there.
const NeedlessAllowance diag.Code = "W1801"

// A Finding is a diagnostic at the level that the project gives it.
type Finding struct {
	diag.Diagnostic
	IsError bool
}

// FindingsOf returns diagnostics at the levels of their codes.
func FindingsOf(list diag.List) []Finding {
	findings := make([]Finding, len(list))
	for index, d := range list {
		findings[index] = Finding{d, d.Code.IsError()}
	}
	return findings
}

// Errors returns the findings that fail a run.
func Errors(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return !f.IsError })
}

// HasSafeFix reports whether --fix would apply the finding's edits.
func (f Finding) HasSafeFix() bool { return len(f.Edits) > 0 && !f.NeedsReview }

func (f Finding) severity() string {
	if f.IsError {
		return "error"
	}
	return "warning"
}

// heading returns the severity with the code, as in "error[E3101]".
func (f Finding) heading() string { return f.severity() + "[" + Harmless(string(f.Code)) + "]" }

// A Format is a way to write findings. It is a [flag.Value].
type Format string

// The formats.
const (
	Text   Format = "text"
	Short  Format = "short"
	JSON   Format = "json"
	GitHub Format = "github"
	SARIF  Format = "sarif"
)

// FormatNames lists the formats for people.
const FormatNames = "text, short, json, github or sarif"

// String returns the format's name.
func (f *Format) String() string { return string(*f) }

// Set chooses a format by its name.
func (f *Format) Set(name string) error {
	if !slices.Contains([]Format{Text, Short, JSON, GitHub, SARIF}, Format(name)) {
		return errors.New("unknown format: use " + FormatNames)
	}
	*f = Format(name)
	return nil
}

// A Report is all that one run has found.
type Report struct {
	// Tool is the transformer's name, and Version that of ex.
	Tool, Version string
	// Target is the absolute path of the run's target.
	Target string
	// Here is the folder that paths are written from.
	Here     source.Folder
	Findings []Finding
}

// Write writes every finding. It leaves the errors of out to whoever flushes it.
func (r Report) Write(out *bufio.Writer, format Format) error {
	switch format {
	case Short:
		r.writeShort(out)
	case JSON:
		return r.writeJSON(out)
	case GitHub:
		r.writeGitHub(out)
	case SARIF:
		return r.writeSARIF(out)
	case Text:
		fmt.Fprint(out, Renderer{Path: r.Here.Shorten}.Render(r.Findings, 0))
	}
	return nil
}

// writeShort writes the lines that editors know from C compilers: path:line:column: error[E3101]: message.
func (r Report) writeShort(out *bufio.Writer) {
	for _, f := range r.Findings {
		place := "ex"
		if f.Span.File != nil {
			position := f.Span.Position()
			position.Path = r.Here.Shorten(position.Path)
			place = position.String()
		}
		message := f.Message
		if len(f.Edits) > 0 && len(f.Fixes) > 0 {
			message += "; " + f.Fixes[0]
		}
		fmt.Fprintf(out, "%s: %s: %s\n", place, f.heading(), Harmless(abridged(message)))
	}
}

// Counted returns a number with its noun, in the plural unless it is 1.
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

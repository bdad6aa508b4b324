package report

import (
	"bufio"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
	"ex/transformers/internal/mdtext"
)

// The codes of changes as diagnostics.
const (
	breakingChange diag.Code = "E8401"
	behaviorChange diag.Code = "W1701"
)

func titleOf(verdict compare.Verdict) string {
	return [...]string{"Compatible changes", "Changed values and layouts", "Breaking changes"}[verdict]
}

// WriteText writes each change with its reasons and both its places.
func (r *Report) WriteText(out *bufio.Writer) error {
	line := func(format string, args ...any) {
		out.WriteString(source.Printable(fmt.Sprintf(format, args...)))
		out.WriteByte('\n')
	}
	for index, change := range r.changes {
		if index == 0 || r.changes[index-1].Verdict != change.Verdict {
			line("%s", titleOf(change.Verdict))
			line("")
		}
		line("  %s %s%s", headline(change), change.Entry().Name, inParentheses(r.platforms(change)))
		if !isSaid(change) {
			for _, reason := range change.Reasons {
				line("    %s", reason)
			}
		}
		if change.Old != nil {
			old := change.Old.In(change.Condition)
			line("    was %s: %s", r.position(r.oldPlace(old.At)), r.declarationOf(old))
		}
		switch {
		case change.New != nil:
			line("    now %s: %s", r.position(change.Near), r.declarationOf(change.New.In(change.Condition)))
		case change.Near.File != nil:
			line("    see %s", r.position(change.Near))
		}
		line("")
	}
	line("%s", r.Summary())
	return nil
}

func inParentheses(platforms string) string {
	if platforms == "" {
		return ""
	}
	return " (" + platforms + ")"
}

// WriteMarkdown writes release notes.
func (r *Report) WriteMarkdown(out *bufio.Writer) error {
	fmt.Fprintf(out, "# API changes since %s\n\n%s\n", mdtext.Literal(r.against), mdtext.Literal(r.Summary()))
	modules := map[string]bool{}
	for _, change := range r.changes {
		modules[listing.Module(change.Entry().Name)] = true
	}
	for _, section := range []string{titleOf(compare.Breaking), titleOf(compare.Behavior), "Deprecated", "Added", "Other changes"} {
		heading := "\n## " + section + "\n\n"
		for _, change := range r.changes {
			if sectionOf(change) != section {
				continue
			}
			name := change.Entry().Name
			if len(modules) == 1 {
				name = listing.Path(name)
			}
			out.WriteString(heading + "- " + r.note(change, name) + "\n")
			heading = ""
		}
	}
	return nil
}

func sectionOf(change *compare.Change) string {
	switch {
	case change.Verdict != compare.Compatible:
		return titleOf(change.Verdict)
	case change.Action == compare.Deprecated:
		return "Deprecated"
	case change.Action == compare.Added:
		return "Added"
	}
	return "Other changes"
}

// note returns a change as an item of a list.
func (r *Report) note(change *compare.Change, name string) string {
	start := headline(change)
	note := strings.ToUpper(start[:1]) + start[1:] + " " + mdtext.Code(name) + inParentheses(r.platforms(change))
	switch {
	case !isSaid(change):
		return note + ": " + withCodeSpans(strings.Join(change.Reasons, "; ")) + "."
	case change.Action == compare.Added && change.New.Kind.IsCallable():
		return note + ": " + mdtext.Code(r.declarationOf(change.New))
	}
	return note
}

// withCodeSpans returns a reason as Markdown. The target's text stays text, even if it has a backtick of its own.
func withCodeSpans(reason string) string {
	parts := strings.Split(reason, "`")
	for index, part := range parts {
		if index%2 == 1 {
			parts[index] = mdtext.Code(part)
		} else {
			parts[index] = mdtext.Literal(part)
		}
	}
	return strings.Join(parts, "")
}

// The JSON form of a report, and of a listing.
type (
	jsonReport struct {
		Against     string       `json:"against"`
		Bump        string       `json:"bump"`
		NextVersion string       `json:"nextVersion,omitempty"`
		Changes     []jsonChange `json:"changes"`
	}
	jsonChange struct {
		Verdict   string           `json:"verdict"`
		Action    string           `json:"action"`
		Kind      string           `json:"kind"`
		Name      string           `json:"name"`
		Condition string           `json:"condition,omitempty"`
		Reasons   []string         `json:"reasons"`
		Old       *jsonDeclaration `json:"old,omitempty"`
		New       *jsonDeclaration `json:"new,omitempty"`
	}
	jsonDeclaration struct {
		Name        string `json:"name"`
		Kind        string `json:"kind"`
		Condition   string `json:"condition,omitempty"`
		Declaration string `json:"declaration"`
		File        string `json:"file"`
		Line        int    `json:"line"`
		Column      int    `json:"column"`
	}
)

// WriteJSON writes one object.
func (r *Report) WriteJSON(out *bufio.Writer) error {
	bump := compare.BumpFor(r.changes)
	whole := jsonReport{Against: r.against, Bump: bump.String(), NextVersion: nextVersion(r.against, bump)}
	for _, change := range r.changes {
		next := jsonChange{
			Verdict: change.Verdict.String(), Action: change.Action.String(), Kind: change.Entry().Kind.String(), Name: change.Entry().Name,
			Condition: r.platforms(change), Reasons: change.Reasons,
		}
		if change.Old != nil {
			old := change.Old.In(change.Condition)
			next.Old = r.jsonOf(old, r.oldPlace(old.At))
		}
		if change.New != nil {
			next.New = r.jsonOf(change.New.In(change.Condition), change.Near)
		}
		whole.Changes = append(whole.Changes, next)
	}
	return writeJSON(out, whole)
}

// WriteListingAsJSON writes an array of a listing's declarations.
func WriteListingAsJSON(out *bufio.Writer, l *listing.Listing) error {
	r := New("", nil, nil)
	var declarations []*jsonDeclaration
	for _, e := range l.Entries {
		if !e.Foreign {
			declarations = append(declarations, r.jsonOf(e, e.At))
		}
	}
	return writeJSON(out, declarations)
}

// WriteListingAsMarkdown writes a listing's declarations as a list for each module.
func WriteListingAsMarkdown(out *bufio.Writer, l *listing.Listing) error {
	r := New("", nil, nil)
	out.WriteString("# Public API\n")
	current := ""
	for _, e := range l.Entries {
		if e.Foreign || e.Generated {
			continue
		}
		if next := listing.Module(e.Name); next != current {
			current = next
			fmt.Fprintf(out, "\n## %s\n\n", mdtext.Literal(strings.TrimSuffix(current, ":")))
		}
		platforms := inParentheses(r.labels.Of(e.Condition))
		fmt.Fprintf(out, "- %s%s: %s\n", mdtext.Code(listing.Path(e.Name)), platforms, mdtext.Code(r.declarationOf(e)))
	}
	return nil
}

func (r *Report) jsonOf(e *listing.Entry, at source.Span) *jsonDeclaration {
	position := r.position(at)
	return &jsonDeclaration{
		Name: e.Name, Kind: e.Kind.String(), Condition: r.labels.Of(e.Condition), Declaration: r.declarationOf(e),
		File: filepath.ToSlash(position.Path), Line: position.Line, Column: position.Column,
	}
}

func writeJSON(out *bufio.Writer, value any) error {
	if err := json.MarshalWrite(out, value, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

// Diagnostics returns the changes that clients can notice, as diagnostics. Each stands in the new release, which is what CI has checked out.
// home gives the place of a removal that has left no nearer one.
func (r *Report) Diagnostics(home func(*compare.Change) source.Span) (all diag.List) {
	for _, change := range r.changes {
		if change.Verdict == compare.Compatible { // as a warning it would fail each project that denies those
			continue
		}
		code := breakingChange
		if change.Verdict == compare.Behavior {
			code = behaviorChange
		}
		at := change.Near
		if at.File == nil {
			at = home(change)
		}
		reasons := strings.Join(change.Reasons, "; ")
		d := diag.New(code, at, "%s `%s`%s: %s", headline(change), change.Entry().Name, inParentheses(r.platforms(change)), reasons)
		if change.Old != nil {
			old := change.Old.In(change.Condition)
			d = d.See(r.oldPlace(old.At), "as it was: "+r.declarationOf(old))
		}
		all = append(all, d)
	}
	return all
}

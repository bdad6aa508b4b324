package policy

import (
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/view"
	"ex/internal/report"
)

const malformedAllowance diag.Code = "W1802"

// Audit returns a warning for each comment in the files with the given real paths that is malformed, or that is needless.
// Found is all that the run has found, and checks says which codes it has looked for.
func (p *Policy) Audit(ctx *compiler.TransformerContext, paths []string, found diag.List, checks func(diag.Code) bool) diag.List {
	var warnings diag.List
	var suspects []*allowance
	a := audit{Policy: p, used: map[source.Position]bool{}}
	a.note(found)
	for _, path := range paths {
		file, err := ctx.Read(path)
		if err != nil {
			continue // loading has reported it
		}
		allowances := p.rulesOf(file).allowances
		for index, each := range allowances {
			switch {
			case each.fault != nil:
				warnings = append(warnings, diag.New(malformedAllowance, each.comment, "this comment allows nothing: %v", each.fault))
			case checks(each.code) && a.isNeedless(&each):
				suspects = append(suspects, &allowances[index])
			}
		}
	}
	if len(suspects) == 0 || a.noteOtherConfigurations(ctx.View(), suspects) != nil {
		return warnings
	}
	for _, each := range suspects {
		if a.isNeedless(each) {
			warnings = append(warnings, needless(each))
		}
	}
	return warnings
}

func needless(a *allowance) diag.Diagnostic {
	warning := diag.New(report.NeedlessAllowance, a.comment, "there is no %s to allow here", a.code)
	if mayGoOn(a.comment) {
		return warning.OfferFix("remove the comment", removal(a.comment))
	}
	return warning.FixWith("remove the comment", removal(a.comment))
}

// mayGoOn reports whether a comment's reason may go on in the next line, which removing it would leave as half a sentence.
func mayGoOn(comment source.Span) bool {
	hasReason := len(strings.Fields(strings.TrimPrefix(comment.Text(), "//"))) > 2 // the marker and the code
	next := comment.Position().Line + 1
	if !hasReason || next > len(comment.File.LineStarts()) {
		return false
	}
	line := strings.TrimSpace(comment.File.Line(next))
	return strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "///") && !strings.Contains(line, marker)
}

// An audit finds out which comments are needed.
type audit struct {
	*Policy
	// used has the places of the comments that allow something.
	used map[source.Position]bool
	// isIncomplete says that findings may be missing: the run has not done all of its work, or the program has an error.
	// One in any file counts, since a misspelled result type there hides what is wrong with the uses of that result here.
	isIncomplete bool
}

// isFaultOfProgram tells the errors of the languages from those that transformers report, whose codes start at E8000.
func isFaultOfProgram(code diag.Code) bool { return code.IsError() && code < "E8000" }

func (a *audit) note(found diag.List) {
	for _, d := range found {
		a.isIncomplete = a.isIncomplete || SaysIncomplete(d)
		if d.Span.File == nil {
			continue
		}
		allowed := a.rulesOf(d.Span.File).allowanceFor(d)
		if allowed != nil {
			a.used[allowed.comment.Position()] = true
		} else if isFaultOfProgram(d.Code) {
			a.isIncomplete = true
		}
	}
}

// noteOtherConfigurations notes what the compiler finds in the suspects' files on any platform, since the run may have seen only one.
func (a *audit) noteOtherConfigurations(all *view.View, suspects []*allowance) error {
	paths := map[string]bool{}
	for _, each := range suspects {
		paths[each.comment.File.Path] = true
	}
	findings, err := all.Diagnostics(slices.DeleteFunc(all.Files(), func(file *view.File) bool { return !paths[file.Tree.File.Path] }))
	for _, f := range findings {
		if paths[f.Span.Position().Path] {
			a.note(diag.List{f.Diagnostic})
		}
	}
	return err
}

func (a *audit) isNeedless(each *allowance) bool {
	return !a.isIncomplete && !a.used[each.comment.Position()]
}

// removal deletes a comment with the space before it, and with its line if it is alone there.
func removal(comment source.Span) source.Edit {
	text := comment.File.Text
	start := len(strings.TrimRight(text[:comment.Start], " \t"))
	end := len(text) - len(strings.TrimLeft(text[comment.End:], " \t"))
	if start == 0 || text[start-1] == '\n' {
		end = len(text) - len(strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n"))
	}
	return source.Edit{Span: comment.File.Span(uint32(start), uint32(end))}
}

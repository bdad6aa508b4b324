package lsp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor"
	"ex/compiler/source"
	"ex/runner/lsp/internal/workspace"
)

// maxReasons is how many reasons a refusal names.
const maxReasons = 5

// A recipe makes a refactoring of the symbol that a query names.
type recipe func(language model.Language, symbol string) (refactor.Refactoring, error)

// refactor applies a recipe to a subject in every project that has it. If one of them refuses, nothing is changed.
func (r *request) refactor(s subject, recipe recipe) (*protocol.WorkspaceEdit, error) {
	err := r.requireCurrentDisk()
	if err != nil {
		return nil, err
	}
	counterparts, err := r.counterparts(s)
	if err != nil {
		return nil, err
	}
	var all change
	for index, c := range counterparts {
		place := s.node.Span()
		options := new(edit.Options)
		if index > 0 {
			if s.node.Text() != s.Name { // only the subject's project has the alias
				break
			}
			place = s.Span()
			options.IncludeLibs = c.File.Module.Origin != module.Own // one project's own code can be another's library
		}
		refactoring, err := recipe(s.in.Program.Language, queryFor(place))
		if err != nil {
			return nil, err
		}
		found, err := verify(c.project, options, refactoring)
		if err == nil && options.IncludeLibs {
			err = r.requireOwn(found.edits)
		}
		if err != nil {
			return nil, err
		}
		all.edits = append(all.edits, found.edits...)
		all.files = append(all.files, found.files...)
	}
	return r.merged(all)
}

// requireOwn fails if an edit is in a source that the workspace has only as a part of a dependency.
func (r *request) requireOwn(edits []source.Edit) error {
	for _, each := range edits {
		file, err := r.snapshot.File(each.Span.File.Path)
		if err == nil && file.Module.Origin != module.Own {
			return fmt.Errorf("%w: the dependency `%s` would have to change too, at %s", edit.ErrRefused, file.Module.Name, each.Span.Position())
		}
	}
	return nil
}

// verify returns what some refactorings make of a project, or the reasons for refusing them as an error.
func verify(project *workspace.Project, options *edit.Options, plan ...refactor.Refactoring) (change, error) {
	ctx := project.Context().Derive(compiler.Change{}) // so that the reasons are not taken for the project's diagnostics
	session, err := edit.Begin(ctx, options)
	if err != nil {
		return change{}, err
	}
	refactorer := refactor.New(ctx, session, plan...)
	for _, refactoring := range plan {
		_, err = refactorer.Apply(refactoring)
		if err != nil {
			break
		}
	}
	var edits []source.Edit
	if err == nil {
		edits, err = session.Changes()
	}
	if errors.Is(err, edit.ErrRefused) {
		return change{}, refusal(ctx.Diagnostics())
	}
	return change{narrowed(edits), session.FileChanges()}, err
}

// merged returns the changes of several projects as one, in which each is made once.
func (r *request) merged(all change) (*protocol.WorkspaceEdit, error) {
	edits, err := mergeEdits(all.edits)
	if err != nil {
		return nil, err
	}
	var files []edit.FileChange
	for _, file := range all.files {
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return r.workspaceEdit(change{edits, files})
}

// refusal words the reasons for which nothing was changed, errors first.
func refusal(reasons diag.List) error {
	isError := func(d diag.Diagnostic) bool { return d.Code.IsError() }
	isWarning := func(d diag.Diagnostic) bool { return !d.Code.IsError() }
	reasons = slices.Concat(slices.DeleteFunc(slices.Clone(reasons), isWarning), slices.DeleteFunc(slices.Clone(reasons), isError))
	var lines []string
	for _, reason := range reasons {
		lines = append(lines, describeReason(reason))
	}
	lines = slices.Compact(lines)
	if len(lines) > maxReasons {
		lines = append(lines[:maxReasons], fmt.Sprintf("and %d more", len(lines)-maxReasons))
	}
	return fmt.Errorf("%w: %s", edit.ErrRefused, strings.Join(lines, ";\n"))
}

// describeReason returns one line, as in "cannot rename `main`: other code relies on this name (main.xan:3)".
func describeReason(reason diag.Diagnostic) string {
	line := withoutFlags(reason.Message)
	if reason.Why != "" {
		line += ": " + reason.Why
	}
	if reason.Span.File != nil {
		line += fmt.Sprintf(" (%s:%d)", source.DisplayPath(reason.Span.File.Path), reason.Span.Position().Line)
	}
	return line
}

// mergeEdits keeps one of the edits that several projects make to a file that they share.
func mergeEdits(edits []source.Edit) ([]source.Edit, error) {
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return a.Span.Compare(b.Span) })
	edits = slices.CompactFunc(edits, func(a, b source.Edit) bool { return a.Span.Compare(b.Span) == 0 && a.Text == b.Text })
	for index := 1; index < len(edits); index++ {
		before := edits[index-1].Span
		after := edits[index].Span
		isOfOtherProject := before.File != after.File
		if before.File.Path == after.File.Path && isOfOtherProject && (after.Start < before.End || after.Start == before.Start) {
			return nil, fmt.Errorf("%w: two projects need different changes at %s", edit.ErrRefused, after.Position())
		}
	}
	return edits, nil
}

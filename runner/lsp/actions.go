package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler/source"
	"ex/internal/report"
	"ex/runner/internal/policy"
	"ex/runner/lsp/internal/workspace"
)

// fetchCommand fetches the remote modules of the project whose target is its argument.
const fetchCommand = "ex.fetch"

func (r *request) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	var actions []*protocol.CodeAction
	switch file, err := r.fileOf(params.TextDocument.URI); {
	case errors.Is(err, workspace.ErrNoSource):
		actions = r.manifestActions(params)
	case err != nil:
		return nil, err
	default:
		found := r.displayOf(file).all()
		actions = r.fixesAt(file.Project, found, params.Range)
		actions = append(actions, r.allowancesAt(file, found, params.Range)...)
		actions = append(actions, r.refactoringsAt(params.TextDocument, params.Range.Start)...)
		if slices.ContainsFunc(params.Context.Only, func(kind protocol.CodeActionKind) bool { return isKindOf(protocol.CodeActionKindSourceFixAll, kind) }) {
			current, err := r.findingsNow(file)
			if err != nil {
				return nil, err
			}
			actions = append(actions, r.fixAll(current)...)
		}
	}
	wanted := []protocol.CommandOrCodeAction{}
	for _, action := range actions {
		isAsked := func(kind protocol.CodeActionKind) bool { return isKindOf(*action.Kind, kind) }
		if len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, isAsked) {
			wanted = append(wanted, action)
		}
	}
	return wanted, nil
}

// isKindOf reports whether a kind is another, or lies under it as refactor.inline does under refactor.
func isKindOf(kind, general protocol.CodeActionKind) bool {
	return strings.HasPrefix(string(kind)+".", string(general)+".")
}

func (r *request) manifestActions(params *protocol.CodeActionParams) []*protocol.CodeAction {
	project, path, err := r.projectOf(params.TextDocument.URI)
	if err != nil {
		return nil
	}
	return r.fixesAt(project, project.DiagnosticsOf(path), params.Range)
}

// onLines returns the diagnostics that touch the lines of a range.
func (r *request) onLines(found []report.Finding, lines protocol.Range) []report.Finding {
	return slices.DeleteFunc(slices.Clone(found), func(d report.Finding) bool {
		at := r.rangeOf(d.Span)
		return at.End.Line < lines.Start.Line || lines.End.Line < at.Start.Line
	})
}

// fixesAt returns the fixes of the diagnostics on the lines of a range.
func (r *request) fixesAt(project *workspace.Project, found []report.Finding, lines protocol.Range) (actions []*protocol.CodeAction) {
	for _, d := range r.onLines(found, lines) {
		action := &protocol.CodeAction{Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{r.diagnosticOf(d)}}
		switch {
		case isUnfetched(d):
			target, _ := json.Marshal(project.Target) // a string always encodes
			action.Title = "Fetch the remote modules"
			action.Command = protocol.Command{Title: action.Title, Command: fetchCommand, Arguments: []protocol.LSPAny{target}}
		case len(d.Edits) > 0:
			edit, err := r.workspaceEdit(change{edits: d.Edits})
			if err != nil { // the diagnostic is about to go
				continue
			}
			action.Title = d.Fixes[0]
			action.Edit = edit
			action.IsPreferred = new(!d.NeedsReview)
		default:
			continue
		}
		actions = append(actions, action)
	}
	return actions
}

// allowancesAt returns the actions that allow the warnings on the lines of a range by a comment.
func (r *request) allowancesAt(file *workspace.File, found []report.Finding, lines protocol.Range) (actions []*protocol.CodeAction) {
	for _, d := range r.onLines(found, lines) {
		comment, canAllow := policy.Allow(d.Diagnostic, file.Tree)
		if d.Code.IsError() || !canAllow {
			continue
		}
		if edit, err := r.workspaceEdit(change{edits: []source.Edit{comment}}); err == nil {
			actions = append(actions, &protocol.CodeAction{
				Title: "Allow " + string(d.Code) + " here", Kind: new(protocol.CodeActionKindQuickFix),
				Diagnostics: []protocol.Diagnostic{r.diagnosticOf(d)}, Edit: edit,
			})
		}
	}
	return actions
}

// fixAll returns the action that makes the safe fixes of a file, if it has any. Of two that touch, the later waits for the next time.
func (r *request) fixAll(found []report.Finding) []*protocol.CodeAction {
	var edits []source.Edit
	touchesEarlier := func(edit source.Edit) bool {
		return slices.ContainsFunc(edits, func(earlier source.Edit) bool {
			return earlier.Span.File.Path == edit.Span.File.Path && earlier.Span.Start <= edit.Span.End && edit.Span.Start <= earlier.Span.End
		})
	}
	for _, d := range found {
		if !d.NeedsReview && !slices.ContainsFunc(d.Edits, touchesEarlier) {
			edits = append(edits, d.Edits...)
		}
	}
	edit, err := r.workspaceEdit(change{edits: edits})
	if len(edits) == 0 || err != nil {
		return nil
	}
	return []*protocol.CodeAction{{Title: "Make all safe fixes", Kind: new(protocol.CodeActionKindSourceFixAll), Edit: edit}}
}

// ExecuteCommand starts a fetch, whose outcome is shown as a message.
func (r *request) ExecuteCommand(_ context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	if params.Command != fetchCommand {
		return nil, fmt.Errorf("there is no command %q", params.Command)
	}
	projects, err := r.snapshot.Projects()
	if err != nil {
		return nil, err
	}
	if len(params.Arguments) > 0 {
		var target string
		if err := json.Unmarshal(params.Arguments[0], &target); err != nil {
			return nil, fmt.Errorf("the argument of %s is the path of a target: %w", fetchCommand, err)
		}
		projects = slices.DeleteFunc(projects, func(project *workspace.Project) bool { return project.Target != target })
		if len(projects) == 0 {
			return nil, fmt.Errorf("%s is no project of this workspace", target)
		}
	}
	for _, project := range projects {
		go r.fetch(project.Fetcher())
	}
	return protocol.LSPAny("null"), nil
}

func (s *server) fetch(fetcher func(context.Context) error) {
	if err := s.guard(s.life, "fetching", func() error { return fetcher(s.life) }); err != nil {
		s.show(protocol.MessageTypeError, "%v", err)
	}
	s.workspace.Reload()
	s.refreshViews()
}

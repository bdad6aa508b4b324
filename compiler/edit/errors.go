package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/view"
)

// blockingErrors returns each error that the steps bring about, in any target and configuration,
// and each other error of the run's target in the run's configuration.
func (s *Session) blockingErrors() (diag.List, error) {
	found := make([][]judgedError, len(s.current))
	failures := make([]error, len(s.current))
	parallel.Each(len(s.current), func(index int) { found[index], failures[index] = s.errorsOf(index) })
	s.current[0].Context.Analyze()
	for _, d := range s.current[0].Context.Diagnostics() {
		if d.Code.IsError() {
			found[0] = append(found[0], judgedError{d, d})
		}
	}
	var blocking diag.List
	seen := map[string]bool{}
	for _, each := range slices.Concat(found...) {
		if key := each.cause.String(); !seen[key] {
			seen[key] = true
			blocking = append(blocking, each.shown)
		}
	}
	return blocking, cmp.Or(cmp.Or(failures...), s.ctx.Context().Err())
}

// A judgedError is an error of the edited code, with the diagnostic that refuses the edits for it.
type judgedError struct{ cause, shown diag.Diagnostic }

// errorsOf returns the blocking errors in what the steps can affect of the target with the given index.
func (s *Session) errorsOf(index int) ([]judgedError, error) {
	target := s.current[index]
	files := s.affected.filesOf(target)
	findings, err := target.Context.View().Diagnostics(files)
	findings = slices.DeleteFunc(findings, func(f view.Finding) bool { return !f.Code.IsError() })
	if err != nil || len(findings) == 0 {
		return nil, err
	}
	earlier, err := earlierErrors(s.original[index].Context.View(), findings)
	var found []judgedError
	for _, f := range findings {
		fresh := f.Condition.And(s.conditionBefore(f.Diagnostic, earlier).Not())
		if fresh.Possible() {
			found = append(found, judgedError{f.Diagnostic, asNewError(f.Diagnostic, target.label(fresh))})
		} else if index == 0 && f.Condition.Holds(target.config()) {
			found = append(found, judgedError{f.Diagnostic, f.Diagnostic})
		}
	}
	return found, err
}

func asNewError(d diag.Diagnostic, label string) diag.Diagnostic {
	d.Message = fmt.Sprintf("%s: %s (%s)", strings.TrimSpace("the change would cause an error "+label), d.Message, d.Code)
	d.Code = newError
	d.Why = cmp.Or(d.Why, "this is the code as it would be")
	d.Fixes = nil
	return d
}

type errorKey struct {
	path string
	code diag.Code
}

func keyOf(d diag.Diagnostic) errorKey { return errorKey{d.Span.Position().Path, d.Code} }

// earlierErrors returns, in order of place, the findings of a view before the edits that may be among the later ones.
func earlierErrors(before *view.View, later []view.Finding) (map[errorKey][]view.Finding, error) {
	paths := map[string]bool{}
	for _, f := range later {
		paths[keyOf(f.Diagnostic).path] = true
	}
	files := slices.DeleteFunc(before.Files(), func(file *view.File) bool {
		return !paths[file.Tree.File.Path] && !paths[file.Module.Manifest]
	})
	findings, err := before.Diagnostics(files)
	byKey := map[errorKey][]view.Finding{}
	for _, f := range findings {
		byKey[keyOf(f.Diagnostic)] = append(byKey[keyOf(f.Diagnostic)], f)
	}
	return byKey, err
}

// conditionBefore returns the configurations that had an error with the same code at the place that d's comes from.
func (s *Session) conditionBefore(d diag.Diagnostic, earlier map[errorKey][]view.Finding) module.Condition {
	key := keyOf(d)
	at := s.files[key.path].back(d.Span.Start)
	start, _ := slices.BinarySearchFunc(earlier[key], at.From, func(f view.Finding, offset uint32) int {
		return cmp.Compare(f.Span.Start, offset)
	})
	condition := module.Never()
	for _, f := range earlier[key][start:] {
		if f.Span.Start > at.To {
			break
		}
		condition = condition.Or(f.Condition)
	}
	return condition
}

package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// blockingErrors returns each error that the steps bring about, in any target and configuration,
// and each error that keeps the run's target from loading.
func (s *Session) blockingErrors() (diag.List, error) {
	if failures := s.loadingErrors(); len(failures) > 0 {
		return failures, nil
	}
	found := make([][]judgedError, len(s.current))
	failures := make([]error, len(s.current))
	parallel.Each(len(s.current), func(index int) { found[index], failures[index] = s.newErrors(index) })
	blocking := s.versionErrors()
	seen := map[string]bool{}
	for _, each := range slices.Concat(found...) {
		if key := each.cause.String(); !seen[key] {
			seen[key] = true
			blocking = append(blocking, each.shown)
		}
	}
	return blocking, cmp.Or(cmp.Or(failures...), s.ctx.Context().Err())
}

// loadingErrors returns those that the steps have not mended. With a module missing, no edit can be known to be whole.
func (s *Session) loadingErrors() diag.List {
	if !s.failsToLoad {
		return nil
	}
	current := s.current[0].Context
	loaded := current.Derive(compiler.Change{FilesOf: current})
	loaded.Graph()
	return slices.DeleteFunc(loaded.Diagnostics(), func(d diag.Diagnostic) bool { return !d.Code.IsError() })
}

// A judgedError is an error of the edited code, with the diagnostic that refuses the edits for it.
type judgedError struct{ cause, shown diag.Diagnostic }

// newErrors returns those in what the steps can affect of the target with the given index.
func (s *Session) newErrors(index int) ([]judgedError, error) {
	target := s.current[index]
	files := s.affected.filesOf(target)
	if len(files) == 0 {
		return nil, nil
	}
	findings, err := target.Context.View().Diagnostics(files)
	findings = slices.DeleteFunc(findings, func(f view.Finding) bool { return !f.Code.IsError() })
	if err != nil || len(findings) == 0 {
		return nil, err
	}
	earlier, err := s.earlierErrors(s.original[index].Context.View(), findings)
	var found []judgedError
	for _, f := range findings {
		fresh := f.Condition.And(s.conditionBefore(f, earlier).Not())
		if fresh.Possible() {
			fresh = fresh.And(s.conditionHidden(f.Diagnostic, earlier).Not())
		}
		if fresh.Possible() {
			found = append(found, judgedError{f.Diagnostic, asNewError(f.Diagnostic, target.label(fresh))})
		}
	}
	return found, err
}

func asNewError(d diag.Diagnostic, label string) diag.Diagnostic {
	d.Message = fmt.Sprintf("%s: %s (%s)", strings.TrimSpace("the change would cause an error "+label), d.Message, d.Code)
	d.Code = newError
	d.Why = cmp.Or(d.Why, "this is the code as it would be")
	d.Fixes = nil
	d.Edits = nil
	return d
}

type errorKey struct {
	path string
	code diag.Code
}

func keyOf(d diag.Diagnostic) errorKey { return errorKey{d.Span.Position().Path, d.Code} }

// formerKeyOf returns the key that an error of the current code would have had when the session began.
func (s *Session) formerKeyOf(d diag.Diagnostic) errorKey {
	if file, _ := s.trace(d.Span.File, d.Span.Start); file != nil {
		return errorKey{file.Path, d.Code}
	}
	return keyOf(d)
}

// oldErrors are the errors that some files had when the session began.
type oldErrors struct {
	view  *view.View
	trees map[string]*syntax.Tree
	// byKey has them in order of place.
	byKey map[errorKey][]view.Finding
	// condition is that under which there was any.
	condition module.Condition
	// successors has the later error that each stands for, so that one old error excuses no more than one.
	successors map[*view.Finding]source.Span
}

// earlierErrors returns the errors, in a view before the edits, of the files that are edited or have one of the later errors.
func (s *Session) earlierErrors(before *view.View, later []view.Finding) (oldErrors, error) {
	paths := map[string]bool{}
	for _, f := range later {
		paths[s.formerKeyOf(f.Diagnostic).path] = true
	}
	files := slices.DeleteFunc(before.Files(), func(file *view.File) bool {
		return !paths[file.Tree.File.Path] && !paths[file.Module.Manifest] && s.files[file.Tree.File.Path] == nil
	})
	old := oldErrors{before, map[string]*syntax.Tree{}, map[errorKey][]view.Finding{}, module.Never(), map[*view.Finding]source.Span{}}
	for _, file := range files {
		old.trees[file.Tree.File.Path] = file.Tree
	}
	findings, err := before.Diagnostics(files)
	for _, f := range findings {
		if f.Code.IsError() {
			old.byKey[keyOf(f.Diagnostic)] = append(old.byKey[keyOf(f.Diagnostic)], f)
			old.condition = old.condition.Or(f.Condition)
		}
	}
	return old, err
}

// conditionBefore returns the configurations that had an error with the same code at the place that d's comes from.
// Where a step wrote the code, it has to be the very same error: an unknown name may not give way to another.
func (s *Session) conditionBefore(d view.Finding, earlier oldErrors) module.Condition {
	key := s.formerKeyOf(d.Diagnostic)
	_, first := s.trace(d.Span.File, d.Span.Start)
	lastFile, last := s.trace(d.Span.File, max(d.Span.End, d.Span.Start+1)-1)
	from := first.From
	to := first.To
	if !last.Kept && lastFile.Path == key.path {
		from = min(from, last.From)
		to = max(to, last.To)
	}
	candidates := earlier.byKey[key]
	start, _ := slices.BinarySearchFunc(candidates, from, func(f view.Finding, offset uint32) int {
		return cmp.Compare(f.Span.Start, offset)
	})
	condition := module.Never()
	for index := start; index < len(candidates) && candidates[index].Span.Start <= to; index++ {
		f := &candidates[index]
		successor, isTaken := earlier.successors[f]
		isSame := f.Message == d.Message || first.Kept && f.Span.Start == first.From
		isNeeded := d.Condition.And(f.Condition).And(condition.Not()).Possible()
		if isSame && isNeeded && (!isTaken || successor == d.Span) {
			earlier.successors[f] = d.Span
			condition = condition.Or(f.Condition)
		}
	}
	return condition
}

// conditionHidden returns the configurations in which d is about a name that an old error kept from being looked up.
// After a library has renamed both methods, mending the first shows the error at the second, and does not cause it:
//
//	list.first().text()
func (s *Session) conditionHidden(d diag.Diagnostic, earlier oldErrors) module.Condition {
	condition := module.Never()
	tree := earlier.trees[s.formerKeyOf(d).path]
	if tree == nil || !earlier.condition.Possible() {
		return condition
	}
	origin, isOld := s.Origin(d.Span)
	name := tree.NodeAt(origin.Start)
	if !isOld || name.Kind() != syntax.KindIdent || name.Text() != d.Span.Text() {
		return condition
	}
	readings, _ := earlier.view.ReadingsAt([]syntax.Node{name}) // with fewer readings, more errors count as new
	for _, reading := range slices.Concat(readings...) {
		if reading.File.SymbolOf(name) == nil && !reading.File.IsDead(name) {
			condition = condition.Or(reading.Condition)
		}
	}
	return condition.And(earlier.condition)
}

package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/view"
)

// ErrRefused ends a run whose edits were not made. The diagnostics say why.
var ErrRefused = errors.New("nothing was changed")

// A Session takes edits in steps, each against the result of the one before, and holds them in memory
// until [Session.Finish]. A step may leave errors for a later one to mend. Errors that the target starts with
// may stay, unless they keep it from loading.
type Session struct {
	ctx      *compiler.TransformerContext
	options  Options
	origins  map[string]module.Origin
	original []Target
	current  []Target
	files    map[string]history
	// affected is all that the steps so far can have changed the meaning of.
	affected scope
	// left has the places of each call of Leave.
	left []diag.List
	// failsToLoad says that the target had an error in loading when the session began.
	failsToLoad bool
}

// Begin starts a session. Most transformers need only [Propose].
func Begin(ctx *compiler.TransformerContext, options *Options) (*Session, error) {
	if options.Write && options.Check {
		return nil, compiler.Usagef("--write and --check exclude each other")
	}
	// The run prints a context's diagnostics, and the edits may mend them.
	private := ctx.Derive(compiler.Change{})
	private.Graph()
	failsToLoad := private.Diagnostics().HasErrors()
	found := findTargets(private, *options)
	// What loading or parsing left out, no edit reaches, and the user has to know.
	ctx.Report(slices.DeleteFunc(private.Diagnostics(), func(d diag.Diagnostic) bool {
		return d.Code != loading.SkippedSource && d.Code != loading.PartlyUnderstood
	})...)
	s := &Session{ctx: ctx, options: *options, origins: found.origins, current: found.targets, files: map[string]history{}}
	s.original = s.current
	s.affected = scope{}
	s.failsToLoad = failsToLoad
	s.leaveUnreadFiles()
	return s, nil
}

// Targets returns the code as the steps so far have left it: the run's target, and then the plugins that may be edited.
func (s *Session) Targets() []Target { return s.current }

// Origin returns where some of the current code stood when the session began. IsOld is false if a step wrote it.
func (s *Session) Origin(at source.Span) (origin source.Span, isOld bool) {
	steps := s.files[at.File.Path]
	if len(steps) == 0 {
		return at, true
	}
	start := steps.back(at.Start)
	return steps.original().Span(start.From, max(start.From, steps.back(at.End).From)), start.Kept
}

// Editable reports whether the file with the given real path may be changed.
func (s *Session) Editable(path string) bool {
	origin, known := s.origins[path]
	return known && s.options.allows(origin)
}

// RequireEditable returns why a place may not be changed, if that is so.
func (s *Session) RequireEditable(at source.Span) (reason diag.Diagnostic, editable bool) {
	origin, known := s.origins[at.File.Path]
	switch {
	case s.Editable(at.File.Path):
		return diag.Diagnostic{}, true
	case !known:
		return diag.New(notEditable, at, "this would change a file that is not part of the target").
			Fix("add the file to a module of the target"), false
	case origin == module.Embedded:
		return diag.New(notEditable, at, "this would change code that is built into ex").
			Fix("change only the uses, with a pattern"), false
	case origin == module.Remote:
		return diag.New(notEditable, at, "this would change a fetched module, which needs --include-libs"), false
	}
	return diag.New(notEditable, at, "this would change a library, which needs --include-libs"), false
}

// Refuse reports why nothing is changed, and returns [ErrRefused].
func (s *Session) Refuse(reasons ...diag.Diagnostic) error {
	s.ctx.Report(reasons...)
	return ErrRefused
}

// RefuseIncomplete refuses edits for the error of a view, whose answer then lacks some configurations.
func (s *Session) RefuseIncomplete(err error) error {
	if errors.Is(err, view.ErrTooManyConfigurations) {
		return s.Refuse(diag.New(compiler.TooManyConfigurations, source.Span{}, "%v", err))
	}
	return err
}

// Apply takes one step: it is [Session.Try] and then [Session.Accept].
func (s *Session) Apply(edits []Edit) error {
	draft, err := s.Try(edits)
	if err != nil {
		return err
	}
	return s.Accept(draft)
}

// Changes checks the result as [Session.Finish] does before it writes, and returns it without printing or writing anything:
// edits to the texts that the session began with, in order of path and position. Each replaces whole lines.
func (s *Session) Changes() ([]Edit, error) {
	if err := s.verify(true); err != nil {
		return nil, err
	}
	var edits []Edit
	for _, path := range s.changedPaths() {
		edits = append(edits, s.files[path].lineEdits()...)
	}
	return edits, nil
}

// changedPaths returns, in order, those of the files whose text differs from the start of the session.
func (s *Session) changedPaths() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(path string) bool {
		return s.files[path].text() == s.files[path].original().Text
	})
}

// verify refuses a result that has a new error, or that is final and half done. It reports the places that are left.
func (s *Session) verify(isFinal bool) error {
	blocking, err := s.blockingErrors()
	if err == nil && len(blocking) == 0 {
		blocking, err = s.lostNames()
	}
	switch {
	case err != nil:
		return s.RefuseIncomplete(err)
	case len(blocking) > 0:
		return s.Refuse(slices.Concat(blocking, s.undone())...)
	case isFinal && s.isHalfDone():
		return s.refuseHalfDone()
	}
	s.ctx.Report(s.undone()...)
	return nil
}

// Finish checks the result for new errors, and then prints or writes it as the options say.
func (s *Session) Finish() error {
	if err := s.verify(s.options.Write); err != nil {
		return err
	}
	changes, err := s.changesOnDisk()
	if err != nil {
		return err
	}
	if s.options.Write {
		err = s.write(changes)
	} else {
		err = s.printDiff(changes)
	}
	if err != nil {
		return err
	}
	s.summarize(len(changes))
	if s.options.Check && (len(changes) > 0 || s.isHalfDone()) {
		return compiler.ErrFindings
	}
	return nil
}

func (s *Session) summarize(count int) {
	files := fmt.Sprintf("%d files", count)
	if count == 1 {
		files = "1 file"
	}
	switch {
	case count == 0:
		s.say("nothing to change")
	case s.options.Write:
		s.say("changed %s", files)
	case len(s.undone()) > 0:
		s.say("%s would change, but not every place; --write --partial does it", files)
	default:
		s.say("%s would change; --write does it", files)
	}
}

func (s *Session) say(format string, args ...any) {
	// A message for people that cannot be shown is no reason to fail.
	_, _ = fmt.Fprintf(s.ctx.Job().Stderr, format+"\n", args...)
}

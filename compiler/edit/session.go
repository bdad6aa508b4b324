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
	"ex/internal/report"
)

// ErrRefused ends a run whose edits were not made. The diagnostics say why.
var ErrRefused = errors.New("nothing was changed")

// A Session takes edits in steps, each against the result of the one before, and holds them in memory
// until [Session.Finish]. A step may leave errors for a later one to mend. Errors that the target starts with
// may stay, unless they keep it from loading.
//
// A copy of a Session is a checkpoint: assigning it back takes back the steps since.
type Session struct {
	ctx      *compiler.TransformerContext
	options  Options
	origins  map[string]module.Origin
	original []Target
	current  []Target
	// files has those that a step has touched, by their present paths, and deleted those that one has deleted, as they began.
	files   map[string]history
	deleted []*source.File
	// steps has the revisions of each step, by the paths after it.
	steps []map[string]*revision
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
	file, start := s.trace(at.File, at.Start)
	endFile, end := s.trace(at.File, at.End)
	if endFile.Path != file.Path {
		end.From = min(start.From+at.End-at.Start, uint32(len(file.Text)))
	}
	return file.Span(start.From, max(start.From, end.From)), start.Kept
}

// Editable reports whether the file with the given real path may be changed.
func (s *Session) Editable(path string) bool {
	origin, known := s.origins[path]
	return known && s.options.allows(origin)
}

// requireEditable returns why a place may not be changed, if that is so.
func (s *Session) requireEditable(at source.Span) (reason diag.Diagnostic, editable bool) {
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

// refuseIncomplete refuses edits for the error of a view, whose answer then lacks some configurations.
func (s *Session) refuseIncomplete(err error) error {
	if errors.Is(err, view.ErrTooManyConfigurations) {
		return s.Refuse(diag.New(compiler.TooManyConfigurations, source.Span{}, "%v", err))
	}
	return err
}

// Apply takes one step, unless a name would change its meaning. It makes the edits, and then creates, moves and deletes files.
// So an edit names a file that is moved by its present path, and one that is created as an empty file.
func (s *Session) Apply(edits []Edit, files ...FileChange) error {
	draft, err := s.try(edits, files)
	if err != nil {
		return err
	}
	return s.accept(draft)
}

// Changes checks the result as [Session.Finish] does before it writes, and returns it without printing or writing anything:
// edits to the texts that the session began with, in order of path and position. Each replaces whole lines.
// The text that a created file began with is empty. [Session.FileChanges] has the rest of the result.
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

// changedPaths returns, in order, those of the files that are new, or whose text or path differs from the start of the session.
func (s *Session) changedPaths() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(path string) bool {
		h := s.files[path]
		return h.text() == h.original().Text && h.formerPath() == path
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
		return s.refuseIncomplete(err)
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
	return s.deliver()
}

// deliver prints or writes the result.
func (s *Session) deliver() error {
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
	files := report.Counted(count, "file")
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

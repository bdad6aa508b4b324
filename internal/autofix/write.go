package autofix

import (
	"errors"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/source"
)

// unappliedFix warns of a fix that did not pass the verification, that is futile, or whose file cannot be written.
const unappliedFix diag.Code = "W1803"

// maxTrials is how many verifications one pass spends on finding the fixes that fail.
const maxTrials = 64

// write applies the fixes that pass the verification, all of them or none. It returns those, and a warning for each other.
func write(ctx *compiler.TransformerContext, fixes diag.List) (written, refused diag.List, err error) {
	if len(fixes) == 0 {
		return nil, nil, nil
	}
	reasons, err := attempt(ctx, fixes, (*edit.Session).Finish)
	if err != nil {
		return nil, nil, err
	}
	if len(reasons) == 0 {
		return fixes, nil, nil
	}
	s := search{ctx: ctx}
	// A target that does not load refuses every edit, and then no fix is to blame.
	general, err := s.try(nil)
	if err != nil || len(general) > 0 {
		return nil, nil, errors.Join(edit.ErrRefused, err)
	}
	err = s.split(fixes, reasons)
	if err != nil || len(s.passed) == 0 {
		return nil, s.refused, err
	}
	reasons, err = attempt(ctx, s.passed, (*edit.Session).Finish)
	if err != nil || len(reasons) > 0 {
		return nil, nil, errors.Join(edit.ErrRefused, err)
	}
	return s.passed, s.refused, nil
}

// attempt makes fixes in a session of their own, and ends it. It returns the errors for which the verification refuses them.
func attempt(ctx *compiler.TransformerContext, fixes diag.List, end func(*edit.Session) error) (reasons diag.List, err error) {
	scratch := ctx.Derive(compiler.Change{})
	// Each fix stands by itself, so a file that cannot be read as code holds none back.
	session, err := edit.Begin(scratch, &edit.Options{Write: true, Partial: true})
	if err == nil {
		err = session.Apply(editsOf(fixes))
	}
	if err == nil {
		err = end(session)
	}
	if !errors.Is(err, edit.ErrRefused) {
		return nil, err
	}
	reasons = slices.DeleteFunc(scratch.Diagnostics(), func(d diag.Diagnostic) bool { return !d.Code.IsError() })
	if len(reasons) == 0 { // the fault is with the disk
		return nil, err
	}
	return reasons, nil
}

// editsOf returns the edits of fixes, and only once those that several have.
func editsOf(fixes diag.List) []edit.Edit {
	var edits []edit.Edit
	owners := map[identity]int{}
	for index, fix := range fixes {
		for _, e := range fix.Edits {
			owner, isShared := owners[identityOf(e)]
			if !isShared || owner == index {
				owners[identityOf(e)] = index
				edits = append(edits, e)
			}
		}
	}
	return edits
}

// A search finds the fixes that fail by halving, so that one of them does not hold back the rest.
type search struct {
	ctx    *compiler.TransformerContext
	trials int
	// passed are verified together.
	passed, refused diag.List
}

// try verifies fixes along with those that have passed, and writes nothing.
func (s *search) try(fixes diag.List) (reasons diag.List, err error) {
	s.trials++
	return attempt(s.ctx, slices.Concat(s.passed, fixes), func(session *edit.Session) error {
		_, err := session.Changes()
		return err
	})
}

// split sorts out fixes that have failed together for the given reasons.
func (s *search) split(fixes, reasons diag.List) error {
	if len(fixes) == 1 || s.trials >= maxTrials {
		for _, fix := range fixes {
			s.refused = append(s.refused, refusal(fix, reasons[0], len(fixes) == 1))
		}
		return nil
	}
	for half := range slices.Chunk(fixes, (len(fixes)+1)/2) {
		reasons, err := s.try(half)
		if err == nil && len(reasons) > 0 {
			err = s.split(half, reasons)
		} else {
			s.passed = append(s.passed, half...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func refusal(fix, reason diag.Diagnostic, isAlone bool) diag.Diagnostic {
	warning := diag.New(unappliedFix, fix.Span, "the fix for %s is not applied", fix.Code)
	if !isAlone {
		return warning.Because("it was tried along with others, and %s", reason.Message)
	}
	return warning.Because("%s", reason.Message)
}

func repeated(fix diag.Diagnostic) diag.Diagnostic {
	return diag.New(unappliedFix, fix.Span, "no further fix for %s is applied here", fix.Code).
		Because("the last one has left as much to fix as there was, so this could go on for ever").
		Fix("run --fix again if it would not")
}

func unwritable(at source.Span, cause error) diag.Diagnostic {
	return diag.New(unappliedFix, at, "no fix is applied to this file: %v", cause).
		Because("the other files are fixed without it").
		Fix("make it a writable UTF-8 file, and run --fix again").
		Fix("exclude it in ex.toml")
}

package codemod

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/refactor"
	"ex/compiler/source"
	"ex/compiler/view"
	"ex/transformers/internal/rulefile"
)

// maxRounds is how often the rules are tried on code that still has errors. Mending one name can give
// the type that tells what the next one is, as in a chain of calls.
const maxRounds = 32

// idleRule warns of a rule that finds nothing to apply to.
const idleRule diag.Code = "W1503"

// A run applies rules to one target.
type run struct {
	ctx        *compiler.TransformerContext
	session    *edit.Session
	refactorer *refactor.Refactorer
}

// applyAll applies the rules in order, and goes through them again for as long as that mends errors.
func (r *run) applyAll(rules []*rulefile.Compiled) error {
	renamesModule := func(rule *rulefile.Compiled) bool { return rule.RenameModule != nil }
	if missing := r.loadingErrors(); len(missing) > 0 && !slices.ContainsFunc(rules, renamesModule) {
		return r.session.Refuse(missing...)
	}
	unparsed := errorsIn(r.session.Targets()[0].Context) // nothing is analyzed yet
	mended, err := r.round(rules, r.apply)
	if missing, ok := errors.AsType[*refactor.NotFoundError](err); ok && len(unparsed) > 0 {
		r.ctx.Report(unparsed...)
		return errors.New(missing.Error()) // no mistake of usage: the symbol may be in that code
	}
	for rounds := 1; err == nil && mended && r.hasErrors(); rounds++ {
		if rounds == maxRounds {
			r.session.Leave(diag.New(refactor.UnreachedCode, source.Span{}, "the rules still mend names after %d rounds", maxRounds).
				Because("a longer chain of names is past the limit"))
			break
		}
		mended, err = r.round(rules, r.mend)
	}
	if err != nil {
		return err
	}
	return r.session.Finish()
}

// loadingErrors returns the errors that keep a part of the target out of the program. Only a module's new name can mend those.
func (r *run) loadingErrors() diag.List {
	loaded := r.ctx.Derive(compiler.Change{FilesOf: r.session.Targets()[0].Context})
	loaded.Graph()
	return errorsIn(loaded)
}

// round tries each rule once, and reports whether any changed code in which a name meant nothing.
func (r *run) round(rules []*rulefile.Compiled, try func(*rulefile.Compiled) (refactor.Result, error)) (mended bool, err error) {
	for _, next := range rules {
		result, err := try(next)
		if err != nil {
			return false, next.Blame(err)
		}
		mended = mended || result.Mended
	}
	return mended, nil
}

// apply tries a rule for the first time. A rules file serves many targets, so its rules need not all apply.
func (r *run) apply(next *rulefile.Compiled) (refactor.Result, error) {
	result, err := r.refactorer.Apply(next.Refactoring)
	isFromFile := next.Origin != ""
	if missing, ok := errors.AsType[*refactor.NotFoundError](err); ok && isFromFile {
		r.warnIdle("%s does not apply: %s", next.Origin, describeMissing(next, missing))
		return result, nil
	}
	if err == nil && next.Search != nil && !result.Matched && !isFromFile {
		r.explainNoMatch(next.Search)
	}
	return result, err
}

func describeMissing(rule *rulefile.Compiled, missing *refactor.NotFoundError) string {
	if sides := cmp.Or(rule.Rename, rule.Move); sides != nil && missing.NewPath != "" {
		from, _ := rulefile.Sides(*sides)
		return fmt.Sprintf("the target has neither `%s` nor `%s`", from, missing.NewPath)
	}
	return missing.Error()
}

func (r *run) mend(next *rulefile.Compiled) (refactor.Result, error) {
	return r.refactorer.Mend(next.Refactoring)
}

// explainNoMatch warns of what is the likely cause when a pattern matches nothing.
func (r *run) explainNoMatch(pattern *refactor.Pattern) {
	for _, name := range pattern.UnknownTypes() {
		r.warnIdle("nothing matches, and no type is named `%s`", name)
	}
}

func (r *run) warnIdle(format string, args ...any) {
	r.ctx.Report(diag.New(idleRule, source.Span{}, format, args...))
}

// errorsIn returns the errors that the work so far has met in a context.
func errorsIn(ctx *compiler.TransformerContext) diag.List {
	return slices.DeleteFunc(ctx.Diagnostics(), func(d diag.Diagnostic) bool { return !d.Code.IsError() })
}

// hasErrors reports whether the code, as the rules have left it, has an error in any configuration.
func (r *run) hasErrors() bool {
	for _, target := range r.session.Targets() {
		files := slices.DeleteFunc(slices.Clone(target.Files), func(file *view.File) bool { return !r.session.Editable(file.Tree.File.Path) })
		findings, _ := target.Context.View().Diagnostics(files) // the session refuses what its views cannot cover
		if slices.ContainsFunc(findings, func(f view.Finding) bool { return f.Code.IsError() }) {
			return true
		}
	}
	return false
}

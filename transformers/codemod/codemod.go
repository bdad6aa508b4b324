// Package codemod is the transformer that searches, renames and rewrites code.
package codemod

import (
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
)

// maxRounds is how often the rules are tried on code that still has errors. Mending one name can give
// the type that tells what the next one is, as in a chain of calls.
const maxRounds = 32

const help = `Prints a diff that git apply takes, and changes files only with --write. The result is analyzed first,
in every configuration; if it has an error, or another name changes its meaning, nothing is changed.

In a pattern, $X stands for any one piece of code, $$$XS for any number of them, and $_ for one that
is not used again. Names match by what they mean.

Examples:
  ex run codemod . --rename std::string::append_view=push_view
  ex run codemod . --pattern 'twice($X)'
  ex run codemod . --pattern 'twice($X)' --rewrite '$X * 2' --write
  ex run codemod . --pattern '$S.size() == 0' --where 'S: std::string' --rewrite '$S.empty()'
  ex run codemod . --rules migrate.toml --check`

// New returns the transformer.
func New() *compiler.Transformer {
	t := &compiler.Transformer{Name: "codemod", Summary: "search, rename and rewrite code, with the result verified", Help: help, IgnoreTypes: true}
	var request request
	request.register(&t.Flags, func() { t.IgnoreTypes = false })
	options := edit.Flags(t)
	t.Run = func(ctx *compiler.TransformerContext) error {
		rules, err := request.rules(ctx.Language())
		if err != nil {
			return err
		}
		if rules[0].isSearch() && options.Write {
			return compiler.Usagef("--write needs --rewrite: a pattern alone searches")
		}
		session, err := edit.Begin(ctx, options)
		if err != nil {
			return err
		}
		r := &run{ctx: ctx, session: session, doubts: map[*rule]diag.List{}}
		if rules[0].isSearch() {
			return r.search(rules[0], options.Check)
		}
		return r.applyAll(rules)
	}
	return t
}

// A run applies rules to one target.
type run struct {
	ctx     *compiler.TransformerContext
	session *edit.Session
	// mending limits the rules to code in which a name means nothing.
	mending bool
	// progressed says that a rule has changed such code in this round.
	progressed bool
	// doubts are the places that each rule could not judge when it was last tried.
	doubts map[*rule]diag.List
	// outside is the code that no view holds. It is read when first needed.
	outside *outside
}

func (r *run) applyAll(rules []*rule) error {
	// The first view is only loaded and parsed by now, and no rule can mend the errors of that.
	if broken := errorsOf(r.session.Views()[0]); len(broken) > 0 {
		return r.session.Refuse(broken...)
	}
	for _, next := range rules {
		if _, word := splitName(next.from); r.ctx.Language().IsIdentifier(word) {
			r.session.Notice(word, next.to)
		}
	}
	for round := 0; round < maxRounds && (round == 0 || r.progressed && r.hasErrors()); round++ {
		r.mending, r.progressed = round > 0, false
		for _, next := range rules {
			if err := r.ctx.Context().Err(); err != nil {
				return err
			}
			if err := r.apply(next); err != nil {
				return next.blame(err)
			}
		}
	}
	for _, doubts := range r.doubts {
		r.ctx.Report(doubts...)
	}
	return r.session.Finish()
}

func (r *run) apply(next *rule) error {
	if next.pattern == nil {
		return r.rename(next)
	}
	return r.rewrite(next)
}

// errorsOf returns the errors that a view has met so far.
func errorsOf(view edit.View) diag.List {
	return slices.DeleteFunc(view.Context.Diagnostics(), func(d diag.Diagnostic) bool { return !d.Code.IsError() })
}

func (r *run) hasErrors() bool {
	edit.Programs(r.session.Views())
	for _, view := range r.session.Views() {
		if view.Context.Diagnostics().HasErrors() {
			return true
		}
	}
	return false
}

// Package codemod is the transformer that searches, renames and rewrites code.
package codemod

import (
	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/refactor"
)

const help = `Prints a diff that git apply takes, and changes files only with --write. The result is analyzed first,
in every configuration; if it has a new error, or another name changes its meaning, nothing is changed.
If a place has to be left as it is, --write changes nothing unless --partial is given.

In a pattern, $X stands for any one piece of code, $$$XS for any number of them, and $_ for one that
is not used again. Names match by what they mean.

Examples:
  ex run codemod . --rename std::string::append_view=push_view
  ex run codemod . --pattern 'twice($X)'
  ex run codemod . --pattern 'twice($X)' --rewrite '$X * 2' --write
  ex run codemod . --pattern '$S.size() == 0' --where 'S: std::string' --rewrite '$S.empty()'
  ex run codemod . --signature 'resize(height, width, scale : int = 1)'
  ex run codemod . --inline twice
  ex run codemod . --move 'open, close=src/door.ch'
  ex run codemod . --move src/a.ch=src/b.ch
  ex run codemod . --rules migrate.toml --check`

// New returns the transformer.
func New() *compiler.Transformer {
	t := &compiler.Transformer{Name: "codemod", Summary: "search, rename and rewrite code, with the result verified", Help: help}
	var request request
	request.register(&t.Flags)
	format := t.Flags.String("format", "text", "print the matches of a search as `FORMAT`: text or json")
	options := edit.Flags(t)
	t.Run = func(ctx *compiler.TransformerContext) error {
		rules, err := request.rules(ctx)
		if err != nil {
			return err
		}
		if isSearch(rules[0]) && options.Write {
			return compiler.Usagef("--write needs --rewrite: a pattern alone searches")
		}
		writeMatches, err := writerFor(*format, rules[0])
		if err != nil {
			return err
		}
		session, err := edit.Begin(ctx, options)
		if err != nil {
			return err
		}
		var plan []refactor.Refactoring
		for _, next := range rules {
			plan = append(plan, next.Refactoring)
		}
		r := &run{ctx: ctx, session: session, refactorer: refactor.New(ctx, session, plan...)}
		if isSearch(rules[0]) {
			return r.search(rules[0], writeMatches, options.Check)
		}
		return r.applyAll(rules)
	}
	return t
}

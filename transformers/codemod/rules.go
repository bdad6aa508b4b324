package codemod

import (
	"flag"

	"ex/compiler"
	"ex/transformers/internal/rulefile"
)

// A request is the rules that the command line gives, in its order.
type request struct{ parts []requestPart }

// A requestPart is one rule, or a file of them.
type requestPart struct {
	rulefile.Rule
	file *string
	// isPattern says that the flags of a pattern may add to the rule.
	isPattern bool
}

// register adds the flags.
func (r *request) register(flags *flag.FlagSet) {
	whole := func(name, usage string, key func(*requestPart) **string) {
		flags.Func(name, usage, func(value string) error {
			var part requestPart
			*key(&part) = &value
			r.parts = append(r.parts, part)
			return nil
		})
	}
	whole("rename", "rename a symbol: `OLD=NEW`; can be repeated", func(p *requestPart) **string { return &p.Rename })
	whole("signature", "add, remove or reorder parameters: `'FUNCTION(b, a, c : TYPE = VALUE)'`", func(p *requestPart) **string { return &p.Signature })
	whole("inline", "write the code of a function or a constant in the place of its uses: `SYMBOL`", func(p *requestPart) **string { return &p.Inline })
	whole("move", "move declarations, a file or a folder: `OLD=NEW`", func(p *requestPart) **string { return &p.Move })
	whole("rename-module", "rename a module: `OLD=NEW`", func(p *requestPart) **string { return &p.RenameModule })
	whole("rules", "apply the rules of a TOML `FILE`, in order", func(p *requestPart) **string { return &p.file })

	flags.Func("pattern", "find code that matches `CODE`", func(value string) error {
		r.open(func(p *requestPart) bool { return p.Pattern == nil }).Pattern = &value
		return nil
	})
	flags.Func("rewrite", "replace each match of the pattern with `CODE`", func(value string) error {
		r.open(func(p *requestPart) bool { return p.Rewrite == nil }).Rewrite = &value
		return nil
	})

	constraint := func(name, usage string, key func(*requestPart) *rulefile.Strings) {
		flags.Func(name, usage, func(value string) error {
			values := key(r.open(func(*requestPart) bool { return true }))
			*values = append(*values, value)
			return nil
		})
	}
	constraint("where", "match only if a variable meets a `CONSTRAINT`: 'X: TYPE', 'X == TYPE', 'X ~ REGEXP' or 'X !~ REGEXP'",
		func(p *requestPart) *rulefile.Strings { return &p.Where })
	constraint("inside", "match only within a match of `CODE`", func(p *requestPart) *rulefile.Strings { return &p.Inside })
	constraint("not-inside", "match only outside the matches of `CODE`", func(p *requestPart) *rulefile.Strings { return &p.NotInside })
	constraint("path", "match only in the files that fit a `GLOB`, or with ! in front that do not",
		func(p *requestPart) *rulefile.Strings { return &p.Path })
}

// open returns the last rule if it is a pattern with room for a flag, and otherwise starts one.
func (r *request) open(hasRoom func(*requestPart) bool) *requestPart {
	if len(r.parts) > 0 {
		last := &r.parts[len(r.parts)-1]
		if last.isPattern && hasRoom(last) {
			return last
		}
	}
	r.parts = append(r.parts, requestPart{isPattern: true})
	return &r.parts[len(r.parts)-1]
}

// rules returns at least one rule. A search is the only one.
func (r *request) rules(ctx *compiler.TransformerContext) ([]*rulefile.Compiled, error) {
	var rules []*rulefile.Compiled
	for _, part := range r.parts {
		written, err := part.written(ctx)
		if err != nil {
			return nil, err
		}
		for _, next := range written {
			rule, err := next.Compile(ctx.Language())
			switch {
			case err != nil:
				return nil, err
			case isSearch(rule) && part.file != nil:
				return nil, compiler.Usagef("%s: the pattern needs a rewrite", rule.Origin)
			case isSearch(rule) && len(r.parts) > 1:
				return nil, compiler.Usagef("the pattern `%s` needs a --rewrite: a search stands alone", *rule.Pattern)
			}
			rules = append(rules, rule)
		}
	}
	if rules == nil {
		return nil, compiler.Usagef("codemod needs --rename, --pattern or --rules, or another refactoring; --help has examples")
	}
	return rules, nil
}

func (p requestPart) written(ctx *compiler.TransformerContext) ([]rulefile.Rule, error) {
	if p.file != nil {
		return rulefile.Read(ctx, *p.file)
	}
	return []rulefile.Rule{p.Rule}, nil
}

func isSearch(rule *rulefile.Compiled) bool { return rule.Refactoring == nil }

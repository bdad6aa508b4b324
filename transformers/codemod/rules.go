package codemod

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/refactor"
)

// A rule is a rename, a rewrite or a search.
type rule struct {
	// origin names a rule of a file, for messages. It is empty for one of the command line.
	origin string
	// from is the symbol of a rename, and pattern the pattern of a rewrite or a search.
	from    string
	pattern *refactor.Pattern
	// refactoring is nil for a search.
	refactoring refactor.Refactoring
}

func (r *rule) isSearch() bool { return r.refactoring == nil }

// blame says which rule an error is about.
func (r *rule) blame(err error) error {
	if r.origin == "" {
		return err
	}
	return fmt.Errorf("%s: %w", r.origin, err)
}

// A ruleText is a rule as it is written. A rules file's keys are the names of the flags.
type ruleText struct {
	Rename  *string `toml:"rename"`
	Pattern *string `toml:"pattern"`
	Rewrite *string `toml:"rewrite"`
	// Where is a string or an array of strings.
	Where any `toml:"where"`
}

// A request is the rules that the command line gives, in its order.
type request struct{ parts []requestPart }

// A requestPart is one rule, or a file of them.
type requestPart struct {
	ruleText
	where []any
	file  *string
}

// register adds the flags.
func (r *request) register(flags *flag.FlagSet) {
	flags.Func("rename", "rename a symbol: `OLD=NEW`; can be repeated", func(value string) error {
		r.parts = append(r.parts, requestPart{ruleText: ruleText{Rename: &value}})
		return nil
	})
	flags.Func("rules", "apply the renames and rewrites of a TOML `FILE`, in order", func(value string) error {
		r.parts = append(r.parts, requestPart{file: &value})
		return nil
	})
	flags.Func("pattern", "find code that matches `CODE`", func(value string) error {
		r.open(func(p *requestPart) bool { return p.Pattern == nil }).Pattern = &value
		return nil
	})
	flags.Func("rewrite", "replace each match of the pattern with `CODE`", func(value string) error {
		r.open(func(p *requestPart) bool { return p.Rewrite == nil }).Rewrite = &value
		return nil
	})
	flags.Func("where", "match only if a variable has a type: `'X: TYPE'`; can be repeated", func(value string) error {
		part := r.open(func(*requestPart) bool { return true })
		part.where = append(part.where, value)
		part.Where = part.where
		return nil
	})
}

// open returns the last rule if it is a pattern with room for a flag, and otherwise starts one.
func (r *request) open(hasRoom func(*requestPart) bool) *requestPart {
	if len(r.parts) > 0 {
		last := &r.parts[len(r.parts)-1]
		if last.Rename == nil && last.file == nil && hasRoom(last) {
			return last
		}
	}
	r.parts = append(r.parts, requestPart{})
	return &r.parts[len(r.parts)-1]
}

// rules returns at least one rule. A search is the only one.
func (r *request) rules(ctx *compiler.TransformerContext) ([]*rule, error) {
	var rules []*rule
	for _, part := range r.parts {
		if part.file != nil {
			listed, err := readRules(ctx, *part.file)
			if err != nil {
				return nil, err
			}
			rules = append(rules, listed...)
			continue
		}
		parsed, err := part.parse(ctx.Language())
		if err != nil {
			return nil, err
		}
		if parsed.isSearch() && len(r.parts) > 1 {
			return nil, compiler.Usagef("the pattern `%s` needs a --rewrite: a search stands alone", *part.Pattern)
		}
		rules = append(rules, parsed)
	}
	if rules == nil {
		return nil, compiler.Usagef("codemod needs --rename, --pattern or --rules; --help has examples")
	}
	return rules, nil
}

func readRules(ctx *compiler.TransformerContext, path string) ([]*rule, error) {
	language := ctx.Language()
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file, err := ctx.Read(absolute)
	if err != nil {
		return nil, compiler.Usagef("cannot read the rules: %v", err)
	}
	var document struct {
		Rules []ruleText `toml:"rule"`
	}
	if err := toml.NewDecoder(strings.NewReader(file.Text)).DisallowUnknownFields().Decode(&document); err != nil {
		return nil, describeTOMLError(path, err)
	}
	if document.Rules == nil {
		return nil, compiler.Usagef("%s has no [[rule]]", path)
	}
	rules := make([]*rule, len(document.Rules))
	for index, text := range document.Rules {
		origin := fmt.Sprintf("%s, rule %d", path, index+1)
		rules[index], err = text.parse(language)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", origin, err)
		}
		rules[index].origin = origin
		if rules[index].isSearch() {
			return nil, compiler.Usagef("%s: the pattern needs a rewrite", origin)
		}
	}
	return rules, nil
}

func describeTOMLError(path string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, column := unknown.Errors[0].Position()
		return compiler.Usagef("%s:%d:%d: unknown key `%s`; a [[rule]] has rename, or pattern, rewrite and where",
			path, line, column, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := fault.Position()
		path = fmt.Sprintf("%s:%d:%d", path, line, column)
	}
	return compiler.Usagef("%s: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
}

func (t ruleText) parse(language model.Language) (*rule, error) {
	switch {
	case t.Rename != nil && (t.Pattern != nil || t.Rewrite != nil || t.Where != nil):
		return nil, compiler.Usagef("a rule is a rename or a pattern, not both")
	case t.Rename != nil:
		return parseRename(*t.Rename, language)
	case t.Pattern == nil:
		return nil, compiler.Usagef("a rewrite or a constraint needs a pattern")
	}
	where, err := t.constraints()
	if err != nil {
		return nil, err
	}
	parsed := new(rule)
	parsed.pattern, err = refactor.ParsePattern(language, *t.Pattern, where...)
	if err == nil && t.Rewrite != nil {
		parsed.refactoring, err = refactor.Rewrite(parsed.pattern, *t.Rewrite)
	}
	return parsed, err
}

func (t ruleText) constraints() ([]string, error) {
	values, isArray := t.Where.([]any)
	if !isArray && t.Where != nil {
		values = []any{t.Where}
	}
	where := make([]string, len(values))
	for index, value := range values {
		var isString bool
		where[index], isString = value.(string)
		if !isString {
			return nil, compiler.Usagef(`where is a string such as "X: int", or an array of them`)
		}
	}
	return where, nil
}

func parseRename(text string, language model.Language) (*rule, error) {
	cut := strings.LastIndexByte(text, '=')
	from := strings.TrimSpace(text[:max(cut, 0)])
	to := strings.TrimSpace(text[cut+1:])
	if from == "" || to == "" {
		return nil, compiler.Usagef("the rename `%s` is not of the form OLD=NEW", text)
	}
	renaming, err := refactor.Rename(language, from, to)
	return &rule{from: from, refactoring: renaming}, err
}

package lint

import (
	"cmp"
	"regexp"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/refactor"
	"ex/compiler/source"
	"ex/transformers/internal/rulefile"
)

// codeOwnRule is for a rule of a file that has no code of its own.
const codeOwnRule diag.Code = "W1912"

// maxQuoted is how many bytes of a variable's code a message shows.
const maxQuoted = 60

// A pattern is a project's own lint, from a rules file.
type pattern struct {
	*rulefile.Compiled
	code diag.Code
	// variable matches one in a message.
	variable *regexp.Regexp
}

// names returns the words that stand for the pattern in a flag.
func (p pattern) names() []string {
	if p.ID == "" {
		return []string{string(p.code)}
	}
	return []string{string(p.code), p.ID}
}

func readPatterns(ctx *compiler.TransformerContext, paths []string) ([]pattern, error) {
	var patterns []pattern
	for _, path := range paths {
		written, err := rulefile.Read(ctx, source.DisplayPath(path))
		if err != nil {
			return nil, err
		}
		for _, rule := range written {
			err := validate(rule)
			if err != nil {
				return nil, rule.Blame(err)
			}
			compiled, err := rule.Compile(ctx.Language())
			if err != nil {
				return nil, err
			}
			patterns = append(patterns, pattern{compiled, cmp.Or(diag.Code(rule.Code), codeOwnRule), regexp.MustCompile(`\$+\w+`)})
		}
	}
	return patterns, nil
}

func validate(rule rulefile.Rule) error {
	switch {
	case rule.Pattern == nil:
		return compiler.Usagef("a lint needs a pattern")
	case strings.TrimSpace(rule.Message) == "":
		return compiler.Usagef("a lint needs a message")
	case rule.Code != "" && !regexp.MustCompile(`^[WE]9\d{3}$`).MatchString(rule.Code):
		return compiler.Usagef("the code %q is not one of W9000 to W9999, or E9000 to E9999 for an error", rule.Code)
	}
	return nil
}

// findPatterns returns a finding for each match in the scope's files.
func findPatterns(s scope, patterns []pattern) (diag.List, error) {
	if len(patterns) == 0 {
		return nil, nil
	}
	session, err := edit.Begin(s.ctx, new(edit.Options))
	if err != nil {
		return nil, err
	}
	isInScope := map[string]bool{}
	for _, file := range s.files {
		isInScope[file.Tree.File.Path] = true
	}
	finder := refactor.New(s.ctx, session)
	var all diag.List
	var idle []pattern
	for _, p := range patterns {
		matches, _, err := finder.Find(p.Search)
		if err != nil {
			return nil, p.Blame(err)
		}
		var found diag.List
		for _, match := range matches {
			if isInScope[match.File.Path] {
				found = append(found, p.findingAt(match))
			}
		}
		if len(found) > 0 && p.Refactoring != nil {
			attach(found, p.rewrite(s.ctx))
			p.describeFixes(found)
		}
		if len(matches) == 0 {
			idle = append(idle, p)
		}
		all = append(all, found...)
	}
	return append(all, findMisspellings(s, idle)...), nil
}

func (p pattern) findingAt(match source.Span) diag.Diagnostic {
	message := p.filledIn(p.Message, match)
	if p.ID != "" {
		message += " (" + p.ID + ")"
	}
	return diag.New(p.code, match, "%s", message).Because("%s", cmp.Or(p.filledIn(p.Note, match), "it matches "+p.Origin))
}

// filledIn returns a rule's text on one line, with the code of a match in the place of each of the pattern's variables.
func (p pattern) filledIn(text string, match source.Span) string {
	variables := p.Search.Variables(match)
	text = p.variable.ReplaceAllStringFunc(text, func(written string) string {
		code, isBound := variables[strings.TrimLeft(written, "$")]
		if isBound {
			return source.Abridge(code.Text(), maxQuoted, " …")
		}
		return written
	})
	return strings.Join(strings.Fields(text), " ")
}

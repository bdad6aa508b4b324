package pattern

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A surrounding is a pattern that a match has to lie within, or must not.
type surrounding struct {
	*Pattern
	isExcluded bool
}

// A textConstraint is a regular expression that the code of a variable has to match, or must not.
type textConstraint struct {
	variable   string
	expression *regexp.Regexp
	isExcluded bool
}

// constrainAll reads constraints. Those on variables come last, since a variable can be that of a surrounding:
//
//	inside func $F() { $$$_ }
//	F ~ ^test_
func (p *Pattern) constrainAll(constraints []string) error {
	var onVariables []string
	for _, constraint := range constraints {
		var err error
		word, rest := cutWord(constraint)
		second, code := cutWord(rest)
		switch {
		case len(constraint) > MaxSize:
			err = compiler.Usagef("a constraint is over the size limit of %d KiB", MaxSize>>10)
		case p.forms[0].uses["$"+word] != nil:
			onVariables = append(onVariables, constraint)
		case word == "inside":
			err = p.addSurrounding(rest, false)
		case word == "not" && second == "inside":
			err = p.addSurrounding(code, true)
		case word == "path":
			err = p.addGlob(rest)
		case word == "from":
			err = p.setModule(rest)
		default:
			onVariables = append(onVariables, constraint)
		}
		if err != nil {
			return err
		}
	}
	for _, constraint := range onVariables {
		if err := p.constrainVariable(constraint); err != nil {
			return err
		}
	}
	return nil
}

// cutWord returns the name with which text starts, with any dollars, and what follows it.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return r == '$' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return text[:len(text)-len(rest)], strings.TrimSpace(rest)
}

func (p *Pattern) addSurrounding(code string, isExcluded bool) error {
	outer, err := parse(p.language, "surrounding pattern", code)
	if err != nil {
		return err
	}
	p.surroundings = append(p.surroundings, surrounding{outer, isExcluded})
	return nil
}

func (p *Pattern) addGlob(glob string) error {
	if bare := strings.TrimPrefix(glob, "!"); bare == "" || !doublestar.ValidatePattern(bare) {
		return compiler.Usagef("`%s` is not a glob, such as src/**/*%s", glob, p.language.Extension())
	}
	p.globs = append(p.globs, glob)
	return nil
}

func (p *Pattern) setModule(name string) error {
	if name == "" || p.Module != "" {
		return compiler.Usagef("a pattern can be from one module, which is written `from MODULE`")
	}
	p.Module = name
	return nil
}

// constrainVariable reads `X: Type`, `X == Type`, `X ~ regexp` or `X !~ regexp`.
func (p *Pattern) constrainVariable(constraint string) error {
	word, rest := cutWord(constraint)
	operators := []string{":", "==", "~", "!~"}
	index := slices.IndexFunc(operators, func(operator string) bool { return strings.HasPrefix(rest, operator) })
	if index < 0 || strings.HasPrefix(rest, "::") {
		return compiler.Usagef("the constraint `%s` is not of the form `X: Type`, `X == Type`, `X ~ regexp` or `X !~ regexp`", constraint)
	}
	operator := operators[index]
	text := strings.TrimSpace(rest[len(operator):])
	isOnText := strings.HasSuffix(operator, "~")
	owners, name := p.ownersOf(strings.TrimLeft(word, "$"))
	if owners == nil || strings.HasPrefix(name, "$$") && !isOnText {
		return compiler.Usagef("the constraint `%s` names no variable $X of the pattern", constraint)
	}
	for _, owner := range owners {
		var err error
		if isOnText {
			err = owner.constrainText(name, text, operator == "!~")
		} else {
			err = owner.constrainType(name, text, operator == "==")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ownersOf returns the pattern if it has a variable, or else the surroundings that do, and the variable's name with its dollars.
func (p *Pattern) ownersOf(word string) (owners []*Pattern, name string) {
	for _, name := range []string{"$" + word, "$$$" + word} {
		if isAnonymous(name) {
			break
		}
		if p.forms[0].uses[name] != nil {
			return []*Pattern{p}, name
		}
		for _, outer := range p.surroundings {
			if outer.forms[0].uses[name] != nil {
				owners = append(owners, outer.Pattern)
			}
		}
		if owners != nil {
			return owners, name
		}
	}
	return nil, ""
}

func (p *Pattern) constrainText(name, text string, isExcluded bool) error {
	expression, err := regexp.Compile(text)
	if err != nil {
		return compiler.Usagef("the constraint on %s: %v", name, err)
	}
	p.texts = append(p.texts, textConstraint{name, expression, isExcluded})
	return nil
}

// meetsTextConstraints reports whether the code of the variables is spelled as the constraints say.
func (m *matcher) meetsTextConstraints() bool {
	return !slices.ContainsFunc(m.pattern.texts, func(c textConstraint) bool {
		uses := m.form.uses[c.variable]
		return uses != nil && c.expression.MatchString(m.places[uses[0].ID].text()) == c.isExcluded
	})
}

// text returns the code of a run, or the name of a receiver that is not written.
func (r run) text() string {
	if r.isEmpty() {
		return r.receiverText()
	}
	return r.span().Text()
}

// AdmitsPath reports whether a file may have matches, by its path with slashes. It has to fit one of the globs
// if there are any, and none that starts with `!`. A glob that fits a folder fits all that is in it.
func (p *Pattern) AdmitsPath(path string) bool {
	isWanted := !slices.ContainsFunc(p.globs, func(glob string) bool { return glob[0] != '!' })
	for _, glob := range p.globs {
		bare, isExcluded := strings.CutPrefix(glob, "!")
		bare = strings.TrimSuffix(strings.TrimPrefix(bare, "./"), "/")
		if doublestar.MatchUnvalidated(bare, path) || doublestar.MatchUnvalidated(bare+"/**", path) {
			if isExcluded {
				return false
			}
			isWanted = true
		}
	}
	return isWanted
}

// filter keeps those of a tree's matches, which are in order, that lie where the surrounding says.
func (s surrounding) filter(matches []*Match, analysesOf func(syntax.Node) []*model.File) ([]*Match, error) {
	if len(matches) == 0 {
		return nil, nil
	}
	outers, err := s.Find(matches[0].First().Tree, analysesOf)
	var open, kept []*Match
	for _, m := range matches {
		for ; len(outers) > 0 && outers[0].span.Start <= m.span.Start; outers = outers[1:] {
			open = append(open, outers[0])
		}
		open = slices.DeleteFunc(open, func(outer *Match) bool { return outer.span.End <= m.span.Start })
		isSurelyInside := slices.ContainsFunc(open, func(outer *Match) bool { return outer.surrounds(m) && outer.isSure() })
		mayBeInside := isSurelyInside || slices.ContainsFunc(open, func(outer *Match) bool { return outer.surrounds(m) })
		if mayBeInside != isSurelyInside {
			m.HasUnsureSurrounding = true
		}
		if mayBeInside != isSurelyInside || isSurelyInside != s.isExcluded {
			kept = append(kept, m)
		}
	}
	return kept, err
}

func (m *Match) isSure() bool { return !m.IsDisputed && !m.Untyped.Exists() && !m.IsUnresolved() }

// surrounds reports whether a match lies within m, and the variables that both have stand for equal code.
func (m *Match) surrounds(inner *Match) bool {
	if !m.span.Contains(inner.span) || m.span == inner.span {
		return false
	}
	for name, uses := range inner.form.uses {
		if own := m.form.uses[name]; own != nil && !isAnonymous(name) && !sameCode(m.places[own[0].ID], inner.places[uses[0].ID]) {
			return false
		}
	}
	return true
}

// Variables returns the code of each named variable, by its name without dollars. One that stands for no code has no file.
func (m *Match) Variables() map[string]source.Span {
	variables := map[string]source.Span{}
	for name, uses := range m.form.uses {
		if isAnonymous(name) {
			continue
		}
		var at source.Span
		if code := m.places[uses[0].ID]; !code.isEmpty() {
			at = code.span()
		}
		variables[strings.TrimLeft(name, "$")] = at
	}
	return variables
}

// Package pattern matches code against patterns that are themselves code, and writes replacements for
// the matches. In a pattern, $X stands for one node, $$$XS for any number, and $_ for one that is not named.
package pattern

import (
	"fmt"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// MaxSize is the size in bytes of the longest pattern, replacement or constraint.
const MaxSize = 16 << 10

// A Pattern is a parsed pattern with its constraints.
type Pattern struct {
	language model.Language
	// forms are the ways to read the text: `*T` is an expression, and also a type.
	forms []*form
	// constraints has the type that a variable's code must have.
	constraints  map[string]*form
	texts        []textConstraint
	surroundings []surrounding
	globs        []string
	// Module is the one whose declarations the names mean, or "" for any.
	Module string
}

// A form is code with variables, read as one sort of fragment.
type form struct {
	fragment model.Fragment
	root     syntax.Node
	// uses has the places of each variable, in the order in which matching visits them.
	uses map[string][]syntax.Node
	// paths has the nodes that are names to be resolved, such as `a::b` and its `a`.
	paths map[syntax.NodeID]*path
	// isExact says of a constraint's type that no other meets it: no reference to it, and no type that derives from it.
	isExact bool
}

// Parse reads a pattern and its constraints.
func Parse(language model.Language, text string, where []string) (*Pattern, error) {
	p, err := parse(language, "pattern", text)
	if err != nil {
		return nil, err
	}
	if err := p.constrainAll(where); err != nil {
		return nil, err
	}
	items := slices.Collect(p.forms[0].root.Children())
	isUnconstrained := len(p.constraints) == 0 && len(p.texts) == 0
	isOnlyVariables := !slices.ContainsFunc(items, func(item syntax.Node) bool { return variable(item) == "" })
	if isUnconstrained && isOnlyVariables || len(items) == 1 && isSequence(items[0]) {
		return nil, compiler.Usagef("the pattern `%s` matches everything; add code to it, or a type with --where", text)
	}
	return p, nil
}

// parse reads a pattern that has no constraints yet. Its role names it in messages.
func parse(language model.Language, role, text string) (*Pattern, error) {
	forms, err := parseForms(language, role, text)
	if err != nil {
		return nil, err
	}
	p := &Pattern{language: language, constraints: map[string]*form{}}
	for _, f := range forms {
		if !slices.ContainsFunc(p.forms, func(other *form) bool { return sameTree(f.root, other.root) }) {
			p.forms = append(p.forms, f)
		}
	}
	if p.forms[0].root.Len() == 0 {
		return nil, compiler.Usagef("the %s is empty", role)
	}
	return p, nil
}

// String returns the start of the pattern, for a message.
func (p *Pattern) String() string { return brief(p.forms[0].root.At(0)) }

// parseForms returns each reading of text, or the fault of the one that gets furthest.
func parseForms(language model.Language, role, text string) ([]*form, error) {
	if len(text) > MaxSize {
		return nil, compiler.Usagef("the %s is over the size limit of %d KiB", role, MaxSize>>10)
	}
	var forms []*form
	var fault error
	furthest := -1
	fragments := []model.Fragment{model.ExpressionFragment, model.TypeFragment, model.StatementsFragment, model.DeclarationsFragment}
	for _, fragment := range fragments {
		tree := language.ParseFragment(source.NewFile(role, text), fragment)
		f := &form{fragment: fragment, root: tree.Root()}
		problems := tree.Diagnostics
		if len(problems) == 0 {
			problems = f.index()
		}
		if len(problems) == 0 {
			forms = append(forms, f)
		} else if first := problems.Sorted()[0]; int(first.Span.Start) > furthest {
			furthest = int(first.Span.Start)
			fault = describeFault(role, first)
		}
	}
	if forms == nil {
		return nil, fault
	}
	return forms, nil
}

func describeFault(role string, d diag.Diagnostic) error {
	at := d.Span.Position()
	place := fmt.Sprintf("column %d", at.Column)
	if at.Line > 1 {
		place = fmt.Sprintf("line %d, %s", at.Line, place)
	}
	return compiler.Usagef("the %s does not parse at %s: %s\n  %s", role, place, d.Message, d.Span.File.Line(at.Line))
}

// index finds the form's variables and names.
func (f *form) index() (problems diag.List) {
	f.uses = map[string][]syntax.Node{}
	f.paths = map[syntax.NodeID]*path{}
	declared := declaredNames(f.root)
	f.root.Walk(func(node syntax.Node) bool {
		name := variable(node)
		switch {
		case name == "":
			if names := spelling(node); names != nil && !isLabel(node) && !declared[names[0]] && !strings.Contains(node.Text(), "$") {
				f.paths[node.ID] = &path{names: names}
			}
			return true
		case isSequence(node) && !isList(node.Parent()):
			const format = "`%s` can stand only among arguments, parameters, items or statements"
			problems = append(problems, diag.New("", node.Span(), format, name))
		case strings.Trim(name, "$") == "" && !isSequence(node):
			problems = append(problems, diag.New("", node.Span(), "a variable is written $X, $$$XS or $_"))
		}
		f.uses[name] = append(f.uses[name], node)
		return false
	})
	return problems
}

func declaredNames(root syntax.Node) map[string]bool {
	names := map[string]bool{}
	root.Walk(func(node syntax.Node) bool {
		if kind := node.Kind(); kind.IsDeclaration() || kind == syntax.KindParam || kind == syntax.KindTypeParam {
			names[node.Name().Text()] = true
		}
		return true
	})
	return names
}

// isRun reports whether the form is several statements or declarations.
func (f *form) isRun() bool { return f.root.Len() != 1 || isSequence(f.root.At(0)) }

// isStatement reports whether a use of a variable stands for whole statements.
func (f *form) isStatement(use syntax.Node) bool {
	return holdsStatements(use.Parent()) && (f.isRun() || use.Parent() != f.root)
}

func (f *form) isValue() bool {
	return f.fragment == model.ExpressionFragment || f.fragment == model.TypeFragment
}

// variable returns the name, with its dollars, of a node that is nothing but a variable.
func variable(node syntax.Node) string {
	if !node.Exists() || node.First() != node.Last() || node.Token().Kind != syntax.Identifier || isList(node) {
		return ""
	}
	if text := node.Text(); text[0] == '$' {
		return text
	}
	return ""
}

func isSequence(node syntax.Node) bool { return strings.HasPrefix(variable(node), "$$$") }

func isAnonymous(name string) bool { return name == "$_" || name == "$$$_" || name == "$$$" }

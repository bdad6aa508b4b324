package check

import (
	"iter"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/naming"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// suggest has a diagnostic name the candidate that was probably meant, once it is reported.
// The candidates are gone through after the check has ended.
func (c *checker) suggest(d diag.Diagnostic, name string, candidates func() iter.Seq[*model.Symbol]) diag.Diagnostic {
	c.record().SuggestAt(d.Span, func() analysis.Suggestion {
		symbols := candidates()
		return func(d diag.Diagnostic) diag.Diagnostic { return naming.Suggest(d, name, namesOf(symbols)) }
	})
	return d
}

// suggestMember is suggest for the members of a type or a namespace.
func (c *checker) suggestMember(d diag.Diagnostic, name string, owner *model.Symbol) diag.Diagnostic {
	return c.suggest(d, name, func() iter.Seq[*model.Symbol] { return membersOf(owner) })
}

func namesOf(symbols iter.Seq[*model.Symbol]) iter.Seq[string] {
	return func(yield func(string) bool) {
		for symbol := range symbols {
			if !yield(symbol.Name) {
				return
			}
		}
	}
}

func (c *checker) unknownName(name syntax.Node) {
	if c.mayBeUnread(name) {
		return
	}
	d := diag.New(UnknownName, name.Span(), "cannot find `%s` in this scope", name.Text())
	for _, imported := range c.file.unit.analysis.Imports {
		if hidden := unitOf(imported).lookup(name.Word()); hidden != nil && hidden.File != nil {
			d = d.See(hidden.Span(), "it is declared here")
			if hidden.Visibility != model.Public {
				c.report(d.Because("it is internal to module `%s`", hidden.File.Module.Name).Fix("declare it `public`"))
			} else {
				c.report(d.Because("no import brings it, and imports are not transitive").
					Fix("import `%s` in this module's manifest", hidden.File.Module.Name))
			}
			return
		}
	}
	c.report(c.suggest(d, name.Text(), c.visibleSymbols))
}

// missingChild reports a name that a namespace or a type lacks, unless it is one that the language declares.
func (c *checker) missingChild(owner *model.Symbol, name syntax.Node) *model.Symbol {
	switch {
	case owner == nil:
	case owner.Kind != model.Namespace:
		c.unknownMember(c.typeOfSymbol(owner), name)
	default:
		if symbol := builtinChild(owner, name.Text()); symbol != nil {
			return symbol
		}
		if !c.mayBeUnread(name) {
			d := diag.New(UnknownMember, name.Span(), "namespace `%s` has no `%s`", owner.Name, name.Text())
			c.report(c.suggestMember(d, name.Text(), owner))
		}
	}
	return nil
}

func (c *checker) unknownMember(of *model.Type, name syntax.Node) {
	inner := of.Underlying()
	for isIndirect(inner) || inner.Kind() == model.DynamicType {
		inner = inner.Elem().Underlying()
	}
	if inner == nil || c.mayBeUnreadMember(inner.Symbol(), name) {
		return
	}
	d := diag.New(UnknownMember, name.Span(), "`%s` has no member `%s`", FormatType(of), name.Text())
	if inner.Kind() == model.ParamType {
		d = d.Because("a type parameter has only the members of its bounds")
	}
	c.report(c.suggestMember(d, name.Text(), inner.Symbol()))
}

// membersOf yields a symbol's own and inherited members.
func membersOf(owner *model.Symbol) iter.Seq[*model.Symbol] {
	return func(yield func(*model.Symbol) bool) {
		for pending := []*model.Symbol{owner}; len(pending) > 0; pending = pending[1:] {
			e := entityOf(pending[0])
			if e == nil {
				continue
			}
			for member := range e.members.all() {
				if !yield(member) {
					return
				}
			}
			for _, base := range e.Bases {
				pending = append(pending, declarationOf(base))
			}
		}
	}
}

// visibleSymbols returns what is in scope here. The result holds after the checker has moved on.
func (c *checker) visibleSymbols() iter.Seq[*model.Symbol] {
	groups := []iter.Seq[*model.Symbol]{c.file.unit.names.all(), slices.Values(slices.Collect(c.locals.all))}
	for _, names := range c.file.unit.imported {
		groups = append(groups, names.all())
	}
	for s := c.scope; s != nil; s = s.parent {
		groups = append(groups, s.names.all(), membersOf(s.owner))
	}
	return func(yield func(*model.Symbol) bool) {
		for _, group := range groups {
			for symbol := range group {
				if !yield(symbol) {
					return
				}
			}
		}
	}
}

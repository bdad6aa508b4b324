package check

import (
	"slices"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
)

// An aliasInfo tracks the search for aliases that stand for themselves.
type aliasInfo struct {
	visiting, visited bool
	// meaning is what the alias stands for through any other aliases. It is nil until the search has left it.
	meaning  *model.Type
	universe *universe
}

func aliasInfoOf(alias *model.Symbol) *aliasInfo { return repr.OutlineOf(alias).State.(*aliasInfo) }

// FrontEndState implements [sealed.State].
func (*aliasInfo) FrontEndState() {}

// Expand implements [sealed.Expander].
func (a *aliasInfo) Expand(use *model.Type) *model.Type {
	return a.universe.within(use, a.meaning).Underlying()
}

func (c *checker) resolveAlias(symbol *model.Symbol) {
	if symbol.Kind == model.TypeAlias {
		defer c.enter(symbol)()
		symbol.Type = c.typeOf(symbol.Node().Type())
	}
}

// rejectAliasCycle reports an alias that reaches itself with no list, tuple, record or function between:
//
//	type Loop = Loop | Int   // refused
//	type Maybe = Maybe?      // refused
//	type Json = [Json] | Int // fine
func (c *checker) rejectAliasCycle(symbol *model.Symbol) {
	if symbol.Kind != model.TypeAlias || symbol.File != c.file {
		return
	}
	info := aliasInfoOf(symbol)
	if info.visiting && symbol.Type != nil {
		c.report(errorAt(CircularType, symbol.Node().Name(), "the type `%s` stands for itself", symbol.Name).
			Because("its definition leads straight back to it").Fix("put the inner use in a list, a tuple or a struct"))
		symbol.Type = nil
	}
	if info.visited {
		return
	}
	info.visiting = true
	info.visited = true
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if isChoice(t) || t.Kind() == model.ResultType || declaredAs(t) == model.TypeAlias {
			if t.Kind() == model.NamedType {
				c.rejectAliasCycle(t.Symbol())
			}
			visit(repr.Of(t).Elem)
			for _, arg := range repr.Of(t).Args {
				if t.Kind() != model.NamedType || exposesParam(t.Symbol().Type) {
					visit(arg)
				}
			}
		}
	}
	visit(symbol.Type)
	info.visiting = false
	info.meaning = c.underlying(symbol.Type)
}

// exposesParam reports whether a generic alias may stand for one of its own arguments.
func exposesParam(t *model.Type) bool {
	if isChoice(t) || t.Kind() == model.ResultType || declaredAs(t) == model.TypeAlias {
		return exposesParam(repr.Of(t).Elem) || slices.ContainsFunc(repr.Of(t).Args, exposesParam)
	}
	return t.Kind() == model.ParamType
}

package check

import (
	"slices"

	"ex/compiler/model"
)

// An instance finds the methods of a type parameter's bound by their names, with or without an impl. So does one
// whose argument comes to the bound through other type parameters, which need not have it.

// An argument is a declared type or a type parameter that a file gives for a type parameter.
type argument struct {
	param *model.Symbol
	given *model.Type
}

// noteArguments keeps bindings until all bodies are checked, and it is known where each parameter is passed on.
func (c *checker) noteArguments(b bindings) {
	for i, param := range b.params {
		c.noteArgument(param, b.args[i])
	}
}

func (c *checker) noteArgument(param *model.Symbol, given *model.Type) {
	given = given.Underlying()
	if is(given, model.PointerType) || is(given, model.ReferenceType) {
		given = given.Elem().Underlying()
	}
	switch f, owner := c.file, declarationOf(given); {
	case owner == nil || owner == param || f.skimmed:
	case owner.Kind == model.TypeParam:
		f.forwarded = append(f.forwarded, forwarding{owner, param})
		// An impl's parameter takes the arguments of the type that it is for.
		if owner.Parent != nil && owner.Parent.Kind == model.Impl && !c.inBody && param.File != nil && param.File.Module == f.Module {
			f.forwarded = append(f.forwarded, forwarding{param, owner})
		}
	case isData(owner) && (len(f.arguments) == 0 || f.arguments[len(f.arguments)-1] != argument{param, given}):
		f.arguments = append(f.arguments, argument{param, given})
	}
}

// isGeneric reports whether code can pass a type parameter on. What other code's arguments meet depends on it.
func isGeneric(code pendingCheck) bool {
	return code.scope.generic || code.symbol != nil && len(code.symbol.TypeParams()) > 0
}

// A forwarding says that each argument of one type parameter becomes an argument of another.
type forwarding struct{ from, to *model.Symbol }

// tieArguments records, for the files of the units, the methods that their arguments meet bounds with.
func (a *analysis) tieArguments(units []*unit) {
	inherited := a.inheritedBounds()
	var c *checker
	for _, u := range units {
		for _, f := range u.files {
			for _, each := range f.arguments {
				own, more := each.param.Bases(), inherited[each.param]
				if len(own) == 0 && len(more) == 0 {
					continue
				}
				if c == nil {
					c = a.newChecker()
				}
				c.place = place{file: f}
				c.tieToBounds(each.given, slices.Concat(own, more))
			}
			f.arguments = nil
		}
	}
}

// inheritedBounds returns, for each type parameter, the bounds that it lacks and is passed on to.
func (a *analysis) inheritedBounds() map[*model.Symbol][]*model.Type {
	type fact struct {
		param *model.Symbol
		bound *model.Type
	}
	var pending []fact
	sources := map[*model.Symbol][]*model.Symbol{}
	for _, u := range a.Units {
		for _, f := range u.State.(*unit).files {
			for _, each := range f.forwarded {
				if sources[each.to] == nil {
					for _, bound := range each.to.Bases() {
						pending = append(pending, fact{each.to, bound})
					}
				}
				sources[each.to] = append(sources[each.to], each.from)
			}
		}
	}
	inherited := map[*model.Symbol][]*model.Type{}
	for ; len(pending) > 0; pending = pending[1:] {
		bound := pending[0].bound
		isSame := func(other *model.Type) bool { return declarationOf(other) == declarationOf(bound) }
		for _, from := range sources[pending[0].param] {
			if !slices.ContainsFunc(from.Bases(), isSame) && !slices.ContainsFunc(inherited[from], isSame) {
				inherited[from], pending = append(inherited[from], bound), append(pending, fact{from, bound})
			}
		}
	}
	return inherited
}

// tieToBounds records the methods of a type that stand for those of its bounds with no impl to say so.
func (c *checker) tieToBounds(t *model.Type, bounds []*model.Type) {
	for i := 0; i < len(bounds); i++ {
		required := declarationOf(bounds[i])
		if !isKind(bounds[i], model.Interface) || layoutOf(required) == nil || c.implOf(declarationOf(t), required) != nil {
			continue
		}
		for _, method := range layoutOf(required).methods {
			if found, _ := c.member(t, method.Word); found != nil && found.Kind == model.Method && (found.Is(model.Extension) || isData(found.Parent)) {
				c.file.record.Conform(model.Conformance{Symbol: found, Base: method})
			}
		}
		for _, base := range required.Bases() {
			if !slices.Contains(bounds, base) {
				bounds = append(bounds, base)
			}
		}
	}
}

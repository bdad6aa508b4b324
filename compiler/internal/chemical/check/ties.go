package check

import (
	"iter"
	"slices"

	"ex/compiler/internal/analysis"
	"ex/compiler/model"
)

// An instance finds the methods of a type parameter's bound by their names, with or without an impl. So does one
// whose argument comes to the bound through other type parameters, which need not have it.

// An argument is a declared type or a type parameter that a file gives for a type parameter.
type argument struct {
	param *model.Symbol
	given *model.Type
}

// noteArguments keeps bindings for whoever asks about conformances, which takes the bodies that pass each parameter on.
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
	switch owner := declarationOf(given); {
	case owner == nil || owner == param:
	case owner.Kind == model.TypeParam:
		notes := c.notes()
		notes.forwarded = append(notes.forwarded, forwarding{owner, param})
		// An impl's parameter takes the arguments of the type that it is for.
		isOfImpl := owner.Parent != nil && owner.Parent.Kind == model.Impl
		if isOfImpl && !c.inBody && param.File != nil && param.File.Module == c.file.Module {
			notes.forwarded = append(notes.forwarded, forwarding{param, owner})
		}
	case isData(owner):
		notes := c.notes()
		if count := len(notes.arguments); count == 0 || notes.arguments[count-1] != (argument{param, given}) {
			notes.arguments = append(notes.arguments, argument{param, given})
		}
	}
}

// A forwarding says that each argument of one type parameter becomes an argument of another.
type forwarding struct{ from, to *model.Symbol }

// findForwardings checks the generic code of a unit. No other code can pass one of its type parameters on.
func (u *unit) findForwardings() map[*model.Symbol][]*model.Symbol {
	forwardings := map[*model.Symbol][]*model.Symbol{}
	add := func(notes *genericNotes) {
		for _, each := range notes.forwarded {
			forwardings[each.from] = append(forwardings[each.from], each.to)
		}
	}
	for _, f := range u.files {
		if notes := notesIn(f.analysis.OutlineNotes()); notes != nil {
			add(notes)
		}
		for notes := range f.genericNotes() {
			add(notes)
		}
	}
	return forwardings
}

// genericNotes checks the file's generic code, and yields its notes.
func (f *file) genericNotes() iter.Seq[*genericNotes] {
	return func(yield func(*genericNotes) bool) {
		for _, t := range f.tasks {
			isGeneric := t.scope.generic || t.symbol != nil && len(t.symbol.TypeParams()) > 0
			if !isGeneric || t.node == 0 {
				continue
			}
			for _, notes := range f.analysis.Notes(f.Tree.Node(t.node)) {
				if !yield(notesIn(notes)) {
					return
				}
			}
		}
	}
}

// Conformances implements [analysis.Checker]: it returns the methods that the noted arguments meet bounds with.
func (c *checker) Conformances(in *analysis.File, notes analysis.Notes) []model.Conformance {
	var found []model.Conformance
	c.environment = environment{file: fileOf(in)}
	for _, each := range notesIn(notes).arguments {
		found = append(found, c.tieToBounds(each.given, c.effectiveBounds(each.param))...)
	}
	return found
}

// effectiveBounds returns the bounds of a type parameter, and of each that it is passed on to.
//
//	func <T : Shape> inner(x : T) { x.area() }
//	func <U> outer(x : U) { inner(x) }  // an argument for U has to have `area`
func (c *checker) effectiveBounds(param *model.Symbol) []*model.Type {
	if bounds, known := c.bounds.Load(param); known {
		return bounds.([]*model.Type)
	}
	var bounds []*model.Type
	seen := map[*model.Symbol]bool{param: true}
	for pending := []*model.Symbol{param}; len(pending) > 0; pending = pending[1:] {
		for _, bound := range pending[0].Bases() {
			if !slices.ContainsFunc(bounds, func(other *model.Type) bool { return declarationOf(other) == declarationOf(bound) }) {
				bounds = append(bounds, bound)
			}
		}
		for _, next := range entityOf(pending[0]).scope.file.unit.forwardings()[pending[0]] {
			if !seen[next] {
				seen[next] = true
				pending = append(pending, next)
			}
		}
	}
	bounds = slices.Clip(bounds)
	c.bounds.Store(param, bounds)
	return bounds
}

// tieToBounds returns the methods of a type that stand for those of its bounds with no impl to say so.
func (c *checker) tieToBounds(t *model.Type, bounds []*model.Type) (ties []model.Conformance) {
	for i := 0; i < len(bounds); i++ {
		required := declarationOf(bounds[i])
		if !isKind(bounds[i], model.Interface) || layoutOf(required) == nil || c.implOf(declarationOf(t), required) != nil {
			continue
		}
		for _, method := range layoutOf(required).methods {
			found, _ := c.member(t, method.Word)
			if found != nil && found.Kind == model.Method && (found.Is(model.Extension) || isData(found.Parent)) {
				ties = append(ties, model.Conformance{Symbol: found, Base: method})
			}
		}
		for _, base := range required.Bases() {
			if !slices.Contains(bounds, base) {
				bounds = append(bounds, base)
			}
		}
	}
	return ties
}

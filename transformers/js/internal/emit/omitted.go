package emit

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// A call that leaves out an argument before a later one passes undefined for it, or `$omitted` where undefined
// would mean `none`. But a caller may know only one of the functions that it can reach:
//
//	class A { fun show(a: Int = 1, b: Int = 2) {} }
//	class B extends A { override fun show(a: Int? = 7, b: Int = 2) {} }
//
// B's method needs `$omitted` for a, so calls of every method named show pass it there. It can then reach a function
// that does not need it. So each method, and each function that is used as a value, accepts it in that position.

// A parameterSlot is a position among the parameters of all methods with one name.
type parameterSlot struct {
	method string
	index  int
}

// markers say where `$omitted` can go to a function that the caller does not know.
type markers struct {
	// slots are where callers pass it, and positions where callees accept it.
	slots     map[parameterSlot]bool
	positions map[int]bool
}

func (p *Program) findMarkers(files []*model.File) {
	p.markers = markers{map[parameterSlot]bool{}, map[int]bool{}}
	for _, file := range files {
		for node := range file.Tree.Nodes(syntax.KindParam) {
			if node.Value().Exists() {
				p.noteMarker(file.SymbolOf(node))
			}
		}
	}
}

func (p *Program) noteMarker(param *model.Symbol) {
	function := param.Parent
	if !noneIsNoDefault(param) || !p.mayBeUnknown(function) || positionOf(param) == len(forms.Params(function))-1 {
		return
	}
	p.markers.positions[positionOf(param)] = true
	// The support library's functions take only undefined.
	if function.Kind == model.Method && !p.builtInNames[function.Name] {
		p.markers.slots[parameterSlot{function.Name, positionOf(param)}] = true
	}
}

// mayBeUnknown reports whether a call can reach a function without knowing its declaration.
func (p *Program) mayBeUnknown(function *model.Symbol) bool {
	return function != nil && (function.Kind == model.Method || function.Kind == model.Function && p.facts.IsCalledIndirectly(function))
}

func positionOf(param *model.Symbol) int { return slices.Index(forms.Params(param.Parent), param) }

// mayGetStrayMarker reports whether a parameter that does not need `$omitted` can be given it all the same.
func (p *Program) mayGetStrayMarker(param *model.Symbol) bool {
	isOptional := hasDefault(param) || param.Node().Has(syntax.FlagPostfix) // `by?: Int`
	return len(p.markers.positions) > 0 && isOptional && p.mayBeUnknown(param.Parent) && p.markers.positions[positionOf(param)]
}

// omitted returns the argument that asks for the default of a parameter or a field.
func (e *emitter) omitted(symbol *model.Symbol) code.Expr {
	if symbol != nil && (noneIsNoDefault(symbol) || e.isInMarkedSlot(symbol)) {
		return e.support("$omitted")
	}
	return code.Undefined()
}

func (p *Program) isInMarkedSlot(param *model.Symbol) bool {
	method := param.Parent
	isOfOwnMethod := method != nil && method.Kind == model.Method && !method.Is(model.External)
	return isOfOwnMethod && p.markers.slots[parameterSlot{method.Name, positionOf(param)}]
}

// withoutMarker returns an argument with undefined for `$omitted`.
func (e *emitter) withoutMarker(argument code.Expr) code.Expr {
	return code.Conditional(code.Binary(argument, "===", e.support("$omitted")), code.Undefined(), argument)
}

// noneIsNoDefault reports whether a parameter or a field can be given `none`, and has another default.
// JavaScript would take the default for undefined.
func noneIsNoDefault(symbol *model.Symbol) bool {
	return hasDefault(symbol) && forms.Of(symbol.Type).May(forms.None|forms.Any|forms.Param) && symbol.Node().Value().Op() != syntax.KwNone
}

package emit

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// A call that leaves out an argument before a later one passes undefined for it, or `$omitted` where undefined
// would mean `none`. A caller may know only one of the functions that it can reach, so all of those have to agree:
//
//	class A { fun show(a: Int? = 1, b: Int = 2) {} }
//	class B extends A { override fun show(a: Int? = none, b: Int = 2) {} } // it is given `$omitted` too

// A parameterSlot is a position among the parameters of all methods with one name. With no name,
// it is one among those of all functions that are used as values.
type parameterSlot struct {
	method string
	index  int
}

// slotOf returns that of a parameter, if a call can leave it out before a later one without knowing its function.
func (p *Program) slotOf(param *model.Symbol) (slot parameterSlot, ok bool) {
	function := param.Parent
	if param.Kind != model.Parameter || function == nil || function.Is(model.External) || forms.IsStandard(function) {
		return slot, false
	}
	if function.Kind == model.Method {
		slot.method = function.Name
	} else if !p.facts.IsCalledIndirectly(function) {
		return slot, false
	}
	params := forms.Params(function)
	slot.index = slices.Index(params, param)
	return slot, slot.index >= 0 && slot.index < len(params)-1
}

func (p *Program) findMarkedSlots(files []*model.File) {
	p.markedSlots = map[parameterSlot]bool{}
	for _, file := range files {
		for node := range file.Tree.Nodes(syntax.KindParam) {
			if !node.Value().Exists() || !noneIsNoDefault(file.SymbolOf(node)) {
				continue
			}
			if slot, ok := p.slotOf(file.SymbolOf(node)); ok {
				p.markedSlots[slot] = true
			}
		}
	}
}

// takesMarker reports whether `$omitted` asks for the default of a parameter or a field.
func (p *Program) takesMarker(symbol *model.Symbol) bool {
	if noneIsNoDefault(symbol) {
		return true
	}
	if len(p.markedSlots) == 0 || !hasDefault(symbol) && !symbol.Node().Has(syntax.FlagPostfix) { // `by?: Int`
		return false
	}
	slot, ok := p.slotOf(symbol)
	return ok && p.markedSlots[slot]
}

// omitted returns the argument that asks for the default of a parameter or a field.
func (e *emitter) omitted(symbol *model.Symbol) code.Expr {
	if symbol != nil && e.takesMarker(symbol) {
		return e.support("$omitted")
	}
	return code.Undefined()
}

// noneIsNoDefault reports whether a parameter or a field can be given `none`, and has another default.
// JavaScript would take the default for undefined.
func noneIsNoDefault(symbol *model.Symbol) bool {
	return hasDefault(symbol) && forms.Of(symbol.Type).May(forms.None|forms.Any|forms.Param) && symbol.Node().Value().Op() != syntax.KwNone
}

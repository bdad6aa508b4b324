package chemical

import "ex/compiler/model"

// IsEntryPoint implements [model.Language]. Besides main, tests and exported symbols, that holds for a
// function that is defined under its name in C:
//
//	@extern func on_signal(number : int) { }
func (*FrontEnd) IsEntryPoint(symbol *model.Symbol) bool {
	hasNameInC := symbol.Kind == model.Function && symbol.Is(model.External) && symbol.Is(model.Linked)
	return symbol.Is(model.EntryPoint) || hasNameInC && !isPrototype(symbol)
}

// IsMain implements [model.Language]. The linker takes main from whichever module has it.
func (f *FrontEnd) IsMain(symbol *model.Symbol) bool {
	return symbol.Kind == model.Function && symbol.Name == "main" && f.IsEntryPoint(symbol)
}

// IsExternal implements [model.Language]. A function with no body needs no annotation for that.
func (*FrontEnd) IsExternal(symbol *model.Symbol) bool {
	return symbol.Is(model.External) || isPrototype(symbol)
}

func isPrototype(symbol *model.Symbol) bool {
	return symbol.Kind == model.Function && symbol.File != nil && !symbol.Node().Body().Exists()
}

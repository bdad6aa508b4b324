package exscript

import "ex/compiler/model"

// IsEntryPoint implements [model.Language]. The host calls main and the tests.
func (*FrontEnd) IsEntryPoint(symbol *model.Symbol) bool { return symbol.Is(model.EntryPoint) }

// IsMain implements [model.Language]. It is the only entry point that is no test.
func (*FrontEnd) IsMain(symbol *model.Symbol) bool {
	return symbol.Is(model.EntryPoint) && symbol.Kind == model.Function
}

// IsExternal implements [model.Language].
func (*FrontEnd) IsExternal(symbol *model.Symbol) bool { return symbol.Is(model.External) }

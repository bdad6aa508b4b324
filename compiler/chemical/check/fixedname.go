package check

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// nameTraits says whether the linker or the compiler depends on the name of a declaration with the given marks.
func nameTraits(symbol *model.Symbol, of marks) model.Traits {
	decl, parent := symbol.Node(), symbol.Parent
	isFunction := decl.Kind() == syntax.KindFuncDecl
	switch {
	case isFunction && parent == nil && symbol.Name == "main" && !decl.Receiver().Exists(),
		isFunction && parent != nil && parent.Is(model.External):
		return model.Linked
	case of&(markExtern|markUnmangled) != 0:
		// A type has no symbol of its own, but its name is part of those of its methods.
		if isFunction || decl.Kind() == syntax.KindVarDecl || hasMethod(decl, "") {
			return model.Linked
		}
	case isWellKnown(symbol):
		return model.WellKnown
	}
	return 0
}

func isWellKnown(symbol *model.Symbol) bool {
	name, parent := symbol.Name, symbol.Parent
	switch {
	case parent == nil:
		return symbol.Kind == model.Interface && name == "Copy" || symbol.Kind == model.Namespace && name == "core"
	case symbol.Kind == model.Namespace:
		return parent.Is(model.WellKnown) && (name == "ops" || name == "iterable" || name == "stream")
	case symbol.Kind == model.Interface:
		return parent.Is(model.WellKnown) && parent.Parent != nil && name != "Default" && name != "Clone" && name != "Delete"
	case parent.Kind == model.Interface:
		return parent.Is(model.WellKnown)
	case name == "stream": // a formatted string writes a value with it
		return parent.Kind.IsType() && symbol.Node().Params().Len() == 2
	}
	// The compiler makes and calls capturing functions through these.
	return parent.Kind == model.Struct && (name == "make" || name == "get_fn_ptr" || name == "get_data_ptr") &&
		hasMethod(parent.Node(), "get_fn_ptr")
}

// hasMethod reports whether a type declares a method with the given name, or any if that is empty.
func hasMethod(decl syntax.Node, name string) bool {
	for member := range decl.Body().Children() {
		if member.Kind() == syntax.KindFuncDecl && (name == "" || member.Name().Text() == name) {
			return true
		}
	}
	return false
}

package chemical

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
)

// Conflicts implements [evaluation.Rules].
func (*FrontEnd) Conflicts(a, b *model.Symbol) bool {
	switch {
	case a.Owner() != b.Owner():
		return false
	case a.Parent == b.Parent && a.Parent != nil && a.Parent.Kind != model.Namespace:
		return true
	case isInImpl(a) || isInImpl(b):
		return false // each impl has its own names, apart from the type's and from those of other impls
	case isConfinedToFile(a) || isConfinedToFile(b):
		return a.File == b.File
	case a.File.Module == b.File.Module:
		return true
	}
	// Several modules can add to one namespace or extend one type. Other clashes with an import are errors of their own.
	isChecked := a.Owner() == nil && a.Visibility != model.Private && b.Visibility != model.Private
	return !isChecked && (sees(a.File.Module, b) || sees(b.File.Module, a))
}

// isConfinedToFile reports whether a symbol takes its name only in its file.
// The compiler declares a generic one for its whole module, even if it is private.
func isConfinedToFile(symbol *model.Symbol) bool {
	return symbol.Visibility == model.Private && (symbol.Parent != nil || len(symbol.TypeParams()) == 0)
}

func isInImpl(symbol *model.Symbol) bool {
	return symbol.Parent != nil && symbol.Parent.Kind == model.Impl
}

// sees reports whether a module gets a symbol through one of its imports, which are not transitive.
func sees(m *module.Module, symbol *model.Symbol) bool {
	return symbol.Visibility == model.Public &&
		slices.ContainsFunc(m.Imports, func(imported module.Import) bool { return imported.Module == symbol.File.Module })
}

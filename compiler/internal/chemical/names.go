package chemical

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
)

// keywordsOfC are those of C11 and GNU C, and NULL.
const keywordsOfC = "auto break case char const continue default do double else enum extern float for goto if inline int long " +
	"register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while asm typeof NULL " +
	"_Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Static_assert _Thread_local"

// IsKeywordOfOutput implements [model.Language].
func (*FrontEnd) IsKeywordOfOutput(word string, of *model.Symbol) bool {
	return keepsNameInC(of) && slices.Contains(strings.Fields(keywordsOfC), word)
}

// keepsNameInC reports whether the compiler copies a symbol's name into C with no prefix.
func keepsNameInC(symbol *model.Symbol) bool {
	switch symbol.Kind {
	case model.Field:
		return symbol.Parent.Kind != model.Component || symbol.Is(model.Local)
	case model.Case:
		return symbol.Parent.Kind == model.Variant || symbol.Is(model.Local)
	}
	return symbol.Is(model.Local) && !symbol.Kind.IsType() && symbol.Kind != model.Alias
}

// Conflicts implements [model.Language].
func (*FrontEnd) Conflicts(a, b *model.Symbol) bool {
	switch {
	case a.Owner() != b.Owner():
		return false
	case a.Parent == b.Parent && a.Parent != nil && a.Parent.Kind != model.Namespace:
		return true
	case isInImpl(a) || isInImpl(b):
		return false // each impl has its own names, apart from the type's and from those of other impls
	case a.Visibility == model.Private || b.Visibility == model.Private:
		return a.File == b.File
	case a.File.Module == b.File.Module:
		return true
	}
	// Several modules can add to one namespace or extend one type.
	return a.Owner() != nil && (sees(a.File.Module, b) || sees(b.File.Module, a))
}

func isInImpl(symbol *model.Symbol) bool {
	return symbol.Parent != nil && symbol.Parent.Kind == model.Impl
}

// sees reports whether a module gets a symbol through one of its imports, which are not transitive.
func sees(m *module.Module, symbol *model.Symbol) bool {
	return symbol.Visibility == model.Public &&
		slices.ContainsFunc(m.Imports, func(imported module.Import) bool { return imported.Module == symbol.File.Module })
}

package chemical

import (
	"slices"
	"strings"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/parser"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// NewParser returns a function that parses files, for one goroutine.
func (f *FrontEnd) NewParser() func(*source.File) *syntax.Tree {
	return parser.New(f.names, f.macros).Parse
}

// ParseFragment implements [model.Language].
func (f *FrontEnd) ParseFragment(file *source.File, fragment model.Fragment) *syntax.Tree {
	return parser.New(f.names, f.macros).ParseFragment(file, fragment)
}

// IsKeyword implements [model.Language].
func (*FrontEnd) IsKeyword(word string) bool { return lexer.WordKind(word).IsKeyword() }

// keywordsOfC are those of C11 and GNU C, and NULL.
const keywordsOfC = "auto break case char const continue default do double else enum extern float for goto if inline int long " +
	"register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while asm typeof NULL " +
	"_Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Static_assert _Thread_local"

// IsKeywordOfOutput implements [model.Language]. The compiler copies some names into C with no prefix.
func (*FrontEnd) IsKeywordOfOutput(word string, of *model.Symbol) bool {
	isCopied := of.Kind == model.Field && of.Parent.Kind != model.Component || of.Kind == model.Case && of.Parent.Kind == model.Variant ||
		of.Is(model.Local) && !of.Kind.IsType() && of.Kind != model.Alias
	return isCopied && slices.Contains(strings.Fields(keywordsOfC), word)
}

// IsIdentifier implements [model.Language].
func (*FrontEnd) IsIdentifier(word string) bool { return lexer.IsIdentifier(word) }

// NeedsParens implements [model.Language].
func (*FrontEnd) NeedsParens(inner, slot syntax.Node) bool { return parser.NeedsParens(inner, slot) }

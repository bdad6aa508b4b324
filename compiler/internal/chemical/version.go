package chemical

import (
	"slices"
	"strings"

	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// NewerSyntax implements [ex/compiler/internal/evaluation.Rules]. It names what version 0.6 has added to 0.5.9.
func (*FrontEnd) NewerSyntax(node syntax.Node) string {
	switch kind := node.Kind(); {
	case node.Has(syntax.FlagAsync), kind == syntax.KindUnary && node.Op() == kw.Await:
		return "`async` and `await`"
	case kind.IsDeclaration() && node.Has(syntax.FlagUnsafe):
		return "`unsafe` on a declaration"
	case kind == syntax.KindUnsafe && !isUnsafeStatement(node):
		return "`unsafe` as a value"
	case kind == syntax.KindFuncDecl && node.Effects().Exists():
		return "effects"
	case kind == syntax.KindAsm:
		return "`asm`"
	case hasNewerLifetime(node):
		return "lifetimes"
	case kind == syntax.KindSliceType:
		return "slices"
	case kind == syntax.KindDynType && node.Bounds().Len() > 1:
		return "`dyn` with several bounds"
	case kind == syntax.KindImplDecl && (node.Has(syntax.FlagNegated) || node.Where().Exists()):
		return "a negative or conditional `impl`"
	case kind == syntax.KindTuple, kind == syntax.KindStructDecl && hasTupleBody(node):
		return "tuples"
	case kind == syntax.KindMatch && node.Pattern().Kind() == syntax.KindArrayLit:
		return "array patterns"
	case kind == syntax.KindTemplate && hasFormatSpecifier(node):
		return "format specifiers"
	case kind == syntax.KindAnnotation, kind == syntax.KindMacro:
		return newerName(node)
	}
	return ""
}

// newerName returns the name of an annotation or a macro that 0.5.9 lacks, and otherwise "".
func newerName(node syntax.Node) string {
	tokens := node.Tree.Tokens[node.First() : node.Last()+1]
	index := 0
	if node.Kind() == syntax.KindMacro {
		index = max(0, slices.IndexFunc(tokens, func(token syntax.Token) bool { return token.Kind == syntax.MacroName }))
	}
	switch name := node.Tree.Text(tokens[index]); name {
	case "@override", "@volatile", "@repr", "#styled", "#json", "#globalcss", "#globaljs":
		return "`" + name + "`"
	}
	return ""
}

// hasNewerLifetime reports whether a node is a lifetime in angle brackets, or a reference with one.
// Version 0.5.9 has lifetimes only after the name of a type, and before a result:
//
//	struct View 'a { func rest(&self) : 'self View }
func hasNewerLifetime(node syntax.Node) bool {
	tokens := node.Tree.Tokens
	switch node.Kind() {
	case syntax.KindLifetime:
		return !slices.Contains([]syntax.TokenKind{syntax.Identifier, syntax.Greater, syntax.Lifetime}, tokens[node.First()-1].Kind)
	case syntax.KindReferenceType, syntax.KindParam:
		return node.Token().Kind == syntax.Ampersand && tokens[node.First()+1].Kind == syntax.Lifetime
	}
	return false
}

func isUnsafeStatement(node syntax.Node) bool {
	return node.Body().Kind() == syntax.KindBlock && node.Parent().Kind() != syntax.KindMatch
}

func hasTupleBody(declaration syntax.Node) bool {
	return declaration.Body().Exists() && declaration.Body().Token().Kind == syntax.LParen
}

// hasFormatSpecifier reports whether a template goes on with a colon after a value, as `${n:08x}` does.
func hasFormatSpecifier(template syntax.Node) bool {
	for value := range template.Children() {
		if next := value.Tree.Tokens[value.Last()+1]; strings.HasPrefix(value.Tree.Text(next), ":") {
			return true
		}
	}
	return false
}

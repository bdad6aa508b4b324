package macros

import (
	"ex/compiler/diag"
	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// universal is `#universal Name(props) { JavaScript and JSX }`.
type universal struct{ component }

func (universal) Name() string { return "universal" }

func (universal) Lex(lexer macro.Lexer) {
	script := scriptScanner{scanner: newScanner(lexer), component: true}
	script.props = script.header()
	script.body()
}

func (u universal) Parse(parser macro.Parser, position macro.Position) {
	atTopLevel(parser, u, position)
	if parseComponentName(parser) && expectHeader(parser, syntax.LParen) && expectWord(parser, "a name for the props") {
		parser.Advance()
		if !macrokit.Accept(parser, syntax.Colon) || parseDeclaredProps(parser) {
			expectHeader(parser, syntax.RParen)
		}
	}
	skipHeader(parser)
	parseBody(parser)
}

func parseComponentName(parser macro.Parser) bool {
	found := expectWord(parser, "the component's name")
	if found {
		parser.Builder().Push(word(parser))
	}
	return found
}

// parseDeclaredProps reads `title, icon?`, or the name of a struct, which starts with a capital.
func parseDeclaredProps(parser macro.Parser) bool {
	for first := true; first || macrokit.Accept(parser, syntax.Comma); first = false {
		if !expectWord(parser, "the name of a prop") {
			return false
		}
		switch next := parser.At(parser.Index() + 1).Kind; {
		case first && next == syntax.RParen && parser.Token().Kind == syntax.Identifier && isUpper(parser.Text(parser.Token())[0]):
			pushName(parser, opPropsType)
		case next == syntax.Question:
			pushName(parser, opOptionalProp)
			parser.Advance()
		default:
			pushName(parser, opRequiredProp)
		}
	}
	return true
}

// styled is `#styled Name("tag") { CSS }`. The tag can also be `.tag`, with or without the parentheses,
// or a component to wrap.
type styled struct{ component }

func (styled) Name() string { return "styled" }

func (styled) Lex(lexer macro.Lexer) {
	s := newScanner(lexer)
	s.header()
	scanCSS(s)
}

func (s styled) Parse(parser macro.Parser, position macro.Position) {
	atTopLevel(parser, s, position)
	if parseComponentName(parser) {
		parenthesized := macrokit.Accept(parser, syntax.LParen)
		switch kind := parser.Token().Kind; {
		case kind == syntax.Dot, parenthesized && kind == syntax.String:
		case parenthesized && kind.IsWord():
			pushName(parser, opTag)
		default:
			parser.Report(macrokit.Malformed, "expected an element such as `(\"div\")` or `.div`, or a component to wrap")
		}
	}
	skipHeader(parser)
	parseBody(parser)
}

// A component is declared by a macro whose first child is its name. Its members are its props.
type component struct {
	editing
	output
}

func (component) Declare(scope macro.Scope, use syntax.Node) {
	name := nodeAt(use, 0)
	if name.Kind() != syntax.KindIdent {
		return
	}
	declared := scope.Declare(model.Component, name, nil)
	if props := nodeAt(use, 1); isForeign(props, opPropsType) {
		scope.SetType(declared, func(checker macro.Checker) *model.Type { return checker.Type(props.At(0)) })
		return
	}
	seen := map[syntax.Name]bool{}
	use.Walk(func(node syntax.Node) bool {
		if prop := node.At(0); isProp(node) && !seen[prop.Word()] {
			seen[prop.Word()] = true
			scope.Declare(model.Field, prop, declared)
		}
		return node == use || isForeign(node, opTag)
	})
}

func (component) Resolve(checker macro.Checker, use syntax.Node) *model.Type {
	declarePage(checker, use)
	if name := nodeAt(use, 0); name.Kind() == syntax.KindIdent {
		(&resolver{Checker: checker, component: checker.File().SymbolOf(name)}).resolve(use, 1)
	}
	return nil
}

// declarePage declares the parameter `page : &mut HtmlPage` of the function that a macro stands for.
func declarePage(checker macro.Checker, use syntax.Node) {
	var pageType *model.Type
	page := checker.Lookup("HtmlPage")
	if page == nil {
		const format = "`#%s` needs the type `HtmlPage`, which is unknown here"
		d := diag.New(MissingSupport, nameSpan(use), format, macrokit.NameOf(use))
		checker.Report(d.Fix("Import `page` in the module's manifest."))
	} else {
		imply(checker, use, page)
		pageType = checker.ReferenceTo(checker.Instance(page), true)
	}
	componentOutput.imply(checker, use, page)
	checker.DeclareLocal("page", use, pageType)
}

func isForeign(node syntax.Node, op syntax.TokenKind) bool {
	return node.Kind() == syntax.KindForeign && node.Op() == op
}

func isProp(node syntax.Node) bool {
	return isForeign(node, opPropRead) || isForeign(node, opRequiredProp) || isForeign(node, opOptionalProp)
}

// Package macros has the macros of Chemical's libraries. Each finds the end of its body, and puts the
// Chemical code and the names in it into the tree. None translates anything.
package macros

import (
	"fmt"

	"ex/compiler/diag"
	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// The faults of the built-in macros.
const (
	Misplaced        diag.Code = "E2203"
	MalformedMarkup  diag.Code = "E2204"
	MissingSupport   diag.Code = "E2205"
	UnknownComponent diag.Code = "E2206"
	MissingProp      diag.Code = "E2207"
	MismatchedTag    diag.Code = "W1201"
)

// Builtin returns the macros that every Chemical program can use.
func Builtin() []macro.Macro {
	return []macro.Macro{
		universal{},
		styled{},
		universalTest{},
		json{},
		writer{name: "html", scan: scanHTML, output: htmlOutput},
		writer{name: "css", scan: scanCSS, output: cssOutput},
		writer{name: "globalcss", scan: scanCSS, output: cssOutput},
		writer{name: "js", scan: scanScript, output: scriptOutput},
		writer{name: "globaljs", scan: scanScript, output: scriptOutput},
		writer{name: "md", scan: scanMarkdown, output: markdownOutput},
	}
}

// atTopLevel reports a macro that declares something anywhere else.
func atTopLevel(parser macro.Parser, declarer macro.Macro, position macro.Position) {
	if position != macro.TopLevel {
		parser.Report(Misplaced, fmt.Sprintf("`#%s` can only stand at the top level or in a namespace", declarer.Name()))
	}
}

// expectWord reports whether a word is at hand, and says what was expected if not.
func expectWord(parser macro.Parser, what string) bool {
	found := parser.Token().Kind.IsWord()
	if !found {
		parser.Report(macrokit.Malformed, "expected "+what)
	}
	return found
}

// expectHeader moves past a token of the given kind in a macro's header, or reports that it is missing.
func expectHeader(parser macro.Parser, kind syntax.TokenKind) bool {
	found := macrokit.Accept(parser, kind)
	if !found {
		parser.Report(macrokit.Malformed, fmt.Sprintf("expected `%s`", kind))
	}
	return found
}

// nodeAt returns one of a use's [macro.Nodes]. Past the end it is absent.
func nodeAt(use syntax.Node, index int) syntax.Node {
	return use.At(use.Len() - len(macro.Nodes(use)) + index)
}

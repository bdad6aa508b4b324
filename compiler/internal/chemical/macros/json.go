package macros

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/macrokit"
	"ex/compiler/internal/stored"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// json is `#json(T)`, which makes a struct serializable.
type json struct{}

func (json) Name() string { return "json" }

func (json) Lex(lexer macro.Lexer) {
	if s := newScanner(lexer); s.peek() == '(' {
		macro.LexBalanced(lexer)
	}
}

func (j json) Parse(parser macro.Parser, position macro.Position) {
	atTopLevel(parser, j, position)
	if expectHeader(parser, syntax.LParen) {
		parser.Builder().Push(parser.Type())
		macrokit.Expect(parser, syntax.RParen)
	}
}

func (json) Declare(scope macro.Scope, use syntax.Node) {
	written := nodeAt(use, 0)
	if !written.Exists() {
		return
	}
	scope.Implement(func(c macro.Checker) (implemented, target *model.Type) {
		value := c.Instance(c.Lookup("JsonValue"))
		encoder := c.Instance(c.Lookup("JsonEncoder"))
		return c.Instance(c.Lookup("std", "Serializer"), value, encoder), c.Type(written)
	})
	scope.Implement(func(c macro.Checker) (implemented, target *model.Type) {
		decoded := c.Type(written)
		return c.Instance(c.Lookup("std", "Deserializer"), decoded), c.Instance(c.Lookup("TypeDecoder"), decoded)
	})
}

func (json) Resolve(checker macro.Checker, use syntax.Node) *model.Type {
	for _, name := range []string{"std::Serializer", "std::Deserializer", "JsonValue", "JsonEncoder", "JsonDecoder", "TypeDecoder"} {
		needed := checker.Lookup(strings.Split(name, "::")...)
		imply(checker, use, needed)
		if needed == nil {
			checker.Report(diag.New(MissingSupport, nameSpan(use), "`#json` needs `%s`, which is unknown here", name).
				Fix("Import `std` and `json` in the module's manifest."))
			break
		}
	}
	if written := nodeAt(use, 0); written.Exists() {
		for _, field := range checker.Fields(checker.Type(written).Named()) {
			imply(checker, use, field)
		}
	}
	return nil
}

// Objections implements [macro.Guard]. JSON has the names of the fields as its keys, and those of an enum's cases as strings.
func (json) Objections(use syntax.Node, renaming macro.Renaming, meaning func(syntax.Node) *model.Symbol) []macro.Objection {
	written := nodeAt(use, 0)
	if !written.Exists() {
		return nil
	}
	isRenamed := func(member *model.Symbol) bool {
		return slices.ContainsFunc(renaming.Symbols, func(renamed *model.Symbol) bool { return renamed.Span() == member.Span() })
	}
	isStored := false
	written.Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindIdent {
			named := meaning(node).Resolved()
			isStored = isStored || named != nil && slices.ContainsFunc(stored.Members(named.Type), isRenamed)
		}
		return true
	})
	if !isStored {
		return nil
	}
	return []macro.Objection{{Span: use.Span(), Reason: "stored data depends on the name, which is part of this JSON", IsGeneral: true}}
}

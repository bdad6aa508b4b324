package macros

import (
	"fmt"
	"slices"
	"strings"

	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A propGuard looks through one use of a macro for what keeps a prop from being renamed.
type propGuard struct {
	macro.Renaming
	use     syntax.Node
	meaning func(syntax.Node) *model.Symbol
	found   []macro.Objection
}

// Objections implements [macro.Guard] for the macros that have an output.
func (o output) Objections(use syntax.Node, renaming macro.Renaming, meaning func(syntax.Node) *model.Symbol) []macro.Objection {
	if slices.ContainsFunc(renaming.Symbols, o.needs) {
		const reason = "the code that the compiler makes of this relies on the name"
		return []macro.Objection{{Span: nameSpan(use), Reason: reason, IsGeneral: true}}
	}
	for _, symbol := range renaming.Symbols {
		if symbol.Kind == model.Component && !isUpper(renaming.To[0]) {
			const reason = "a tag means a component only if it starts with a capital letter"
			return []macro.Objection{{Span: symbol.Span(), Reason: reason, IsGeneral: true}}
		}
	}
	if !slices.ContainsFunc(renaming.Symbols, func(s *model.Symbol) bool { return s.Kind == model.Field && s.Parent != nil }) {
		return nil
	}
	g := propGuard{Renaming: renaming, use: use, meaning: meaning}
	isOwner := macrokit.NameOf(use) == universal{}.Name() && g.hasProp(meaning(nodeAt(use, 0)))
	if isOwner {
		g.reservedNames()
		g.escapes()
	}
	use.Walk(func(node syntax.Node) bool {
		switch {
		case isForeign(node, opTag):
			g.tag(node)
			return true
		case isOwner && isProp(node) && node.Text() == g.To:
			g.collide(node, "the component already reads a prop of that name")
		}
		return node == use
	})
	g.scripts()
	return g.found
}

func (g *propGuard) object(at syntax.TokenID, reason string) {
	g.found = append(g.found, macro.Objection{Span: g.use.Tree.Span(g.use.Tree.Tokens[at]), Reason: reason})
}

func (g *propGuard) collide(at syntax.Node, reason string) {
	g.found = append(g.found, macro.Objection{Span: at.Span(), Reason: reason, IsCollision: true})
}

// hasProp reports whether a symbol is a component with a prop that is renamed.
func (g *propGuard) hasProp(component *model.Symbol) bool {
	if component == nil || component.Resolved().Kind != model.Component {
		return false
	}
	owner := component.Resolved()
	if declaring := owner.Type.Named(); declaring != nil {
		owner = declaring
	}
	return slices.ContainsFunc(g.Symbols, func(s *model.Symbol) bool { return s.Parent != nil && s.Parent.Span() == owner.Span() })
}

// namesOwner reports whether a word is the name of a component that declares a renamed prop itself.
func (g *propGuard) namesOwner(word string) bool {
	return slices.ContainsFunc(g.Symbols, func(s *model.Symbol) bool { return isOwnProp(s) && s.Parent.Name == word })
}

func isOwnProp(s *model.Symbol) bool { return s.Parent != nil && s.Parent.Kind == model.Component }

func (g *propGuard) reservedNames() {
	at := nodeAt(g.use, 0).First()
	for _, name := range []string{g.From, g.To} {
		if meaning := reservedMeaning(name); meaning != "" {
			g.object(at, fmt.Sprintf("a prop named `%s` %s", name, meaning))
			return
		}
	}
	if isEventName(g.From) != isEventName(g.To) {
		g.object(at, "a prop whose name starts with `on` is taken for an event handler, which the server does not render")
	}
}

// reservedMeaning returns what the plugins or their runtime make of a prop's name, if anything.
func reservedMeaning(name string) string {
	switch name {
	case "children":
		return "holds what stands between the component's tags"
	case "class", "className":
		return "is merged with the other classes, under the name `class`"
	case "style":
		return "has its object turned into CSS"
	case "ref", "dangerouslySetInnerHTML":
		return "is left out on the server"
	case "__proto__", "constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable",
		"toLocaleString", "toString", "valueOf":
		return "is part of every JavaScript object"
	}
	return ""
}

func isEventName(name string) bool { return len(name) > len("on") && strings.HasPrefix(name, "on") }

func (g *propGuard) tag(tag syntax.Node) {
	component := g.meaning(tag.At(0))
	// A body that spells neither name is not analyzed in every configuration.
	if !g.hasProp(component) && (component != nil || !g.namesOwner(tag.At(0).Text())) {
		return
	}
	if tag.Has(flagSpread) {
		g.object(tag.At(0).First(), "this passes props on to the component without naming them")
	}
	for child := range tag.Children() {
		if isForeign(child, opAttribute) && child.Text() == g.To {
			g.collide(child, "this tag already has an attribute of that name")
		}
	}
}

// scripts finds JavaScript that gets at a component, or at the props of an element, other than through a tag.
func (g *propGuard) scripts() {
	if !slices.ContainsFunc(g.Symbols, isOwnProp) {
		return
	}
	code := codeOf(g.use)
	for index := range code.ids {
		switch word, isMember := code.text(index), code.text(index-1) == "."; {
		case code.kind(index) != syntax.ForeignName:
		case !isMember && g.namesOwner(word):
			g.object(code.ids[index], "the component is used without a tag here, so its props cannot be followed")
		case isMember && word == "props" && (code.selected(index) == g.From || code.selected(index) == g.To):
			reason := fmt.Sprintf("this uses the prop `%s` of an element that may be the component", code.selected(index))
			g.object(code.ids[index], reason)
		}
	}
}

// escapes finds where a component uses its props other than by reading one by its name.
func (g *propGuard) escapes() {
	code := codeOf(g.use)
	paren := slices.IndexFunc(code.ids, func(id syntax.TokenID) bool { return g.use.Tree.Tokens[id].Kind == syntax.LParen })
	parameter := code.text(paren + 1)
	for index, id := range code.ids {
		switch word := code.text(index); {
		case code.kind(index) != syntax.ForeignName:
		case word == "useErrorBoundary":
			g.object(id, "the fallback gets all of the props, where they cannot be followed")
		case code.text(index-1) == ".", word != parameter && word != "arguments":
		case word == parameter && (code.readsProp(index) || code.endsPlainPattern(index)):
		case code.text(index-1) == "...":
			g.object(id, "this passes every prop on under its name")
		case code.text(index+1) == "[":
			g.object(id, "this selects a prop by a name that is computed")
		default:
			g.object(id, "this uses the props as a whole, where they cannot be followed")
		}
	}
}

// A tokenList has a macro's own tokens without its comments. Its methods take any index.
type tokenList struct {
	tree *syntax.Tree
	ids  []syntax.TokenID
}

func codeOf(use syntax.Node) tokenList {
	list := tokenList{tree: use.Tree}
	for id, token := range macro.OwnTokens(use) {
		if token.Kind != syntax.ForeignComment {
			list.ids = append(list.ids, id)
		}
	}
	return list
}

func (l tokenList) kind(index int) syntax.TokenKind {
	if index < 0 || index >= len(l.ids) {
		return syntax.EOF
	}
	return l.tree.Tokens[l.ids[index]].Kind
}

func (l tokenList) text(index int) string {
	if l.kind(index) == syntax.EOF {
		return ""
	}
	return l.tree.Text(l.tree.Tokens[l.ids[index]])
}

func (l tokenList) isCloser(index int) bool { return l.text(index) == ")" || l.text(index) == "]" }

// selected returns the name in the `.name`, `?.name` or `["name"]` after a token.
func (l tokenList) selected(index int) string {
	if l.text(index+1) == "?" {
		index++
	}
	if next := l.text(index + 1); next != "." && next != "[" {
		return ""
	}
	return strings.Trim(l.text(index+2), "\"'`")
}

// readsProp reports whether the scanner found a prop after the token, and no method of all objects.
func (l tokenList) readsProp(index int) bool {
	return slices.Contains([]string{".", "?.", `["`, "['"}, l.text(index+1)) && l.kind(index+2) == syntax.Identifier &&
		l.text(index+2) != "hasOwnProperty" && l.text(index+2) != "propertyIsEnumerable"
}

// endsPlainPattern reports whether a token ends `{ a, b: c, d = 1 } = props`, in which each key is a prop's name.
func (l tokenList) endsPlainPattern(index int) bool {
	if l.text(index-1) != "=" || l.text(index-2) != "}" {
		return false
	}
	for at := index - 3; at >= 0 && l.text(at) != "}"; at-- {
		if text := l.text(at); text == "{" || text == "," {
			if l.kind(at+1) != syntax.Identifier && l.text(at+1) != "}" {
				return false
			}
			if text == "{" {
				return true
			}
		} else if (text == "(" || text == "[") && !l.isCloser(at+1) && !l.isCloser(at+2) {
			return false // a comma in a default is taken for the start of a key
		}
	}
	return false
}

// Respell implements [macro.Respeller]: the variable of `const { name } = props` keeps its name.
func (universal) Respell(name syntax.Node, to string) (last syntax.TokenID, suffix string) {
	tree := name.Tree
	id := name.First()
	neighbour := func(step int) string {
		at := int(id) + step
		for tree.Tokens[at].Kind == syntax.ForeignComment {
			at += step
		}
		return tree.Text(tree.Tokens[at])
	}
	switch {
	case !isForeign(name.Parent(), opPropRead) || neighbour(-1) != "{" && neighbour(-1) != ",":
	case neighbour(1) != ":":
		return id, ": " + name.Text()
	case tree.File.Text[name.Span().End:tree.Tokens[id+2].End()] == ": "+to:
		return id + 2, ""
	}
	return id, ""
}

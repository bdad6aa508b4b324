// Package signature reads a new list of parameters, and rewrites declarations and calls to have it.
package signature

import (
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Request is a change of parameters as it is written:
//
//	(w, h) => (h, w, scale : int = 1)
type Request struct {
	// Old names the old parameters by position. HasOld is false if they go by their declared names.
	Old    []string
	HasOld bool
	// Optional counts the old parameters at the end that a call could leave out. They are written `name = _`.
	Optional int
	New      []Parameter
}

// A Parameter is one of the new list.
type Parameter struct {
	Name string
	// Declaration is the name and the type of one that is added, and Value what calls pass for it.
	Declaration, Value string
	// Names are those that the value spells.
	Names []string
}

// IsAdded reports whether the parameter is not one of the old ones.
func (p Parameter) IsAdded() bool { return p.Declaration != "" }

// Parse reads a request. An error is a usage error.
func Parse(language model.Language, text string) (*Request, error) {
	tree := language.ParseFragment(source.NewFile("signature", text), model.StatementsFragment) // only for its tokens
	malformed := compiler.Usagef("`%s` is not a list of parameters, such as `(height, width, scale : int = 1)`", text)
	items, rest := splitList(tree, tree.Tokens)
	request := new(Request)
	if len(rest) > 0 && rest[0].Kind == syntax.FatArrow {
		request.HasOld = true
		for _, item := range items {
			isOptional := len(item) == 3 && item[1].Kind == syntax.Assign && tree.Text(item[2]) == "_"
			if len(item) != 1 && !isOptional || slices.Contains(request.Old, tree.Text(item[0])) {
				return nil, compiler.Usagef("the list before `=>` has each old parameter's name once, with `= _` if it had a default, and nothing else")
			}
			if isOptional {
				request.Optional++
			} else {
				request.Optional = 0
			}
			request.Old = append(request.Old, tree.Text(item[0]))
		}
		items, rest = splitList(tree, rest[1:])
	}
	if len(rest) != 1 {
		return nil, malformed
	}
	for _, item := range items {
		if len(item) == 0 || !item[0].Kind.IsWord() {
			return nil, malformed
		}
		parameter, err := parseParameter(language, tree, item)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(request.New, func(other Parameter) bool { return other.Name == parameter.Name }) {
			return nil, compiler.Usagef("the new list has `%s` twice", parameter.Name)
		}
		request.New = append(request.New, parameter)
	}
	return request, nil
}

// splitList returns the items of the list in parentheses with which the tokens start, and the tokens after it.
// There are none after it if there is no such list.
func splitList(tree *syntax.Tree, tokens []syntax.Token) (items [][]syntax.Token, rest []syntax.Token) {
	if tokens[0].Kind != syntax.LParen {
		return nil, nil
	}
	depth, angles, start := 0, 0, 1
	for index, token := range tokens {
		switch kind := token.Kind; {
		case kind == syntax.LParen, kind == syntax.LBracket, kind == syntax.LBrace:
			depth++
		case kind == syntax.RParen, kind == syntax.RBracket, kind == syntax.RBrace:
			depth--
		case kind == syntax.Less && tokens[index-1].End() == token.Start: // `Pair<A, B>`, and not `a < b`
			angles++
		case kind == syntax.Greater || kind == syntax.ShiftRight:
			angles = max(angles-len(tree.Text(token)), 0)
		case kind == syntax.Comma && depth == 1 && angles == 0:
			items = append(items, tokens[start:index])
			start = index + 1
		}
		if depth <= 0 {
			if start < index {
				items = append(items, tokens[start:index])
			}
			return items, tokens[index+1:]
		}
	}
	return nil, nil
}

// parseParameter reads `name`, or `name : Type = value`.
func parseParameter(language model.Language, tree *syntax.Tree, tokens []syntax.Token) (Parameter, error) {
	text := func(tokens []syntax.Token) string { return tree.File.Text[tokens[0].Start:tokens[len(tokens)-1].End()] }
	parameter := Parameter{Name: tree.Text(tokens[0])}
	if len(tokens) == 1 {
		return parameter, nil
	}
	equals := slices.IndexFunc(tokens, func(token syntax.Token) bool { return token.Kind == syntax.Assign })
	if tokens[1].Kind != syntax.Colon || equals < 3 || equals == len(tokens)-1 {
		return parameter, compiler.Usagef("`%s` is neither an old parameter's name, nor a new one with the value that calls pass: `%s : TYPE = VALUE`",
			text(tokens), parameter.Name)
	}
	parameter.Declaration = text(tokens[:equals])
	parameter.Value = text(tokens[equals+1:])
	for _, token := range tokens[equals+1:] {
		if token.Kind == syntax.Identifier || token.Kind == syntax.KwSelf || token.Kind == syntax.KwThis {
			parameter.Names = append(parameter.Names, tree.Text(token))
		}
	}
	parses := func(code string, fragment model.Fragment) bool {
		parsed := language.ParseFragment(source.NewFile("", code), fragment)
		return len(parsed.Diagnostics) == 0 && parsed.Root().Len() == 1 && !strings.HasPrefix(code, "$")
	}
	switch {
	case language.IsKeyword(parameter.Name):
		return parameter, compiler.Usagef("`%s` is a keyword, and cannot name a parameter", parameter.Name)
	case !parses(text(tokens[2:equals]), model.TypeFragment):
		return parameter, compiler.Usagef("`%s` is not a type", text(tokens[2:equals]))
	case !parses(parameter.Value, model.ExpressionFragment):
		return parameter, compiler.Usagef("`%s` is not an expression", parameter.Value)
	}
	return parameter, nil
}

package forms

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Meaning returns what a name or a selection means, through any alias. It is nil for any other expression.
func Meaning(file *model.File, node syntax.Node) *model.Symbol {
	switch node.Kind() {
	case syntax.KindMember, syntax.KindInstantiate:
		return file.SymbolOf(node).Resolved()
	case syntax.KindIdent:
		symbol := file.SymbolOf(node)
		// In the record `{ count }`, the name declares a field and reads a variable.
		isShorthand := symbol != nil && symbol.Kind == model.Field && symbol.Ident == node.ID && symbol.File == file
		// A reserved word such as `self` or `Self` names no symbol, and implies one.
		isSelf := symbol == nil
		if isShorthand || isSelf {
			for reference := range file.ReferencesIn(node) {
				if reference.Implicit {
					return reference.Symbol.Resolved()
				}
			}
		}
		return symbol.Resolved()
	}
	return nil
}

// IsQualifier reports whether an expression names a module or a type, and so has no value.
func IsQualifier(file *model.File, node syntax.Node) bool {
	symbol := Meaning(file, node)
	return symbol != nil && (symbol.Kind == model.Namespace || symbol.Kind.IsType() && !IsNone(symbol))
}

// IsNone reports whether a symbol is the built-in `None`.
func IsNone(symbol *model.Symbol) bool { return symbol.Is(model.Builtin) && symbol.Name == "None" }

// IsSelf reports whether a symbol is a method's receiver.
func IsSelf(symbol *model.Symbol) bool {
	return symbol.Kind == model.Parameter && (symbol.Is(model.Generated) || symbol.Node().Has(syntax.FlagImplicit))
}

// IsIncrement reports whether a node applies `++` or `--`.
func IsIncrement(node syntax.Node) bool {
	return node.Kind() == syntax.KindUnary && (node.Op() == syntax.PlusPlus || node.Op() == syntax.MinusMinus)
}

// IsArithmetic reports whether an operator is one of `+`, `-`, `*`, `/` and `%`.
func IsArithmetic(op syntax.TokenKind) bool { return syntax.Plus <= op && op <= syntax.Percent }

// ChangesSelf reports whether a symbol is a method that takes `mut self`.
func ChangesSelf(method *model.Symbol) bool {
	if method == nil || method.Kind != model.Method {
		return false
	}
	params := method.Params()
	return len(params) > 0 && IsSelf(params[0]) && params[0].Node().Has(syntax.FlagMutable)
}

// Params returns the parameters of a function or a case that a call gives arguments for.
func Params(function *model.Symbol) []*model.Symbol {
	params := function.Params()
	if len(params) > 0 && IsSelf(params[0]) {
		return params[1:]
	}
	return params
}

// IsOperator reports whether a node applies the operator that is spelled as a word, such as `or`.
func IsOperator(node syntax.Node, word string) bool {
	return node.Op().IsKeyword() && node.Op().String() == word
}

// IsSpread reports whether an item is written `...values`.
func IsSpread(item syntax.Node) bool {
	return item.Kind() == syntax.KindUnary && item.Op() == syntax.Ellipsis
}

// ValueOf returns the expression of an argument or of an item of a literal, without its name or its `...`.
func ValueOf(item syntax.Node) syntax.Node {
	switch {
	case IsSpread(item):
		return item.Operand()
	case item.Kind() != syntax.KindFieldInit:
		return item
	case item.Value().Exists():
		return item.Value()
	}
	return item.Name()
}

// Positions returns for each argument the index of its parameter or field. An argument with no name
// takes the one after that of the argument before it. Past the last, it belongs to a `...` parameter.
func Positions(args syntax.Node, params []*model.Symbol) []int {
	positions := make([]int, args.Len())
	next := 0
	for index := range positions {
		if arg := args.At(index); arg.Kind() == syntax.KindFieldInit {
			next = slices.IndexFunc(params, func(param *model.Symbol) bool { return param.Word == arg.Name().Word() })
		}
		positions[index] = next
		next++
	}
	return positions
}

// PatternVariables returns the variables that a pattern declares.
func PatternVariables(file *model.File, pattern syntax.Node) []*model.Symbol {
	var variables []*model.Symbol
	pattern.Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindIdent {
			symbol := file.SymbolOf(node)
			if symbol != nil && symbol.File == file && symbol.Ident == node.ID && symbol.Kind != model.Field {
				variables = append(variables, symbol)
			}
		}
		return true
	})
	return variables
}

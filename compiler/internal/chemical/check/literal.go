package check

import (
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

func literalType(n syntax.Node) *model.Type {
	switch n.Op() {
	case syntax.Number:
		if n.Token().End()-n.Token().Start == 1 {
			return intType // most numbers are one digit, and this spares a look at the text
		}
		number, _ := lexer.DecodeNumber(n.Text()) // the parser reports a bad one
		return primitives[number.Type]
	case syntax.Char:
		return charType
	case syntax.KwTrue, syntax.KwFalse:
		return boolType
	case syntax.KwNull:
		return nullType
	case syntax.TemplateText:
		return templateType
	default:
		return stringType
	}
}

// integerValue returns the value of an integer literal.
func integerValue(n syntax.Node) (value uint64, ok bool) {
	if n.Kind() != syntax.KindLiteral || n.Op() != syntax.Number {
		return 0, false
	}
	number, err := lexer.DecodeNumber(n.Text())
	return number.Int, err == nil && !number.IsFloat()
}

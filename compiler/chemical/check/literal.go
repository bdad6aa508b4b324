package check

import (
	"math"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

func literalType(n syntax.Node) *model.Type {
	switch n.Op() {
	case syntax.Number:
		return numberType(n.Text())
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

// numberSuffixes are in the order in which they are tried.
var numberSuffixes = [...]struct {
	text    string
	keyword syntax.TokenKind
}{
	{"ui8", syntax.KwU8}, {"ui16", syntax.KwU16}, {"ui32", syntax.KwU32}, {"ui64", syntax.KwU64}, {"ui128", syntax.KwUInt128},
	{"u8", syntax.KwU8}, {"u16", syntax.KwU16}, {"u32", syntax.KwU32}, {"u64", syntax.KwU64}, {"u128", syntax.KwUInt128},
	{"i8", syntax.KwI8}, {"i16", syntax.KwI16}, {"i32", syntax.KwI32}, {"i64", syntax.KwI64}, {"i128", syntax.KwInt128},
	{"u", syntax.KwUInt}, {"i", syntax.KwInt}, {"ul", syntax.KwULong}, {"l", syntax.KwLong},
}

func numberType(text string) *model.Type {
	if strings.ContainsAny(text, "uiUIlL") {
		lower := strings.ToLower(text)
		for _, suffix := range numberSuffixes {
			if strings.HasSuffix(lower, suffix.text) {
				return primitives[suffix.keyword]
			}
		}
	}
	hex := len(text) > 1 && text[1]|0x20 == 'x'
	switch {
	case !hex && text[len(text)-1]|0x20 == 'f':
		return primitives[syntax.KwFloat]
	case strings.Contains(text, "."):
		return primitives[syntax.KwDouble]
	case len(text) < len("0x80000000"):
		return intType
	}
	switch value, _ := integerValue(text); {
	case value > math.MaxInt64:
		return sizeType
	case value > math.MaxInt32:
		return primitives[syntax.KwLong]
	}
	return intType
}

func integerValue(text string) (uint64, bool) {
	if end := strings.IndexAny(text, "uiUIlL"); end >= 0 {
		text = text[:end]
	}
	value, err := strconv.ParseUint(text, 0, 64)
	return value, err == nil
}

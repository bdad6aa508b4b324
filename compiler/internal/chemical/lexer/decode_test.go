package lexer_test

import (
	"testing"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/kw"
)

func TestDecodeString(t *testing.T) {
	for literal, want := range map[string]string{
		`""`:                         "",
		`"a\\\"\'\n\t\0"`:            "a\\\"'\n\t\x00",
		`"\xff\u00e9\u{1F600}"`:      "\xffé😀",
		"\"\"\"a\\n\r\n\"b\" \"\"\"": "a\\n\n\"b\" ",
	} {
		if got, err := lexer.DecodeString(literal); got != want || err != nil {
			t.Errorf("%s: got %q, %v", literal, got, err)
		}
	}
	if got, err := lexer.DecodeString(`"a\qb"`); got != `a\qb` || err == nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDecodeTemplate(t *testing.T) {
	for piece, want := range map[string]string{"`": "", "`a}`": "a}", "}\\n\r\n": "\n\n", ":08x} \\``": " `"} {
		if got, err := lexer.DecodeTemplate(piece); got != want || err != nil {
			t.Errorf("%s: got %q, %v", piece, got, err)
		}
	}
}

func TestDecodeChar(t *testing.T) {
	for literal, want := range map[string]rune{`'a'`: 'a', `'\''`: '\'', `'\xff'`: 0xFF, `'é'`: 'é', `'\u{3A9}'`: 'Ω'} {
		if got, err := lexer.DecodeChar(literal); got != want || err != nil {
			t.Errorf("%s: got %q, %v", literal, got, err)
		}
	}
	for _, literal := range []string{"''", "'ab'", `'\q'`} {
		if _, err := lexer.DecodeChar(literal); err == nil {
			t.Errorf("%s is accepted", literal)
		}
	}
}

func TestDecodeNumber(t *testing.T) {
	type number = lexer.Number
	for literal, want := range map[string]number{
		"010":                 {Type: kw.Int, Int: 10, Float: 10},
		"0x1f":                {Type: kw.Int, Int: 31, Float: 31},
		"0o17u":               {Type: kw.UInt, Suffixed: true, Int: 15, Float: 15},
		"0b101i8":             {Type: kw.I8, Suffixed: true, Int: 5, Float: 5},
		"0xAUL":               {Type: kw.ULong, Suffixed: true, Int: 10, Float: 10},
		"2147483648":          {Type: kw.Long, Int: 1 << 31, Float: 1 << 31},
		"9223372036854775808": {Type: kw.U64, Int: 1 << 63, Float: 1 << 63},
		"2.":                  {Type: kw.Double, Float: 2},
		"0.5f":                {Type: kw.Float, Suffixed: true, Float: 0.5},
	} {
		if got, err := lexer.DecodeNumber(literal); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", literal, got, err)
		}
	}
}

package check

import (
	"cmp"
	"slices"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// numberCases gives the cases of an enum their values as the compiler does. It counts while it parses,
// so only a literal restarts the count:
//
//	enum Flag { A = 5, B,   // B is 6
//	    C = 1 << 4,
//	    D }                 // D is 8, not 17
func numberCases(enum *entity) {
	numbers := make([]int32, len(enum.layout.fields))
	next := int32(0)
	for index, member := range enum.layout.fields {
		if written, ok := signedLiteral(member.Node().Value()); ok {
			next = written
		}
		numbers[index] = next
		next++
	}
	enum.NumberOf = func(member *model.Symbol) int32 {
		index, _ := slices.BinarySearchFunc(enum.layout.fields, member, func(a, b *model.Symbol) int { return cmp.Compare(a.Decl, b.Decl) })
		return numbers[index]
	}
	enum.layout.nextNumber = next
	if len(enum.Bases) > 0 {
		if base := layoutOf(enum.Bases[0].Underlying().Named()); base != nil {
			continueFrom(numbers, base.nextNumber)
		}
	}
}

// continueFrom moves the lowest numbers up by start, as far as they are 0, 1, 2 and so on.
func continueFrom(numbers []int32, start int32) {
	rising := make([]*int32, len(numbers))
	for index := range numbers {
		rising[index] = &numbers[index]
	}
	slices.SortStableFunc(rising, func(a, b *int32) int { return cmp.Compare(*a, *b) })
	for index, number := range rising {
		if int(*number) != index {
			return
		}
		*number += start
	}
}

// signedLiteral returns the value of an integer or a character literal, with or without a minus, cut to 32 bits.
func signedLiteral(n syntax.Node) (value int32, ok bool) {
	sign := int32(1)
	n = n.Unparen()
	if n.Kind() == syntax.KindUnary && n.Op() == syntax.Minus {
		sign = -1
		n = n.Operand().Unparen()
	}
	if n.Kind() == syntax.KindLiteral && n.Op() == syntax.Char {
		char, err := lexer.DecodeChar(n.Text())
		return sign * char, err == nil
	}
	magnitude, ok := integerValue(n)
	return sign * int32(magnitude), ok
}

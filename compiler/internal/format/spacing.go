package format

import (
	"slices"
	"strings"

	"ex/compiler/syntax"
)

// Sides are those on which a token touches its neighbour. Two tokens of a line have one space between them,
// unless either hugs the other.
type Sides uint8

// The sides.
const (
	Neither Sides = 0
	Left    Sides = 1
	Right   Sides = 2
	Both          = Left | Right
)

// CommonHug returns the sides that a token hugs in both languages.
func CommonHug(t Token) Sides {
	owner := t.Owner.Kind()
	switch t.Kind {
	case syntax.Comma, syntax.Semicolon, syntax.RParen, syntax.RBracket:
		return Left
	case syntax.Dot, syntax.ColonColon, syntax.QuestionDot:
		return Both
	case syntax.LParen, syntax.LBracket:
		if owner == syntax.KindCall || owner == syntax.KindIndex || owner == syntax.KindCaseDecl || owner == syntax.KindCasePattern {
			return Both
		}
		return Right
	case syntax.RBrace:
		if t.Previous() == syntax.LBrace {
			return Left
		}
		return Neither
	}
	switch {
	case !t.Kind.IsPunctuation():
		return Neither
	case t.isAngle() && t.Kind == syntax.Less:
		return Both
	case t.isAngle():
		return Left
	case owner == syntax.KindUnary && t.Owner.Has(syntax.FlagPostfix):
		return Left
	case owner == syntax.KindUnary:
		return Right
	case owner == syntax.KindAssign && t.Kind != syntax.Assign:
		return Right // the `+` of `+=`, which is two tokens
	}
	return Neither
}

// wouldMerge reports whether two tokens would be read as others if they touched, as in `- -x` and `1 .max(2)`.
func (s Style) wouldMerge(tree *syntax.Tree, left, right syntax.Token) bool {
	if left.Kind == syntax.Number {
		return right.Kind == syntax.Dot
	}
	if !left.Kind.IsPunctuation() {
		return false
	}
	return slices.ContainsFunc(s.Operators, func(operator string) bool {
		rest, startsAlike := strings.CutPrefix(operator, tree.Text(left))
		return startsAlike && rest != "" && strings.HasPrefix(tree.Text(right), rest[:1])
	})
}

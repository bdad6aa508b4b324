package parser_test

import (
	"strings"
	"testing"

	"ex/compiler/internal/chemical/parser"
	"ex/compiler/internal/syntaxtest"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

func needsParens(t *testing.T, inner, outer string) (needs bool, want string) {
	t.Helper()
	expression := fragment(t, model.ExpressionFragment, inner).Root().At(0)
	around := fragment(t, model.StatementsFragment, outer)
	for slot := range around.Nodes(syntax.KindIdent) {
		if slot.Text() == "$X" {
			return parser.NeedsParens(expression, slot), strings.Replace(dump(around.Root()), "$X", syntaxtest.Dump(expression), 1)
		}
	}
	t.Fatalf("%s has no $X", outer)
	return false, ""
}

// Wherever NeedsParens says no, the expression written bare has to parse as itself.
func TestExpressionsKeepTheirMeaningWithoutParens(t *testing.T) {
	inners := []string{
		"a", "1", `"s"`, "a.b(c)[d]", "(a)", "a + b", "a * b", "a << b", "a < b", "a > b", "a == b", "a & b", "a || b", "-a", "!a",
		"*a", "&a", "--a", "a++", "-(a)", "*(a)", "a as T", "a as *T", "a + b as T", "a is T", "a in 1, 2", "() => a",
		"||() => a", "if(a) b else c", "new T", "new T()", "new(a) b", "sizeof(T)", "await a", "-a++", "P { x : 1 }",
	}
	outers := []string{
		"$X + z", "z + $X", "z - $X", "z-$X", "z/$X", "$X * z", "z * $X", "y * $X + z", "y + $X * z", "y * $X * z", "$X & z", "$X < z", "z < $X",
		"$X && z", "-$X", "!$X", "*$X", "&$X", "-$X * z", "&$X as Z", "$X++", "$X.z", "$X(z)", "$X[z]", "z[$X]", "z($X)",
		"z($X, y)", "z(y, $X)", "$X as Z", "$X is Z", "$X in y, z", "z in $X, y", "[$X, y]", "P { y : $X, z : 1 }", "return $X",
		"break $X", "delete $X", "z = $X", "var z = $X", "provide $X as z {}", "if($X) {}", "if(y) $X else z", "new(y) $X",
	}
	for _, outer := range outers {
		for _, inner := range inners {
			needs, want := needsParens(t, inner, outer)
			code := strings.Replace(outer, "$X", inner, 1)
			if tree := fragment(t, model.StatementsFragment, code); !needs && (dump(tree.Root()) != want || len(tree.Diagnostics) > 0) {
				t.Errorf("%s in %s: got %s %v", inner, outer, dump(tree.Root()), tree.Diagnostics)
			}
		}
	}
}

func TestNoNeedlessParens(t *testing.T) {
	for _, pair := range [][2]string{
		{"a + b", "$X + z"}, {"a * b", "z + $X"}, {"a + b", "z($X, y)"}, {"a || b", "return $X"}, {"a.b()", "$X.z"},
		{"-a", "z * $X"}, {"a as T", "$X + z"}, {"*a", "$X as Z"}, {"a < b", "z && $X"}, {"1", "-$X"}, {"() => a", "z($X, y)"},
		{"a + b", "z[$X]"}, {"P { x : 1 }", "z = $X"}, {"a as T", "z * $X"},
	} {
		if needs, _ := needsParens(t, pair[0], pair[1]); needs {
			t.Errorf("%s gets parentheses in %s", pair[0], pair[1])
		}
	}
}

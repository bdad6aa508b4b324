package syntax_test

import (
	"slices"
	"testing"

	"ex/compiler/internal/intern"
	"ex/compiler/internal/parsekit"
	"ex/compiler/internal/syntaxtest"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// callTree builds the tree of `f((a), 1) // c` by hand.
func callTree() *syntax.Tree {
	const text = "f((a), 1) // c"
	names := intern.NewTable()
	var tokens []syntax.Token
	for offset, kind := range []syntax.TokenKind{0: syntax.Identifier, syntax.LParen, syntax.LParen, syntax.Identifier, syntax.RParen, syntax.Comma, 7: syntax.Number, syntax.RParen} {
		var name syntax.Name
		if kind == syntax.Identifier {
			name = names.Intern(text[offset : offset+1])
		}
		if kind != syntax.NoToken {
			tokens = syntax.AppendToken(tokens, kind, uint32(offset), uint32(offset+1), name, false)
		}
	}
	tokens = append(tokens, syntax.NewToken(syntax.EOF, 14, 14))
	var b parsekit.Builder
	b.Start(0)
	root := b.Open()
	callee, args := b.Add(syntax.Header{Kind: syntax.KindIdent}), b.Open()
	b.Push(b.Add(syntax.Header{Kind: syntax.KindParen, First: 2, Last: 4}, b.Add(syntax.Header{Kind: syntax.KindIdent, First: 3, Last: 3})))
	b.Push(0)
	b.Push(b.Add(syntax.Header{Kind: syntax.KindLiteral, Op: syntax.Number, First: 6, Last: 6}))
	b.Push(b.Add(syntax.Header{Kind: syntax.KindCall, Flags: syntax.FlagUnsafe, Last: 7}, callee, b.CloseList(args)))
	b.Close(root, syntax.Header{Kind: syntax.KindFile, Last: 8})
	return b.Finish(source.NewFile("a.ch", text), tokens, []syntax.Token{syntax.NewToken(syntax.LineComment, 10, 14)}, nil)
}

func TestNavigation(t *testing.T) {
	tree := callTree()
	call := tree.Root().At(0)
	name := call.Args().At(0).Unparen()
	for _, test := range [][2]string{
		{syntaxtest.Dump(tree.Root()), "(File (Call :unsafe f [(Paren a) 1]))"},
		{call.Text(), "f((a), 1)"},
		{call.Args().Text(), "(a), 1"},
		{name.Text(), "a"},
		{name.Parent().Parent().Parent().Text(), call.Text()},
		{tree.NodeAt(3).Text(), "a"},
		{tree.NodeAt(4).Text(), "(a)"},
		{tree.NodeAt(12).Kind().String(), "File"},
		{tree.Text(tree.Tokens[tree.TokenAt(6)]), "1"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
	if !call.Contains(name) || name.Contains(call) || name.Word() == call.Operand().Word() {
		t.Error("the call and its argument are mixed up")
	}
}

func TestAbsentNodesCanBeChained(t *testing.T) {
	root := callTree().Root()
	for _, absent := range []syntax.Node{root.Parent(), root.At(1), root.At(-1), root.At(0).Body().Name().At(0).Parent(), root.At(0).Annotation("a")} {
		if absent.Exists() || absent.Kind() != syntax.KindNone || absent.Len() != 0 || absent.Text() != "" {
			t.Errorf("%s is present", syntaxtest.Dump(absent))
		}
	}
}

func TestWalkOrder(t *testing.T) {
	var kinds []syntax.Kind
	callTree().Root().Walk(func(n syntax.Node) bool {
		kinds = append(kinds, n.Kind())
		return n.Kind() != syntax.KindParen
	})
	if want := []syntax.Kind{syntax.KindFile, syntax.KindCall, syntax.KindIdent, syntax.KindList, syntax.KindParen, syntax.KindLiteral}; !slices.Equal(kinds, want) {
		t.Errorf("got %v", kinds)
	}
}

func TestTokensWithTrivia(t *testing.T) {
	tree := callTree()
	var pieces []string
	for token := range tree.TokensWithTrivia() {
		pieces = append(pieces, tree.Text(token))
	}
	if want := []string{"f", "(", "(", "a", ")", ",", " ", "1", ")", " ", "// c"}; !slices.Equal(pieces, want) {
		t.Errorf("got %q", pieces)
	}
}

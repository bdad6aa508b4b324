package syntax

import (
	"slices"
	"strconv"
	"sync"
	"testing"

	"ex/compiler/source"
)

// callTree builds the tree of `f((a), 1) // c` by hand.
func callTree() *Tree {
	names := NewNames()
	tokens := []Token{
		NewWord(Identifier, 0, 1, names.Intern("f")), NewToken(LParen, 1, 2), NewToken(LParen, 2, 3),
		NewWord(Identifier, 3, 4, names.Intern("a")), NewToken(RParen, 4, 5), NewToken(Comma, 5, 6),
		NewToken(Number, 7, 8), NewToken(RParen, 8, 9), NewToken(EOF, 14, 14),
	}
	var b Builder
	b.Start(0)
	root := b.Open()
	callee, args := b.Add(Header{Kind: KindIdent}), b.Open()
	b.Push(b.Add(Header{Kind: KindParen, First: 2, Last: 4}, b.Add(Header{Kind: KindIdent, First: 3, Last: 3})))
	b.Push(0)
	b.Push(b.Add(Header{Kind: KindLiteral, Op: Number, First: 6, Last: 6}))
	b.Push(b.Add(Header{Kind: KindCall, Flags: FlagUnsafe, Last: 7}, callee, b.CloseList(args)))
	b.Close(root, Header{Kind: KindFile, Last: 8})
	return b.Finish(source.NewFile("a.ch", "f((a), 1) // c"), tokens, []Token{NewToken(LineComment, 10, 14)}, nil)
}

func TestNavigation(t *testing.T) {
	tree := callTree()
	call := tree.Root().At(0)
	name := call.Args().At(0).Unparen()
	for _, test := range [][2]string{
		{tree.Root().Dump(), "(File (Call :unsafe f [(Paren a) 1]))"},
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
	for _, absent := range []Node{root.Parent(), root.At(1), root.At(-1), root.At(0).Body().Name().At(0).Parent(), root.At(0).Annotation("a")} {
		if absent.Exists() || absent.Kind() != KindNone || absent.Len() != 0 || absent.Text() != "" {
			t.Errorf("%s is present", absent.Dump())
		}
	}
}

func TestWalkOrder(t *testing.T) {
	var kinds []Kind
	callTree().Root().Walk(func(n Node) bool {
		kinds = append(kinds, n.Kind())
		return n.Kind() != KindParen
	})
	if want := []Kind{KindFile, KindCall, KindIdent, KindList, KindParen, KindLiteral}; !slices.Equal(kinds, want) {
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

func TestEveryKindIsNamed(t *testing.T) {
	for kind := range kindCount {
		if parts := slices.Sorted(slices.Values(kind.Layout())); kind.String() == "" || len(slices.Compact(parts)) != len(kind.Layout()) {
			t.Errorf("kind %d has no name, or has a part twice", kind)
		}
	}
	for kind := range tokenKindCount {
		if kind.String() == "" {
			t.Errorf("token kind %d has no spelling", kind)
		}
	}
}

func TestNamesAgreeAcrossGoroutines(t *testing.T) {
	names := NewNames()
	var results [4][1000]Name
	var group sync.WaitGroup
	for worker := range results {
		group.Go(func() {
			for word := range results[worker] {
				results[worker][word] = names.Intern("w" + strconv.Itoa(word))
			}
		})
	}
	group.Wait()
	distinct := slices.Compact(slices.Sorted(slices.Values(results[0][:])))
	if len(distinct) != 1000 || distinct[0] == 0 || int(distinct[999]) >= names.Limit() {
		t.Errorf("got %d names up to %d", len(distinct), names.Limit())
	}
	for _, result := range results {
		if result != results[0] {
			t.Error("one word has two names")
		}
	}
}

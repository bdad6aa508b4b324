package format_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/corpustest"
)

// respaced returns a file with other white space between its tokens. Unless it is reckless, it leaves what can
// carry meaning: comments' indentation, and tokens that have to touch. A reckless one also adds comments and line ends.
func respaced(file *source.File, seed uint64, isReckless bool) *source.File {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	tree := parse(file)
	isVerbatim := make([]bool, len(file.Text)+1)
	for _, kind := range []syntax.Kind{syntax.KindMacro, syntax.KindTemplate, syntax.KindAsm} {
		for node := range tree.Nodes(kind) {
			for offset := node.Span().Start + 1; offset < node.Span().End; offset++ {
				isVerbatim[offset] = true
			}
		}
	}
	var text strings.Builder
	var previous syntax.Token
	for token := range tree.TokensWithTrivia() {
		piece := tree.Text(token)
		isComment := strings.HasPrefix(strings.TrimLeft(file.Text[token.Start:], " \t"), "/")
		switch {
		case isVerbatim[token.Start], isComment && !isReckless:
		case isReckless && token.Kind == syntax.Whitespace && random.IntN(len(tree.Tokens)) < 4:
			piece = pick("", "\n", " /* a */ ", " // a\n", " // a\n        // b\n", "\n/* a\n b */")
		case token.Kind == syntax.Whitespace:
			piece = pick(" ", "   ", "\t", " \t ")
		case token.Kind == syntax.Newline && previous.Kind == syntax.Newline:
			piece += pick("", " "+piece, piece+piece)
		case mayPart(previous.Kind, token.Kind):
			piece = pick("", " ", "\t") + piece
		}
		text.WriteString(piece)
		previous = token
	}
	return source.NewFile(file.Path, text.String())
}

// mayPart reports whether a space between two tokens never matters, as it does in `a += 1`, `int[n]` and `f<(A, B)>()`.
func mayPart(left, right syntax.TokenKind) bool {
	return left != syntax.Minus && left != syntax.QuestionDot && right != syntax.Assign && right != syntax.LBracket && right != syntax.Less
}

func TestRespacedSamplesGetTheirLayoutBack(t *testing.T) {
	for _, file := range samples(t) {
		got, _ := formatted(t, file)
		if got != file.Text {
			t.Errorf("%s is not formatted:\n%s", file.Path, got)
		}
		for seed := range uint64(10) {
			got, _ = formatted(t, respaced(file, seed, false))
			if got != file.Text {
				t.Fatalf("%s, seed %d, has become:\n%s", file.Path, seed, got)
			}
		}
	}
}

func TestRecklesslyRespacedSourcesKeepTheirCode(t *testing.T) {
	var sound int
	for _, file := range append(samples(t), sourcesIn(t, "../chemical/check/testdata", "../exscript/testdata")...) {
		for seed := range uint64(10) {
			_, isSound := formatted(t, respaced(file, seed, true))
			if isSound {
				sound++
			}
		}
	}
	if sound < 100 {
		t.Errorf("only %d of the sources parse", sound)
	}
}

func TestTruncatedSourcesLoseNothing(t *testing.T) {
	for _, file := range sourcesIn(t, "testdata") {
		for end := range len(file.Text) {
			formatted(t, source.NewFile(file.Path, file.Text[:end]))
		}
	}
}

func TestCorpus(t *testing.T) {
	var lines, changed int
	for _, file := range sourcesIn(t, corpustest.Dir(t)) {
		_, isSound := formatted(t, file)
		if !isSound {
			t.Errorf("%s has a syntax error", file.Path)
		}
		formatted(t, respaced(file, 1, false))
		formatted(t, respaced(file, 2, true))
		formatted(t, source.NewFile(file.Path, file.Text[:len(file.Text)*2/3]))
		lines += len(file.LineStarts()) - 1
		changed += changedLines(file)
	}
	t.Logf("%d of %d lines change", changed, lines)
}

func changedLines(file *source.File) int {
	edits, _ := languageOf(file.Path).Format(file)
	lines := map[int]bool{}
	for _, edit := range edits {
		lines[edit.Span.Position().Line] = true
	}
	return len(lines)
}

func FuzzFormat(f *testing.F) {
	paths := []string{"a.ch", "a.xan", "chemical.mod"}
	for _, file := range sourcesIn(f, "testdata") {
		for piece := range strings.SplitSeq(file.Text, "\n\n") {
			f.Add([]byte(piece))
		}
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		for _, path := range paths {
			file, err := source.Decode(path, raw)
			if err == nil {
				formatted(t, file)
			}
		}
	})
}

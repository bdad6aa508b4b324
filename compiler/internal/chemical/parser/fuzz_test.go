package parser_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"ex/compiler/internal/syntaxtest"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func FuzzParse(f *testing.F) {
	for _, example := range examples(f) {
		f.Add(example.file())
	}
	for _, file := range brokenFiles(f) {
		f.Add(string(file.Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		reused, file := newParser(), source.NewFile("fuzz.ch", text)
		syntaxtest.WellFormed(t, reused.Parse(file))
		for sort := model.ExpressionFragment; sort <= model.DeclarationsFragment; sort++ {
			syntaxtest.WellFormed(t, reused.ParseFragment(file, sort))
		}
	})
}

// Every example is cut short at each token, and loses each token in turn.
func TestDamagedCodeGivesAWellFormedTree(t *testing.T) {
	reused := newParser()
	for _, example := range examples(t) {
		text := example.file()
		for _, token := range parse(t, text).Tokens {
			before, after := text[:token.Start], text[token.End():]
			for _, damaged := range []string{before, before + " " + after, before + "\n" + text[token.Start:]} {
				tree := syntaxtest.WellFormed(t, reused.Parse(source.NewFile("damaged.ch", damaged)))
				if errors := len(tree.Diagnostics); errors > 3+strings.Count(text, "\n") {
					t.Errorf("%q has %d diagnostics", damaged, errors)
				}
			}
		}
	}
}

// Runs of tokens from all the examples are put into each other.
func TestSplicedCodeGivesAWellFormedTree(t *testing.T) {
	var trees []*syntax.Tree
	for _, example := range examples(t) {
		trees = append(trees, parse(t, example.file()))
	}
	random, reused := rand.New(rand.NewPCG(1, 2)), newParser()
	run := func(tree *syntax.Tree) (start, end uint32) {
		first := random.IntN(len(tree.Tokens))
		return tree.Tokens[first].Start, tree.Tokens[min(first+random.IntN(6), len(tree.Tokens)-1)].Start
	}
	for range 10_000 {
		host, guest := trees[random.IntN(len(trees))], trees[random.IntN(len(trees))]
		from, to := run(host)
		start, end := run(guest)
		file := source.NewFile("spliced.ch", host.File.Text[:from]+guest.File.Text[start:end]+host.File.Text[to:])
		syntaxtest.WellFormed(t, reused.Parse(file))
		syntaxtest.WellFormed(t, reused.ParseFragment(source.NewFile("pattern", file.Text[from:]), model.Fragment(random.IntN(4))))
	}
}

package parser_test

import (
	"strings"
	"testing"

	"ex/compiler/model"
	"ex/compiler/source"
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
		wellFormed(t, reused.Parse(file))
		for sort := model.ExpressionFragment; sort <= model.DeclarationsFragment; sort++ {
			wellFormed(t, reused.ParseFragment(file, sort))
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
				tree := wellFormed(t, reused.Parse(source.NewFile("damaged.ch", damaged)))
				if errors := len(tree.Diagnostics); errors > 3+strings.Count(text, "\n") {
					t.Errorf("%q has %d diagnostics", damaged, errors)
				}
			}
		}
	}
}

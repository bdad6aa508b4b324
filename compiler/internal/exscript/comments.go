package exscript

import "ex/compiler/internal/codeline"

var vocabulary = codeline.Vocabulary{
	Modifiers: []string{"export", "extern", "async", "private", "static"},
	Function:  "fun",
	Variables: []string{"let"},
	Aliases:   []string{"type"},
	Imports:   []string{"import"},
	Prefixes:  []string{"let mut ", "import { "},
	Selectors: []string{"(", ".", " = ", "["},
}

// LooksLikeCode implements [codeline.Recognizer].
func (*FrontEnd) LooksLikeCode(line string) bool { return vocabulary.IsCode(line) }

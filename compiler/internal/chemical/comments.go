package chemical

import "ex/compiler/internal/codeline"

// vocabulary also has C's directives, which bindings to C libraries keep in comments.
var vocabulary = codeline.Vocabulary{
	Modifiers: []string{"public", "private", "internal", "protected", "comptime", "export", "async", "unsafe"},
	Function:  "func",
	Variables: []string{"var", "const"},
	Aliases:   []string{"type", "alias"},
	Imports:   []string{"import", "using"},
	Prefixes: []string{
		"using namespace ", "@extern", "@make", "@test", "@delete", "@override", "@dllimport",
		"#define ", "#include ", "#if", "#endif",
	},
	Selectors: []string{"(", ".", "::", " = ", "["},
}

// LooksLikeCode implements [codeline.Recognizer].
func (*FrontEnd) LooksLikeCode(line string) bool { return vocabulary.IsCode(line) }

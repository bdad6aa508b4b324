package check

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/english"
	"ex/compiler/internal/naming"
	"ex/compiler/syntax"
)

// maxSuggestions is for how many mistakes in a file a similar name is searched.
const maxSuggestions = 50

func (c *checker) report(d diag.Diagnostic) { c.record.Report(d) }

func errorAt(code diag.Code, at syntax.Node, format string, args ...any) diag.Diagnostic {
	return diag.New(code, at.Span(), format, args...)
}

// errorAtKeyword points at the first token of something that can be many lines long.
func errorAtKeyword(code diag.Code, at syntax.Node, format string, args ...any) diag.Diagnostic {
	return diag.New(code, at.Tree.Span(at.Token()), format, args...)
}

func (c *checker) suggest(d diag.Diagnostic, name string, candidates iter.Seq[string]) diag.Diagnostic {
	c.suggestions++
	if c.suggestions > maxSuggestions {
		return d
	}
	return naming.Suggest(d, name, candidates)
}

// brief returns an expression's text if it is short enough for a message, and otherwise a stand-in.
func brief(node syntax.Node, otherwise string) string {
	text := node.Text()
	if len(text) > 40 || slices.ContainsFunc([]byte(text), func(b byte) bool { return b < ' ' || b == '`' }) {
		return otherwise
	}
	return text
}

// subject names an expression at the start of a sentence.
func subject(node syntax.Node) string {
	if text := brief(node, ""); text != "" {
		return "`" + text + "`"
	}
	return "this value"
}

// maxListed is how many names or cases a message lists.
const maxListed = 6

// listed writes "`a`, `b` and `c`".
func listed(count int, name func(int) string) string {
	var parts []string
	for index := range min(count, maxListed) {
		parts = append(parts, "`"+name(index)+"`")
	}
	if count > maxListed {
		parts = append(parts, "more")
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return parts[0]
}

func counted(count int, noun string) string {
	if count == 0 {
		return "no " + noun + "s"
	}
	return english.Counted(count, noun)
}

package macros

import (
	"strings"

	"ex/compiler/internal/parsekit"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// Braces in a script or a pre element hold Chemical up to version 0.5, and are text after it. `${ }` in
// the text of JSX is the other way round. Nothing in a file says which version it is for, so such braces
// count as Chemical if they hold a plain value whose names are all known. They never cause an error.

// ambiguous reads braces that hold a plain value. The braces themselves are ForeignText tokens.
func (s *scanner) ambiguous() {
	s.emit(syntax.ForeignText, s.at+1)
	for s.more() && !s.has("}") {
		s.next()
	}
	s.emitTrimmed(syntax.ForeignText, min(s.at+1, len(s.text)))
}

// ambiguous reads what the scanner's method of this name made, from the token after the opening brace.
func (b *bodyParser) ambiguous() {
	first := b.Index() - 1
	end := b.Index()
	isChemical := true
	for ; b.At(end).Kind != syntax.ForeignText && b.At(end).Kind != syntax.EOF; end++ {
		isChemical = isChemical && (!b.At(end).Kind.IsKeyword() || b.At(end).Kind == syntax.KwSelf)
	}
	if isChemical {
		value := b.Expression()
		b.Builder().Push(b.Builder().Add(syntax.Header{Kind: syntax.KindForeign, Op: opAmbiguous, First: first, Last: end - 1}, value))
	}
	b.skipPast(end - 1)
}

// isChemical reports whether an opAmbiguous node starts with no name of the JavaScript around it,
// and every name that it looks up means something here.
func (r *resolver) isChemical(use, ambiguous syntax.Node) bool {
	if r.scriptNames == nil {
		r.scriptNames = map[string]bool{}
		for id, token := range macro.OwnTokens(use) {
			if token.Kind == syntax.ForeignName && use.Tree.Text(use.Tree.Tokens[id-1]) != "." {
				r.scriptNames[use.Tree.Text(token)] = true
			}
		}
	}
	known := !r.scriptNames[use.Tree.Text(use.Tree.Tokens[ambiguous.First()+1])]
	ambiguous.Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindIdent {
			before := node.Tree.Tokens[node.First()-1].Kind
			known = known && (before == syntax.Dot || before == syntax.ColonColon || r.Lookup(node.Text()) != nil)
		}
		return known
	})
	return known
}

// isPlainValue reports whether the brace at the offset holds only a path of names, which may be
// called with names, numbers and strings: `{user.name}`, `{styles(page, "wide")}`.
func (s *scanner) isPlainValue(brace int) bool {
	at := s.pathEnd(s.spaceEnd(brace + 1))
	for at > 0 && s.byteAt(at) == '(' {
		at = s.argumentsEnd(at)
		if at > 0 && s.byteAt(at) == '.' {
			at = s.pathEnd(at + 1)
		}
	}
	return at > 0 && s.byteAt(s.spaceEnd(at)) == '}'
}

// pathEnd returns the end of `a.b::c`, or 0 if no path starts at the offset.
func (s *scanner) pathEnd(at int) int {
	for parsekit.IsLetter(s.byteAt(at)) || s.byteAt(at) == '_' {
		at = s.runEnd(at, parsekit.IsWordByte)
		switch {
		case s.byteAt(at) == '.':
			at++
		case strings.HasPrefix(s.text[at:], "::"):
			at += 2
		default:
			return at
		}
	}
	return 0
}

// argumentsEnd returns the end of `(a, 1, "b")`, or 0 if there is anything else in the parentheses.
func (s *scanner) argumentsEnd(paren int) int {
	if s.byteAt(paren+1) == ')' {
		return paren + 2
	}
	for at := paren; ; {
		at = s.spaceEnd(at + 1)
		switch {
		case parsekit.IsDigit(s.byteAt(at)):
			at = s.runEnd(at, parsekit.IsDigit)
		case s.byteAt(at) == '"':
			at = s.find(at+1, "\"\\\n{") + 1
			if s.byteAt(at-1) != '"' {
				return 0
			}
		default:
			at = s.pathEnd(at)
		}
		if at > 0 && s.byteAt(at) == ')' {
			return at + 1
		}
		if at == 0 || s.byteAt(at) != ',' {
			return 0
		}
	}
}

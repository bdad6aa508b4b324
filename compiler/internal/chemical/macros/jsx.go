package macros

import (
	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// startsElement reports whether the `<` at hand is a tag's. As statements need no semicolon,
// one at the start of a line is a tag's even after a value.
func (j *scriptScanner) startsElement() bool {
	next := j.byteAt(j.at + 1)
	return j.component && (isScriptWordByte(next) && !parsekit.IsDigit(next) || next == '>' || next == '{') &&
		(j.operand || j.startsLine())
}

func (j *scriptScanner) openingTag() {
	j.frames = append(j.frames, frame{inOpeningTag, j.tagStart("<")})
}

// tagRest reads the attributes of the innermost tag, up to a brace or to its end.
func (j *scriptScanner) tagRest() {
	top := j.top()
	switch stop := j.attributes(top.tag); {
	case stop == atBrace && j.text[j.at-1] == '$':
		j.embedded()
	case stop == atBrace:
		j.openBrace(inBraces)
	case stop == opened && top.kind == inOpeningTag:
		top.kind = inElement
	default:
		j.pop()
		j.afterValue()
	}
}

// child reads the next part of an element's content. Quotes and `}` mean nothing in its text.
func (j *scriptScanner) child() {
	switch {
	case j.has("</"):
		opening := j.top().tag
		closing := j.tagStart("</")
		if closing.name != opening.name && closing.name != "" && opening.name != "" && !j.failed {
			j.host.Report(MismatchedTag, closing.start, j.at, mismatch(opening, closing))
		}
		*j.top() = frame{inClosingTag, closing}
	case j.has("<"):
		j.openingTag()
	case j.has("{"):
		j.openBrace(inBraces)
	default:
		j.emitTrimmed(syntax.ForeignText, j.find(j.at, "<{"))
		if j.has("{") && j.text[j.at-1] == '$' && j.isPlainValue(j.at) && !j.hasWord(j.spaceEnd(j.at+1), j.props) {
			j.ambiguous()
		}
	}
}

// style reads the block after `style`.
func (j *scriptScanner) style() {
	j.more()
	brace := j.at
	j.emit(syntax.ForeignPunctuation, brace+1)
	if j.css(brace) {
		j.token(syntax.ForeignPunctuation, j.at+1, false)
	}
}

// propRead reads `.name`, `?.name` or `["name"]` after the props.
func (j *scriptScanner) propRead() {
	for _, form := range [...]struct{ before, after string }{{".", ""}, {"?.", ""}, {`["`, `"]`}, {"['", "']"}} {
		if !j.has(form.before) {
			continue
		}
		start := j.at + len(form.before)
		end := j.runEnd(start, isWordByte)
		if end == start || j.byteAt(end) == '$' || j.text[end:min(end+len(form.after), len(j.text))] != form.after {
			return
		}
		j.emit(syntax.ForeignPunctuation, start)
		j.emitName(end, syntax.ForeignName)
		j.emitTrimmed(syntax.ForeignPunctuation, end+len(form.after))
		j.afterValue()
		return
	}
}

// isPropsPattern reports whether the brace at hand starts the pattern of `const { a, b = 1 } = props`.
func (j *scriptScanner) isPropsPattern() bool {
	if !j.component || j.previous != "const" && j.previous != "let" && j.previous != "var" {
		return false
	}
	end := j.find(j.at+1, "{}")
	if j.byteAt(end) != '}' {
		return false
	}
	equals := j.spaceEnd(end + 1)
	if j.byteAt(equals) != '=' {
		return false
	}
	value := j.spaceEnd(equals + 1)
	after := j.byteAt(value + len(j.props))
	return j.props != "" && j.hasWord(value, j.props) && after != '.' && after != '[' && after != '?'
}

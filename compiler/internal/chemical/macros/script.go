package macros

import (
	"strings"

	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// A scriptScanner reads JavaScript with `${value}` in it. In a component it also reads JSX and `style { }`.
type scriptScanner struct {
	scanner
	// component is set in a component, whose parameter is named props.
	component bool
	props     string
	frames    []frame
	// conditions says of each open parenthesis whether a statement follows the one that closes it.
	conditions []bool
	// previous is the last token of code. If operand is set, a value can start here:
	// `/` starts a regular expression, and `<` an element.
	previous string
	operand  bool
	// noRegexpBefore is the end of a line that is known to close no regular expression.
	noRegexpBefore int
}

// A frame is something that is open.
type frame struct {
	kind frameKind
	// tag has the offset of a brace, too.
	tag tag
}

type frameKind uint8

const (
	inBraces       frameKind = iota
	inPropsPattern           // const { a, b } = props
	inSubstitution           // of a template
	inOpeningTag
	inClosingTag
	inElement
)

func scanScript(s scanner) { (&scriptScanner{scanner: s}).body() }

func (j *scriptScanner) body() {
	brace, found := j.open()
	if !found {
		return
	}
	j.frames = make([]frame, 1, 8)
	j.operand = true
	j.frames[0].tag.start = brace
	for len(j.frames) > 0 && j.more() {
		switch j.top().kind {
		case inOpeningTag, inClosingTag:
			j.tagRest()
		case inElement:
			j.child()
		default:
			j.code()
		}
	}
	if len(j.frames) > 0 {
		j.unclosed(j.top().tag.start, j.top().tag.end())
	}
}

func (j *scriptScanner) top() *frame { return &j.frames[len(j.frames)-1] }

func (j *scriptScanner) pop() frame {
	popped := *j.top()
	j.frames = j.frames[:len(j.frames)-1]
	return popped
}

// token emits a token of code, and says whether a value can start after it.
func (j *scriptScanner) token(kind syntax.TokenKind, end int, operand bool) {
	j.previous = j.text[j.at:end]
	j.operand = operand
	j.emit(kind, end)
}

// afterValue notes that a value of several tokens has been read.
func (j *scriptScanner) afterValue() {
	j.previous = ""
	j.operand = false
}

func isScriptWordByte(c byte) bool { return isWordByte(c) || c == '$' }

// code reads one token, or the start of something larger.
func (j *scriptScanner) code() {
	switch c := j.text[j.at]; {
	case j.has("${"):
		j.interpolation()
		j.afterValue()
	case parsekit.IsDigit(c):
		j.token(syntax.ForeignNumber, j.runEnd(j.at, func(c byte) bool { return isWordByte(c) || c == '.' }), false)
	case isScriptWordByte(c):
		j.word()
	case c == '"' || c == '\'':
		j.quoted()
		j.afterValue()
	case c == '`':
		j.template()
	case c == '{' && j.isPropsPattern():
		j.openBrace(inPropsPattern)
	case c == '{':
		j.openBrace(inBraces)
	case c == '}':
		j.closeBrace()
	case j.comment():
	case c == '/' && j.operand && j.regexp():
	case c == '<' && j.startsElement():
		j.openingTag()
	default:
		j.operator(c)
	}
}

func (j *scriptScanner) openBrace(kind frameKind) {
	j.frames = append(j.frames, frame{kind, tag{start: j.at}})
	j.token(syntax.ForeignPunctuation, j.at+1, true)
}

func (j *scriptScanner) closeBrace() {
	switch closed := j.pop(); {
	case len(j.frames) == 0:
		j.next()
	case closed.kind == inSubstitution:
		j.emit(syntax.ForeignPunctuation, j.at+1)
		j.templateText(closed.tag.start, j.at)
	default:
		j.token(syntax.ForeignPunctuation, j.at+1, true)
	}
}

func (j *scriptScanner) operator(c byte) {
	switch {
	case c == '(':
		j.conditions = append(j.conditions, j.previous == "if" || j.previous == "while" || j.previous == "for")
		j.token(syntax.ForeignPunctuation, j.at+1, true)
	case c == ')' && len(j.conditions) > 0:
		last := len(j.conditions) - 1
		j.token(syntax.ForeignPunctuation, j.at+1, j.conditions[last])
		j.conditions = j.conditions[:last]
	case c == ')' || c == ']':
		j.token(syntax.ForeignPunctuation, j.at+1, false)
	case j.has("++") || j.has("--"):
		j.token(syntax.ForeignPunctuation, j.at+2, j.operand)
	case j.has("..."):
		j.token(syntax.ForeignPunctuation, j.at+3, true)
	case j.has("<<"):
		j.token(syntax.ForeignPunctuation, j.at+2, true)
	default:
		j.token(syntax.ForeignPunctuation, j.at+1, true)
	}
}

func (j *scriptScanner) word() {
	end := j.runEnd(j.at, isScriptWordByte)
	if j.text[end-1] == '$' && j.byteAt(end) == '{' {
		end--
	}
	word := j.text[j.at:end]
	next := j.byteAt(j.spaceEnd(end))
	switch {
	case j.previous == ".":
		j.token(syntax.ForeignName, end, false)
		j.previous = "" // a member named `if` is no keyword
	case j.top().kind == inPropsPattern && (j.previous == "{" || j.previous == ","):
		j.emitName(end, syntax.ForeignName)
		j.afterValue()
	case j.component && word == j.props:
		j.token(syntax.ForeignName, end, false)
		j.propRead()
	case j.component && word == "style" && next == '{' && j.operand:
		j.emit(syntax.ForeignKeyword, end)
		j.style()
	case j.component && word == "state" && isScriptWordByte(next):
		j.token(syntax.ForeignKeyword, end, true)
	default:
		kind, operand := classifyScriptWord(word)
		j.token(kind, end, operand)
	}
}

// classifyScriptWord returns a word's kind, and whether a value can follow it.
func classifyScriptWord(word string) (kind syntax.TokenKind, operand bool) {
	switch word {
	case "true", "false", "null", "undefined", "this", "super", "class", "extends", "function":
		return syntax.ForeignKeyword, false
	case "async", "await", "break", "case", "catch", "const", "continue", "debugger", "default", "delete", "do",
		"else", "export", "finally", "for", "if", "import", "in", "instanceof", "let", "new", "of", "return",
		"static", "switch", "throw", "try", "typeof", "var", "void", "while", "yield":
		return syntax.ForeignKeyword, true
	}
	return syntax.ForeignName, false
}

// template reads a template from its backtick. Its substitutions are JavaScript, not Chemical.
func (j *scriptScanner) template() { j.templateText(j.at, j.at+1) }

// templateText reads the text of the template that starts at backtick, up to its end or its next substitution.
func (j *scriptScanner) templateText(backtick, from int) {
	for at := from; at < len(j.text); at++ {
		switch c := j.text[at]; {
		case c == '\\':
			at++
		case c == '`':
			j.token(syntax.ForeignString, at+1, false)
			return
		case c == '$' && j.byteAt(at+1) == '{':
			j.emit(syntax.ForeignString, at+1)
			j.openBrace(inSubstitution)
			j.top().tag.start = backtick
			return
		}
	}
	j.unclosed(backtick, backtick+1)
	j.emitTrimmed(syntax.ForeignString, len(j.text))
}

// regexp reads a regular expression, if one ends on this line.
func (j *scriptScanner) regexp() bool {
	if j.at < j.noRegexpBefore {
		return false
	}
	at := j.at + 1
	for inClass := false; at < len(j.text) && j.text[at] != '\n'; at++ {
		switch c := j.text[at]; {
		case c == '\\' && j.byteAt(at+1) != '\n':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			j.token(syntax.ForeignString, j.runEnd(at+1, parsekit.IsLetter), false)
			return true
		}
	}
	j.noRegexpBefore = at
	return false
}

// startsLine reports whether only white space stands before the token at hand on its line.
func (j *scriptScanner) startsLine() bool {
	return strings.Contains(j.text[j.host.Offset():j.at], "\n")
}

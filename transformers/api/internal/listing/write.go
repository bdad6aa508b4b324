package listing

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"ex/compiler/module"
)

// A saved listing is a header, a line for each entry, and a last line that shows it to be whole.
// The header sorts before every entry, and the last line after. docs/api.md describes the lines.
//
// Every later release has to read what this one writes. Whatever changes the text of an entry,
// its types and its words included, needs a new version, and a reader that still takes the old one.
const (
	version      = 1
	headerPrefix = "# ex api listing, version "
	lastLine     = "~ end"
)

// The marks within a line.
const (
	receiverMark = "self "
	implicitMark = "implicit "
	variadicMark = "..."
	optionalMark = " = _"
	// quoteMark starts a text in Go's quotes. A quote alone starts a literal type.
	quoteMark = `\`
)

// Write writes the listing in the form in which it is saved.
func (l *Listing) Write(out *bufio.Writer) {
	fmt.Fprintf(out, "%s%d, %s\n", headerPrefix, version, l.Language)
	labels := Labels{}
	for _, entry := range l.Entries {
		if !entry.Foreign {
			out.WriteString(entry.Line(labels))
			out.WriteByte('\n')
		}
	}
	out.WriteString(lastLine + "\n")
}

// Labels remembers the words for conditions, which are slow to find and few.
type Labels map[module.Condition]string

// Of returns the words for a condition.
func (l Labels) Of(condition module.Condition) string {
	label, known := l[condition]
	if !known {
		label = condition.String()
		l[condition] = label
	}
	return label
}

// Line returns the entry's line.
func (e *Entry) Line(labels Labels) string {
	if e.Condition.Always() {
		return e.declaration()
	}
	return e.declaration() + " @if(" + labels.Of(e.Condition) + ")"
}

// declaration returns the line without the condition.
func (e *Entry) declaration() string {
	var w lineWriter
	w.Grow(128)
	w.WriteString(writtenName(e.Name))
	w.WriteByte(' ')
	w.WriteString(e.Kind.String())
	w.typeParams(e.TypeParams, e.TypeParamMark())
	if e.Kind.IsCallable() || e.Receiver != "" || len(e.Params) > 0 {
		w.params(e.Receiver, e.Params)
	}
	if e.Type != "" {
		w.WriteString(": ")
		w.text(e.Type)
	}
	w.list("base", e.Bases...)
	w.bounds(e.Bounds)
	w.list("can", e.Rights...)
	w.list("must", e.Duties...)
	w.optional("value", e.Value)
	w.optional("layout", e.Layout)
	w.optional("impl", e.Impl)
	w.flag("deprecated", e.Deprecated)
	w.flag("hidden", e.Hidden)
	w.flag("generated", e.Generated)
	return w.String()
}

// writtenName returns a name as its line starts with it. Unless it is quoted, it ends at the first space.
func writtenName(name string) string {
	if isWord(name) || isPlain(name) && !strings.ContainsAny(name, ` "`) && name[0] != '#' && name[0] != '~' {
		return name
	}
	return quoted(name)
}

// isWord reports whether a text has only ASCII letters, digits, underscores and inner colons, as most names and types do.
func isWord(text string) bool {
	for _, char := range []byte(text) {
		isLetter := 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z'
		if !isLetter && char != '_' && (char < '0' || char > ':') {
			return false
		}
	}
	return text != "" && !strings.HasSuffix(text, ":")
}

// TypeParamMark returns what stands before the position of one of the entry's own type parameters.
func (e *Entry) TypeParamMark() string {
	if e.Kind.IsCallable() {
		return "$$"
	}
	return "$"
}

type lineWriter struct{ strings.Builder }

// text writes a name, a type or a value. It is quoted if the reader could not otherwise tell where it ends.
func (w *lineWriter) text(text string) {
	if isPlain(text) {
		w.WriteString(text)
	} else {
		w.WriteString(quoted(text))
	}
}

func quoted(text string) string { return quoteMark + strconv.Quote(text) }

func isPlain(text string) bool {
	if text == "" || text[0] == ' ' || text[len(text)-1] == ' ' || strings.HasSuffix(text, variadicMark) {
		return false
	}
	for _, mark := range [...]string{quoteMark, receiverMark, implicitMark, "@", "="} {
		if strings.HasPrefix(text, mark) {
			return false
		}
	}
	// What follows can complete a mark, as a space does after a colon.
	if strings.IndexByte(",:=", text[len(text)-1]) >= 0 || text+" " == receiverMark || text+" " == implicitMark {
		return false
	}
	isUnusual := func(r rune) bool {
		return r != ' ' && !unicode.IsGraphic(r) || r != ' ' && unicode.IsSpace(r) || r == utf8.RuneError
	}
	if strings.ContainsFunc(text, isUnusual) || strings.Contains(text, "  ") {
		return false
	}
	end, isBalanced := scanText(text)
	return isBalanced && end == len(text)
}

func (w *lineWriter) typeParams(defaults []string, mark string) {
	if len(defaults) == 0 {
		return
	}
	w.WriteByte('<')
	for index, fallback := range defaults {
		w.separate(index)
		w.WriteString(mark + strconv.Itoa(index))
		if fallback != "" {
			w.WriteString(" = ")
			w.text(fallback)
		}
	}
	w.WriteByte('>')
}

func (w *lineWriter) params(receiver string, params []Param) {
	w.WriteByte('(')
	before := 0
	if receiver != "" {
		before = 1
		w.WriteString(receiverMark)
		w.text(receiver)
	}
	for index, param := range params {
		w.separate(before + index)
		if param.Implicit {
			w.WriteString(implicitMark)
		}
		if param.Name != "" {
			w.text(param.Name)
			w.WriteString(": ")
		}
		w.text(param.Type)
		if param.Variadic {
			w.WriteString(variadicMark)
		}
		if param.Optional {
			w.WriteString(optionalMark)
		}
	}
	w.WriteByte(')')
}

func (w *lineWriter) bounds(bounds []string) {
	for _, bound := range bounds {
		subject, limit, _ := strings.Cut(bound, ": ")
		w.WriteString(" @where(")
		w.text(subject)
		w.WriteString(": ")
		w.text(limit)
		w.WriteByte(')')
	}
}

func (w *lineWriter) list(name string, items ...string) {
	if len(items) == 0 {
		return
	}
	w.WriteString(" @" + name + "(")
	for index, item := range items {
		w.separate(index)
		w.text(item)
	}
	w.WriteByte(')')
}

func (w *lineWriter) optional(name, text string) {
	if text != "" {
		w.list(name, text)
	}
}

func (w *lineWriter) flag(name string, isSet bool) {
	if isSet {
		w.WriteString(" @" + name)
	}
}

func (w *lineWriter) separate(index int) {
	if index > 0 {
		w.WriteString(", ")
	}
}

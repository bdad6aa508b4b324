package listing

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
)

// The limits of a saved listing.
const (
	maxLineLength = 1 << 20
	// maxAlternatives is how many parts a condition can join with `or`.
	maxAlternatives = 1000
)

// Read reads a saved listing of a program in the given language. An error names the line.
func Read(file *source.File, language model.Language) (*Listing, error) {
	r := reader{language: language, conditions: map[string]module.Condition{}}
	start, number := 0, 0
	for line := range strings.Lines(file.Text) {
		number++
		trimmed := strings.TrimSpace(line)
		indent := strings.Index(line, trimmed)
		at := file.Span(uint32(start+indent), uint32(start+indent+len(trimmed)))
		start += len(line)
		if err := r.line(at); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", source.DisplayPath(file.Path), number, err)
		}
	}
	switch {
	case !r.hasHeader:
		return nil, fmt.Errorf("%s is empty; `ex run api -o FILE` saves a listing", source.DisplayPath(file.Path))
	case !r.isWhole:
		return nil, fmt.Errorf("%s is cut short: the last line of a listing is `%s`", source.DisplayPath(file.Path), lastLine)
	}
	return New(language, r.entries), nil
}

type reader struct {
	language           model.Language
	hasHeader, isWhole bool
	entries            []*Entry
	conditions         map[string]module.Condition
}

func (r *reader) line(at source.Span) error {
	if at.End-at.Start > maxLineLength {
		return fmt.Errorf("the line is past the limit of %d bytes", maxLineLength)
	}
	text := withSingleSpaces(at.Text())
	switch {
	case text == "":
		return nil
	case !r.hasHeader && (strings.HasPrefix(text, headerPrefix) || !strings.HasPrefix(text, "#")):
		r.hasHeader = true
		return r.header(text)
	case strings.HasPrefix(text, "#"):
		return nil
	case r.isWhole:
		return fmt.Errorf("nothing can follow the line `%s`", lastLine)
	case text == lastLine:
		r.isWhole = true
		return nil
	}
	p := lineParser{reader: r, rest: text}
	entry := p.entry()
	if p.err != nil {
		return p.err
	}
	entry.At = at
	r.entries = append(r.entries, entry)
	return nil
}

// withSingleSpaces makes each run of white space one space, except in quotes. The writer quotes any text that has such a run.
func withSingleSpaces(line string) string {
	var text strings.Builder
	text.Grow(len(line))
	for line != "" {
		length := strings.IndexFunc(line, func(r rune) bool { return r == '"' || unicode.IsSpace(r) })
		switch {
		case line[0] == '"':
			length = cmp.Or(quotedLength(line), len(line)) // the parser refuses a quote that does not end
		case length < 0:
			length = len(line)
		case length == 0:
			text.WriteByte(' ')
			line = strings.TrimLeftFunc(line, unicode.IsSpace)
			continue
		}
		text.WriteString(line[:length])
		line = line[length:]
	}
	return text.String()
}

func (r *reader) header(text string) error {
	rest, isHeader := strings.CutPrefix(text, headerPrefix)
	digits, language, _ := strings.Cut(rest, ", ")
	written, err := strconv.Atoi(digits)
	switch {
	case !isHeader || err != nil || written < 1:
		return fmt.Errorf("this is no listing of `ex run api`, whose first line starts with `%s%d`", headerPrefix, version)
	case written > version:
		return fmt.Errorf("the listing has version %d, and this ex reads up to version %d: upgrade ex", written, version)
	case language != r.language.Name():
		return fmt.Errorf("the listing is of a program in %q, and the target is in %s", abridged(language), r.language.Name())
	}
	return nil
}

// A lineParser reads one entry. After its first error, the rest is empty.
type lineParser struct {
	*reader
	rest string
	err  error
}

// entry = name " " kind [ "<" typeParams ">" ] [ "(" params ")" ] [ ": " text ] { " @" attribute } .
func (p *lineParser) entry() *Entry {
	e := &Entry{Name: p.name()}
	p.expect(" ")
	e.Kind = p.kind()
	if p.accept("<") {
		p.items(">", func() { p.typeParam(e) })
	}
	if p.accept("(") && !p.accept(")") {
		p.items(")", func() { p.param(e) })
	}
	if p.accept(": ") {
		e.Type = p.text()
	}
	for p.accept(" @") {
		p.attribute(e)
	}
	if p.rest != "" {
		p.fail("the end of the line")
	}
	return e
}

func (p *lineParser) name() string {
	written := p.rest
	var name string
	if strings.HasPrefix(p.rest, quoteMark) {
		name = p.text()
	} else {
		name, _, _ = strings.Cut(p.rest, " ")
		p.rest = p.rest[len(name):]
	}
	if Module(name) == "" || Path(name) == "" {
		p.rest = written
		p.fail("a name of the form `module:path`")
	}
	return name
}

func (p *lineParser) kind() model.SymbolKind {
	word := p.peekWord()
	for kind := model.Struct; kind <= model.Alias; kind++ {
		if kind.String() == word && kind != model.Parameter && kind != model.Test {
			p.expect(word)
			return kind
		}
	}
	p.fail("a kind such as `struct` or `function`")
	return model.Struct
}

// typeParam = ( "$" | "$$" ) position [ " = " text ] .
func (p *lineParser) typeParam(e *Entry) {
	p.expect(e.TypeParamMark() + strconv.Itoa(len(e.TypeParams)))
	fallback := ""
	if p.accept(" = ") {
		fallback = p.text()
	}
	e.TypeParams = append(e.TypeParams, fallback)
}

// param = "self " text | [ "implicit " ] [ text ": " ] text [ "..." ] [ " = _" ] .
func (p *lineParser) param(e *Entry) {
	if e.Receiver == "" && len(e.Params) == 0 && p.accept(receiverMark) {
		e.Receiver = p.text()
		return
	}
	param := Param{Implicit: p.accept(implicitMark)}
	param.Type = p.text()
	if p.accept(": ") {
		param.Name = param.Type
		param.Type = p.text()
	}
	param.Variadic = p.accept(variadicMark)
	param.Optional = p.accept(optionalMark)
	e.Params = append(e.Params, param)
}

// attribute = word [ "(" text { ", " text } ")" ] .
func (p *lineParser) attribute(e *Entry) {
	written := p.rest
	word := p.peekWord()
	p.expect(word)
	switch word {
	case "base":
		e.Bases = append(e.Bases, p.list()...)
	case "where":
		e.Bounds = append(e.Bounds, p.bound())
	case "can":
		e.Rights = append(e.Rights, p.list()...)
	case "must":
		e.Duties = append(e.Duties, p.list()...)
	case "value":
		e.Value = p.argument()
	case "layout":
		e.Layout = p.argument()
	case "impl":
		e.Impl = p.argument()
	case "deprecated":
		e.Deprecated = true
	case "hidden":
		e.Hidden = true
	case "generated":
		e.Generated = true
	case "if":
		e.Condition = p.condition(p.argument())
	default:
		p.rest = written
		p.fail("an attribute such as `can` or `if`")
	}
}

func (p *lineParser) bound() string {
	p.expect("(")
	written := p.rest
	subject := p.text()
	if strings.Contains(subject, ": ") {
		p.rest = written
		p.fail("a type parameter")
	}
	p.expect(": ")
	limit := p.text()
	p.expect(")")
	return subject + ": " + limit
}

func (p *lineParser) condition(text string) module.Condition {
	condition, known := p.conditions[text]
	if known || p.err != nil {
		return condition
	}
	condition, p.err = parseCondition(text)
	p.conditions[text] = condition
	return condition
}

// parseCondition reads what [module.Condition.String] writes.
//
//	condition = term { " or " term } .
//	term      = [ "not " ] name { " and " [ "not " ] name } .
func parseCondition(text string) (module.Condition, error) {
	whole := module.Never()
	if strings.Count(text, " or ") >= maxAlternatives {
		return whole, fmt.Errorf("the condition is past the limit of %d alternatives", maxAlternatives)
	}
	for alternative := range strings.SplitSeq(text, " or ") {
		var term module.Condition
		for literal := range strings.SplitSeq(alternative, " and ") {
			name, isNegated := strings.CutPrefix(literal, "not ")
			holds, known := module.When(name, !isNegated)
			if !known {
				return whole, fmt.Errorf("no condition is named %q", abridged(name))
			}
			term = term.And(holds)
		}
		whole = whole.Or(term)
	}
	if !whole.Possible() {
		return whole, errors.New("no configuration meets the condition")
	}
	return whole, nil
}

func (p *lineParser) list() (items []string) {
	p.expect("(")
	p.items(")", func() { items = append(items, p.text()) })
	return items
}

func (p *lineParser) argument() string {
	p.expect("(")
	text := p.text()
	p.expect(")")
	return text
}

func (p *lineParser) items(closer string, item func()) {
	item()
	for p.accept(", ") {
		item()
	}
	p.expect(closer)
}

// text reads a name, a type or a value, which is not empty.
func (p *lineParser) text() string {
	if rest, isQuoted := strings.CutPrefix(p.rest, quoteMark); isQuoted {
		length := quotedLength(rest)
		text, _ := strconv.Unquote(rest[:length]) // it is empty after an error
		if text == "" {
			p.fail("a text in quotes")
			return ""
		}
		p.rest = rest[length:]
		return text
	}
	end, isBalanced := scanText(p.rest)
	if end == 0 || !isBalanced {
		p.fail("a type with all its brackets")
		return ""
	}
	text := p.rest[:end]
	p.rest = p.rest[end:]
	return text
}

func (p *lineParser) peekWord() string {
	return p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "abcdefghijklmnopqrstuvwxyz"))]
}

func (p *lineParser) accept(mark string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, mark)
	return found
}

func (p *lineParser) expect(mark string) {
	if !p.accept(mark) {
		p.fail("`" + mark + "`")
	}
}

func (p *lineParser) fail(wanted string) {
	switch {
	case p.err != nil:
	case p.rest == "":
		p.err = fmt.Errorf("expected %s, and the line ends", wanted)
	default:
		p.err = fmt.Errorf("expected %s, and found %q", wanted, abridged(p.rest))
	}
	p.rest = ""
}

func abridged(text string) string { return source.Abridge(text, 40, "…") }

// Package code builds the text of JavaScript, and renders it with its source map.
//
// Text is composed by joining strings. Control characters in it stand for what only the renderer can know:
// the indentation, and the place in the source that the following code comes from. No literal holds one,
// since [Quote] escapes them.
package code

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	markStart = '\x01'
	markEnd   = '\x02'
	indent    = '\x0e'
	outdent   = '\x0f'
)

// Nowhere is the offset for code that comes from no place in the source.
const Nowhere = math.MaxUint32

// Mark says that the code after it comes from an offset in the source file.
func Mark(offset uint32) string {
	var storage [12]byte
	return string(append(strconv.AppendUint(append(storage[:0], markStart), uint64(offset), 10), markEnd))
}

// A Precedence says how tightly an expression holds together.
type Precedence uint8

// The precedences, loosest first.
const (
	Assignment Precedence = iota // also `? :` and `=>`
	Coalescing
	Or
	And
	Equality
	Relational
	Additive
	Multiplicative
	Unary
	Postfix
)

// A Purity says how freely an expression can be moved or repeated.
type Purity uint8

// The purities, freest first.
const (
	Constant Purity = iota // a literal, or a name that always has the same value
	Path                   // a variable or a field: cheap to repeat, but other code can change it
	Pure                   // it changes nothing, though it may panic
	Effect
)

// An Expr is an expression. The zero Expr is absent.
type Expr struct {
	Text       string
	Precedence Precedence
	Purity     Purity
}

// Atom returns a literal or a name that keeps its value.
func Atom(text string) Expr { return Expr{text, Postfix, Constant} }

// Variable returns a name that can be assigned.
func Variable(name string) Expr { return Expr{name, Postfix, Path} }

// Undefined is `none`.
func Undefined() Expr { return Atom("undefined") }

// True is the test that always holds.
func True() Expr { return Atom("true") }

// Exists reports whether the expression is present.
func (x Expr) Exists() bool { return x.Text != "" }

// At returns the text for a place that needs a precedence, in parentheses if it has a looser one.
func (x Expr) At(needed Precedence) string {
	// JavaScript does not mix `??` with `||` or `&&`.
	if x.Precedence < needed || needed == Coalescing && (x.Precedence == Or || x.Precedence == And) {
		return "(" + x.Text + ")"
	}
	return x.Text
}

// Leading returns the text for the start of a statement or the body of an arrow, where a brace would open a block.
func (x Expr) Leading() string {
	text := x.Text
	for text[0] == markStart {
		text = text[strings.IndexByte(text, markEnd)+1:]
	}
	if text[0] == '{' {
		return "(" + x.Text + ")"
	}
	return x.Text
}

// Dot selects a member by its name, or by what [Key] makes of one.
func (x Expr) Dot(name string) Expr { return x.DotAt("", name) }

// DotAt is like Dot, with a [Mark] before the name. A stack trace shows the call of a method there.
func (x Expr) DotAt(mark, name string) Expr {
	dot := "."
	if strings.HasPrefix(name, "[") {
		dot = ""
	}
	return Expr{x.At(Postfix) + dot + mark + name, Postfix, max(x.Purity, Path)}
}

// IsName reports whether a text is a name in ASCII, which can follow a dot as it is.
func IsName(text string) bool {
	isForeign := func(char rune) bool {
		return char >= utf8.RuneSelf || char != '_' && char != '$' && !unicode.IsLetter(char) && !unicode.IsDigit(char)
	}
	return text != "" && !unicode.IsDigit(rune(text[0])) && !strings.ContainsFunc(text, isForeign)
}

// Key returns any text as the name of a member: `size` or `["the size"]`.
func Key(text string) string {
	if IsName(text) {
		return text
	}
	return "[" + Quote(text).Text + "]"
}

// Index selects an element.
func (x Expr) Index(index Expr) Expr {
	return Expr{x.At(Postfix) + "[" + index.Text + "]", Postfix, max(x.Purity, index.Purity, Path)}
}

// Call calls a function that is as pure as given.
func (x Expr) Call(purity Purity, args ...Expr) Expr {
	return Enclose(x.At(Postfix)+"(", args, ")", max(purity, x.Purity))
}

// Enclose lists expressions between two texts.
func Enclose(open string, items []Expr, closer string, purity Purity) Expr {
	var text strings.Builder
	text.WriteString(open)
	for index, item := range items {
		if index > 0 {
			text.WriteString(", ")
		}
		text.WriteString(item.Text)
		purity = max(purity, item.Purity)
	}
	text.WriteString(closer)
	return Expr{text.String(), Postfix, purity}
}

// Array makes an array.
func Array(items ...Expr) Expr { return Enclose("[", items, "]", Pure) }

// Object makes an object of items from [Property].
func Object(properties ...Expr) Expr {
	if len(properties) == 0 {
		return Expr{"{}", Postfix, Pure}
	}
	return Enclose("{ ", properties, " }", Pure)
}

// Property is an item of an [Object].
func Property(name string, value Expr) Expr {
	return Expr{name + ": " + value.Text, Assignment, value.Purity}
}

// Spread is an item that stands for all the elements of a collection.
func Spread(collection Expr) Expr {
	return Expr{"..." + collection.Text, Assignment, collection.Purity}
}

// Unspread returns the collection of a [Spread], and reports whether the expression is one.
func (x Expr) Unspread() (collection Expr, isSpread bool) {
	text, isSpread := strings.CutPrefix(x.Text, "...")
	return Expr{Text: text, Purity: x.Purity}, isSpread
}

// IsSpread reports whether an argument or an item is a [Spread].
func (x Expr) IsSpread() bool {
	_, isSpread := x.Unspread()
	return isSpread
}

// Prefix applies an operator such as `!` or `typeof `.
func Prefix(operator string, operand Expr) Expr {
	needed := Unary
	if operator == "-" {
		needed = Postfix // `--x` is another operator
	}
	return Expr{operator + operand.At(needed), Unary, max(operand.Purity, Pure)}
}

// Binary applies an operator that groups to the left.
func Binary(left Expr, operator string, right Expr) Expr {
	precedence := precedenceOf(operator)
	tighter := precedence + 1
	if precedence == Coalescing {
		tighter = Equality
	}
	return Expr{left.At(precedence) + " " + operator + " " + right.At(tighter), precedence, max(left.Purity, right.Purity, Pure)}
}

func precedenceOf(operator string) Precedence {
	switch operator {
	case "??":
		return Coalescing
	case "||":
		return Or
	case "&&":
		return And
	case "===", "!==":
		return Equality
	case "+", "-":
		return Additive
	case "*", "/", "%":
		return Multiplicative
	}
	return Relational
}

// Both joins two tests with `&&`, and leaves out one that always holds.
func Both(left, right Expr) Expr {
	switch True() {
	case left:
		return right
	case right:
		return left
	}
	return Binary(left, "&&", right)
}

// Either joins tests that change nothing with `||`. With no tests, it is false.
// It takes them all at once, since a chain of [Binary] would copy the text again for each.
func Either(tests ...Expr) Expr {
	switch {
	case len(tests) == 0:
		return Atom("false")
	case len(tests) == 1:
		return tests[0]
	case slices.Contains(tests, True()):
		return True()
	}
	texts := []string{tests[0].At(Or)}
	purity := max(tests[0].Purity, Pure)
	for _, test := range tests[1:] {
		texts = append(texts, test.At(And))
		purity = max(purity, test.Purity)
	}
	return Expr{strings.Join(texts, " || "), Or, purity}
}

// Not negates a test.
func Not(test Expr) Expr {
	if name, ok := strings.CutSuffix(test.Text, " !== undefined"); ok && test.Precedence == Equality {
		return Expr{name + " === undefined", Equality, test.Purity}
	}
	return Prefix("!", test)
}

// Conditional is `test ? then : otherwise`.
func Conditional(test, then, otherwise Expr) Expr {
	text := test.At(Or) + " ? " + then.At(Or) + " : " + otherwise.Text
	return Expr{text, Assignment, max(test.Purity, then.Purity, otherwise.Purity, Pure)}
}

// Arrow is a function whose body is one expression.
func Arrow(params string, body Expr) Expr {
	return Expr{"(" + params + ") => " + body.Leading(), Assignment, Pure}
}

// Quote returns a string literal.
func Quote(text string) Expr { return Atom(`"` + Escape(text, '"') + `"`) }

// Escape returns a text as it stands between quotes of a kind. It is harmless within an HTML script too.
func Escape(text string, quote rune) string {
	var escaped strings.Builder
	for offset, char := range text {
		rest := text[offset:]
		switch {
		case char == quote, char == '\\', char == '$' && quote == '`':
			escaped.WriteByte('\\')
			escaped.WriteRune(char)
		case char == '\n':
			escaped.WriteString(`\n`)
		case char == '\t':
			escaped.WriteString(`\t`)
		case char < ' ', char == '\u2028', char == '\u2029', strings.HasPrefix(rest, "</"), strings.HasPrefix(rest, "<!--"):
			fmt.Fprintf(&escaped, `\u%04x`, char)
		default:
			escaped.WriteRune(char)
		}
	}
	return escaped.String()
}

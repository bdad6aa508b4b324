// Package markup writes HTML and SVG in which every string is escaped, unless its type says that it is markup.
//
// A parameter for markup takes a constant and nothing else, so forgetting to escape does not compile:
//
//	w.Element("<b>", name, "</b>")  // name is escaped
//	w.Markup("<b>" + name + "</b>") // cannot use a string as a constant
//
// Escaped text is safe in an element and in a double-quoted attribute. Whether a URL may be linked to
// is the caller's to decide.
package markup

import (
	"fmt"
	"strings"
)

// A constant is markup that stands in the source of ex. No other package can name this type,
// so only an untyped string constant converts to it.
type constant string

// HTML is a piece of markup whose text has been escaped. The zero value is empty.
type HTML struct{ markup string }

// String returns the markup.
func (h HTML) String() string { return h.markup }

// Constant returns a constant as a value that can be stored and passed on.
func Constant(markup constant) HTML { return HTML{string(markup)} }

// Trusted takes the output of a library that does its own escaping, such as a Markdown renderer.
// It is the only way for a string to become markup unescaped.
func Trusted(markup string) HTML { return HTML{markup} }

// Sprintf formats markup as [fmt.Sprintf] does. An int or an [HTML] is put in as it is.
// Any other argument is turned into a string and escaped.
func Sprintf(format constant, args ...any) HTML {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case int, HTML:
			safe[i] = arg
		default:
			safe[i] = string(appendEscaped(nil, fmt.Sprint(arg)))
		}
	}
	return HTML{fmt.Sprintf(string(format), safe...)}
}

// Concat joins pieces of markup.
func Concat(pieces ...HTML) HTML {
	var joined strings.Builder
	for _, piece := range pieces {
		joined.WriteString(piece.markup)
	}
	return HTML{joined.String()}
}

// Package mdtext puts plain text into Markdown so that it stays text.
package mdtext

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/util"

	"ex/transformers/internal/markup"
)

// Literal returns text on one line, with all that Markdown could give a meaning escaped.
func Literal(text string) string {
	var escaped strings.Builder
	onlyDigits := true // so far
	for i, c := range strings.ToValidUTF8(text, "\uFFFD") {
		inWord := i > 0 && util.IsAlphaNumeric(escaped.String()[escaped.Len()-1])
		switch {
		case c < ' ':
			c = ' '
		case c == '<':
			escaped.WriteString("&lt;")
			continue
		case strings.ContainsRune("\\`*[]&|~", c), // these have a meaning anywhere
			c == '_' && !inWord,                           // emphasis, but not in snake_case
			i == 0 && strings.ContainsRune("#>-+=!", c),   // a heading, a quote or a list
			i > 0 && onlyDigits && (c == '.' || c == ')'): // a numbered list
			escaped.WriteByte('\\')
		}
		onlyDigits = onlyDigits && '0' <= c && c <= '9'
		escaped.WriteRune(c)
	}
	return escaped.String()
}

// ticks returns a run of at least the given number of backticks that is longer than any in text.
func ticks(text string, least int) string {
	run := 0
	for i := range len(text) {
		run++
		if text[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// Code returns text as a code span.
func Code(text string) string {
	text = strings.Map(func(c rune) rune { return max(c, ' ') }, text)
	mark := ticks(text, 1)
	if len(mark) > 1 || text == "" {
		text = " " + text + " "
	}
	return mark + text + mark
}

// Fence returns text as a code block.
func Fence(label, text string) string {
	mark := ticks(text, 3)
	text = strings.ToValidUTF8(strings.ReplaceAll(text, "\r", ""), "\uFFFD")
	label = strings.ToLower(strings.Map(labelRune, label))
	return mark + label + "\n" + strings.TrimSuffix(text, "\n") + "\n" + mark
}

// labelRune drops the characters that cannot be part of a language's name.
func labelRune(c rune) rune {
	if c == '+' || c < utf8.RuneSelf && util.IsAlphaNumeric(byte(c)) {
		return c
	}
	return -1
}

// Link returns a link with a text that is already Markdown.
func Link(text, url string) string {
	url = string(util.URLEscape([]byte(url)))
	url = strings.ReplaceAll(url, "(", "%28")
	url = strings.ReplaceAll(url, ")", "%29")
	return "[" + text + "](" + url + ")"
}

// Anchor returns an empty element that a link can lead to.
func Anchor(id string) string { return markup.Sprintf(`<a id="%s"></a>`, id).String() }

// Cell returns Markdown as it has to stand in a table.
func Cell(markdown string) string {
	return strings.NewReplacer("\n\n", " ", "\n", " ", `\|`, `\|`, "|", `\|`).Replace(markdown)
}

package prose

import "strings"

// AppendHTML appends Markdown as HTML blocks.
func (r *Renderer) AppendHTML(to []byte, markdown string, setting Setting) []byte {
	if isOperator(markdown) {
		return append(AppendEscaped(append(to, "<p><code>"...), markdown), "</code></p>\n"...)
	}
	if simple, ok := appendSimple(to, markdown, setting.Symbol != nil); ok {
		return simple
	}
	if !isTame(markdown) {
		return append(AppendEscaped(append(to, "<pre>"...), markdown), "</pre>\n"...)
	}
	if setting.Symbol != nil || setting.File != nil || setting.Overview {
		return r.appendParsed(to, markdown, setting)
	}
	key := renderedKey{markdown, setting.TopHeading}
	if _, known := r.rendered[key]; !known {
		if len(r.rendered) == maxRendered {
			clear(r.rendered)
		}
		to = r.appendParsed(to, markdown, setting)
		r.rendered[key] = r.output.String()
		return to
	}
	return append(to, r.rendered[key]...)
}

const maxRendered = 256

type renderedKey struct {
	markdown   string
	topHeading int
}

func (r *Renderer) appendParsed(to []byte, markdown string, setting Setting) []byte {
	source := clean(markdown)
	document := r.parse(source, setting)
	r.output.Reset()
	_ = r.markdownFor(source).Renderer().Render(r.buffered, source, document) // a buffer takes every write
	return append(to, r.output.Bytes()...)
}

// isOperator reports whether a comment is only a few signs, such as `>=`, which are not meant as Markdown.
func isOperator(text string) bool {
	return text != "" && len(text) <= 4 && strings.Trim(text, "!#$%&*+-./:<=>?@^|~") == ""
}

func clean(markdown string) []byte {
	return []byte(strings.ToValidUTF8(strings.ReplaceAll(markdown, "\r\n", "\n"), "\uFFFD"))
}

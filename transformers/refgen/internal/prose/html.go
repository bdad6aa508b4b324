package prose

import (
	"slices"
	"strings"

	"ex/transformers/internal/markup"
)

// maxCached is how many comments a renderer remembers the HTML of.
const maxCached = 1024

// A cacheKey is all that the HTML of a comment without links depends on.
type cacheKey struct {
	markdown   string
	topHeading int
}

// HTML returns Markdown as HTML blocks.
func (r *Renderer) HTML(markdown string, setting Setting) markup.HTML {
	switch {
	case markdown == "":
		return markup.HTML{}
	case isOperator(markdown):
		return markup.Sprintf("<p><code>%s</code></p>\n", markdown)
	case !isWithinLimits(markdown):
		return markup.Sprintf("<pre>%s</pre>\n", markdown)
	case setting.Symbol != nil || setting.File != nil || setting.Overview:
		return r.render(markdown, setting)
	}
	key := cacheKey{markdown, setting.TopHeading}
	html, cached := r.cache[key]
	if !cached {
		if len(r.cache) == maxCached {
			clear(r.cache)
		}
		html = r.render(markdown, setting)
		r.cache[key] = html
	}
	return html
}

func (r *Renderer) render(markdown string, setting Setting) markup.HTML {
	source := clean(markdown)
	document := r.parse(source, setting)
	r.output.Reset()
	_ = r.html.Render(r.buffered, source, document, r.renderContext) // a buffer takes every write
	// goldmark and chroma escape all text, our parser makes no node of raw HTML, and confine has checked each link.
	return markup.Trusted(r.output.String())
}

// isOperator reports whether a comment is only a few signs, such as `>=`, which are not meant as Markdown.
func isOperator(text string) bool {
	return text != "" && len(text) <= 4 && strings.Trim(text, "!#$%&*+-./:<=>?@^|~") == ""
}

// clean returns text as UTF-8 with Unix line ends, and with U+FFFD for each control character that a page cannot hold.
func clean(text string) []byte {
	text = strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "\uFFFD")
	cleaned := []byte(text)
	if !slices.ContainsFunc(cleaned, isControl) {
		return cleaned
	}
	cleaned = cleaned[:0]
	for _, c := range []byte(text) {
		if isControl(c) {
			cleaned = append(cleaned, "\uFFFD"...)
		} else {
			cleaned = append(cleaned, c)
		}
	}
	return cleaned
}

// isControl reports whether a byte is a control character other than white space.
func isControl(c byte) bool { return c < '\t' || '\r' < c && c < ' ' || c == 0x7f }

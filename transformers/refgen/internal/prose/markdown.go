package prose

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// Markdown returns Markdown that means to any reader what the HTML of the same text does.
func (r *Renderer) Markdown(markdown string, setting Setting) string {
	if isOperator(markdown) {
		return Code(markdown)
	}
	if !isTame(markdown) {
		return Fence("", string(clean(markdown)))
	}
	source := clean(markdown)
	return markdownWriter{source}.blocks(r.parse(source, setting), "\n\n")
}

// Literal returns text on one line, with all that Markdown could give a meaning escaped.
func Literal(text string) string {
	var escaped strings.Builder
	digits := true
	for i, c := range strings.ToValidUTF8(text, "\uFFFD") {
		inWord := i > 0 && isAlphanumeric(escaped.String()[escaped.Len()-1])
		switch {
		case c < ' ':
			c = ' '
		case c == '<':
			escaped.WriteString("&lt;")
			continue
		case strings.ContainsRune("\\`*[]&|~", c), c == '_' && !inWord, i == 0 && strings.ContainsRune("#>-+=!", c), digits && i > 0 && (c == '.' || c == ')'):
			escaped.WriteByte('\\')
		}
		digits = digits && '0' <= c && c <= '9'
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
	return mark + strings.ToLower(strings.Map(labelRune, label)) + "\n" + strings.TrimSuffix(text, "\n") + "\n" + mark
}

func labelRune(c rune) rune {
	if c == '+' || c < 0x80 && isAlphanumeric(byte(c)) {
		return c
	}
	return -1
}

// Link returns a link with a text that is already Markdown.
func Link(text, url string) string {
	url = string(util.URLEscape([]byte(url), false))
	return "[" + text + "](" + strings.ReplaceAll(strings.ReplaceAll(url, "(", "%28"), ")", "%29") + ")"
}

// Cell returns Markdown as it has to stand in a table.
func Cell(markdown string) string {
	return strings.NewReplacer("\n\n", " ", "\n", " ", `\|`, `\|`, "|", `\|`).Replace(markdown)
}

// A markdownWriter writes a parsed document back.
type markdownWriter struct{ source []byte }

func (w markdownWriter) blocks(parent ast.Node, separator string) string {
	var blocks []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if block := w.block(node); block != "" {
			blocks = append(blocks, block)
		}
	}
	return strings.Join(blocks, separator)
}

func (w markdownWriter) block(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Heading:
		anchor := ""
		if id, ok := node.AttributeString("id"); ok {
			anchor = `<a id="` + string(id.([]byte)) + `"></a>`
		}
		return strings.Repeat("#", node.Level) + " " + anchor + strings.ReplaceAll(w.inlines(node), "\n", " ")
	case *ast.ThematicBreak:
		return "***"
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return Fence(codeLabel(node, w.source), string(node.Lines().Value(w.source)))
	case *ast.Blockquote:
		return "> " + strings.ReplaceAll(w.blocks(node, "\n\n"), "\n", "\n> ")
	case *ast.List:
		return w.list(node)
	case *gfm.Table:
		return w.table(node)
	}
	return w.inlines(node)
}

func (w markdownWriter) list(list *ast.List) string {
	separator := "\n\n"
	if list.IsTight {
		separator = "\n"
	}
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := string(list.Marker) + " "
		if list.IsOrdered() {
			marker = strconv.Itoa(min(list.Start+len(items), 999_999_999)) + marker
		}
		items = append(items, marker+strings.ReplaceAll(w.blocks(item, separator), "\n", "\n"+strings.Repeat(" ", len(marker))))
	}
	return strings.Join(items, separator)
}

func (w markdownWriter) table(table *gfm.Table) string {
	var rows []string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, Cell(w.inlines(cell)))
		}
		rows = append(rows, "| "+strings.Join(cells, " | ")+" |")
		if len(rows) == 1 {
			rows = append(rows, "|"+strings.Repeat("---|", row.ChildCount()))
		}
	}
	return strings.Join(rows, "\n")
}

func (w markdownWriter) inlines(parent ast.Node) string {
	var text strings.Builder
	// Text is escaped a line at a time, since what a character means depends on its neighbours.
	var pending []byte
	flush := func() {
		text.WriteString(Literal(string(pending)))
		pending = pending[:0]
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.String:
			pending = append(pending, node.Value...)
		case *ast.Text:
			pending = append(pending, util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(node.Value(w.source))))...)
			if node.SoftLineBreak() || node.HardLineBreak() {
				flush()
				if node.HardLineBreak() {
					text.WriteString("  ")
				}
				text.WriteString("\n")
			}
		default:
			// A link after an exclamation mark would be an image.
			if before, ok := strings.CutSuffix(string(pending), "!"); ok {
				pending = pending[:len(before)]
				flush()
				text.WriteString(`\!`)
			}
			flush()
			text.WriteString(w.inline(node))
		}
	}
	flush()
	return text.String()
}

func (w markdownWriter) inline(node ast.Node) string {
	switch node := node.(type) {
	case *ast.CodeSpan:
		var code []byte
		for part := node.FirstChild(); part != nil; part = part.NextSibling() {
			code = append(code, part.(*ast.Text).Value(w.source)...)
		}
		return Code(string(code))
	case *ast.Emphasis:
		return strings.Repeat("*", node.Level) + w.inlines(node) + strings.Repeat("*", node.Level)
	case *gfm.Strikethrough:
		return "~~" + w.inlines(node) + "~~"
	case *gfm.TaskCheckBox:
		if node.IsChecked {
			return "[x] "
		}
		return "[ ] "
	case *ast.Link:
		return Link(w.inlines(node), string(node.Destination))
	case *ast.AutoLink:
		if node.AutoLinkType == ast.AutoLinkEmail {
			return Literal(string(node.Label(w.source)))
		}
		return "<" + string(util.URLEscape(node.URL(w.source), false)) + ">"
	}
	return w.inlines(node)
}

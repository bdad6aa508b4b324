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
	if !isWithinLimits(markdown) {
		return Fence("", string(clean(markdown)))
	}
	source := clean(markdown)
	return markdownWriter{source}.blocks(r.parse(source, setting), "\n\n")
}

// maxListNumber is the highest number that Markdown takes for a list's item.
const maxListNumber = 999_999_999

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
			anchor = Anchor(string(id.([]byte)))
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
			marker = strconv.Itoa(min(list.Start+len(items), maxListNumber)) + marker
		}
		indentation := strings.Repeat(" ", len(marker))
		content := strings.ReplaceAll(w.blocks(item, separator), "\n", "\n"+indentation)
		items = append(items, marker+content)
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
			pending = append(pending, unescape(node.Value(w.source))...)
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

// unescape returns the characters that Markdown's backslashes and entities stand for.
func unescape(text []byte) []byte {
	text = util.UnescapePunctuations(text)
	text = util.ResolveNumericReferences(text)
	return util.ResolveEntityNames(text)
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

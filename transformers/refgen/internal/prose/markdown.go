package prose

import (
	"slices"
	"strconv"
	"strings"

	"ex/transformers/internal/mdtext"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/util"
)

// Markdown returns Markdown that means to any reader what the HTML of the same text does.
func (r *Renderer) Markdown(markdown string, setting Setting) string {
	if isOperator(markdown) {
		return mdtext.Code(markdown)
	}
	if !isWithinLimits(markdown) {
		return mdtext.Fence("", string(clean(markdown)))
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
		if id, ok := node.Attribute("id"); ok {
			anchor = mdtext.Anchor(id.Value(w.source))
		}
		return strings.Repeat("#", node.Level) + " " + anchor + strings.ReplaceAll(w.inlines(node), "\n", " ")
	case *ast.ThematicBreak:
		return "***"
	case *ast.CodeBlock:
		label, _ := node.Language(w.source)
		return mdtext.Fence(label, node.Value.Str(w.source))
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
		content := checkBox(item) + strings.ReplaceAll(w.blocks(item, separator), "\n", "\n"+indentation)
		items = append(items, marker+content)
	}
	return strings.Join(items, separator)
}

// checkBox returns the start of an item that is a task, and nothing for any other.
func checkBox(item ast.Node) string {
	switch status, _ := extension.TaskStatusOf(item); status {
	case extension.TaskStatusCompleted:
		return "[x] "
	case extension.TaskStatusActive:
		return "[ ] "
	}
	return ""
}

func (w markdownWriter) table(table *gfm.Table) string {
	var rows []string
	all := []ast.Node{table.FirstChild()}
	if body := table.FirstChild().NextSibling(); body != nil {
		all = slices.AppendSeq(all, body.Children())
	}
	for _, row := range all {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, mdtext.Cell(w.inlines(cell)))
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
		text.WriteString(mdtext.Literal(string(pending)))
		pending = pending[:0]
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			pending = append(pending, node.Value.Value(w.source)...)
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
		return mdtext.Code(node.Value.Value(w.source))
	case *ast.Emphasis, *ast.Strong:
		marks := strings.Repeat("*", markSize(node))
		return marks + w.inlines(node) + marks
	case *gfm.Strikethrough:
		return "~~" + w.inlines(node) + "~~"
	case *ast.Link:
		return mdtext.Link(w.inlines(node), node.Destination.Value(w.source))
	case *ast.AutoLink:
		label, url := node.Label.Value(w.source), node.Destination.Value(w.source)
		if url == "mailto:"+label {
			return mdtext.Literal(label)
		}
		return "<" + string(util.URLEscape([]byte(url))) + ">"
	}
	return w.inlines(node)
}

package prose

import (
	"bytes"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// confine fits a document's headings into its page, and turns each link that is unsafe or dead into text.
func (r *Renderer) confine(document ast.Node, source []byte) {
	if isPlainParagraph(document) {
		return
	}
	if title, ok := document.FirstChild().(*ast.Heading); ok && title.Level == 1 && r.setting.Overview {
		document.RemoveChild(title)
	}
	// The nodes are listed first, since changing a tree would upset the walk.
	var headings []*ast.Heading
	var links, emphases []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns only our errors
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			headings = append(headings, node)
		case *ast.Emphasis, *ast.Strong:
			emphases = append(emphases, node)
		case *ast.Link, *ast.Image, *ast.AutoLink:
			links = append(links, node)
		}
		return ast.WalkContinue, nil
	})
	shiftHeadings(headings, r.setting.TopHeading)
	var anchors map[string]bool
	if r.setting.Overview {
		anchors = addAnchors(headings, source)
	}
	for _, emphasis := range emphases {
		restoreCode(emphasis, source)
	}
	for _, link := range links {
		r.confineLink(link, source, anchors)
	}
}

// isPlainParagraph reports whether a document is one paragraph of text and code, as most comments are.
func isPlainParagraph(document ast.Node) bool {
	paragraph, ok := document.FirstChild().(*ast.Paragraph)
	if !ok || paragraph.NextSibling() != nil {
		return false
	}
	for node := paragraph.FirstChild(); node != nil; node = node.NextSibling() {
		if kind := node.Kind(); kind != ast.KindText && kind != ast.KindCodeSpan {
			return false
		}
	}
	return true
}

// shiftHeadings moves all headings by the same amount, so that the highest has the level top.
func shiftHeadings(headings []*ast.Heading, top int) {
	const lowest = 6
	highest := lowest
	for _, heading := range headings {
		highest = min(highest, heading.Level)
	}
	for _, heading := range headings {
		heading.Level = min(heading.Level-highest+top, lowest)
	}
}

// anchorPrefix keeps a README's anchors apart from those of the page that it is on.
const anchorPrefix = "readme-"

// addAnchors gives each heading an anchor, and returns the set of them.
func addAnchors(headings []*ast.Heading, source []byte) map[string]bool {
	ids := parser.NewIDs()
	anchors := map[string]bool{}
	for _, heading := range headings {
		id := anchorPrefix + string(ids.Generate(text.NewLinesFromSegments(heading.Source()).Bytes(source), ast.KindHeading))
		heading.SetAttribute("id", text.NewMultiLineValueFromString(id, text.IdentityDecoder))
		anchors[id] = true
	}
	return anchors
}

func (r *Renderer) confineLink(node ast.Node, source []byte, anchors map[string]bool) {
	parent := node.Parent()
	var destination string
	switch node := node.(type) {
	case *ast.AutoLink:
		// `<std::string>` has the form of a link too.
		if !isWeb(node.Destination.Value(source)) {
			parent.ReplaceChild(node, literal(node.Text.Value(source)))
		}
		return
	case *ast.Image:
		destination = node.Destination.Value(source)
	case *ast.Link:
		if _, ours := node.Attribute(trusted); ours {
			return
		}
		destination = node.Destination.Value(source)
	}
	// An image becomes a link to itself, or just its description within another link.
	if url := r.resolve(destination, anchors); url != "" && !isInLink(node) {
		link := ast.NewLink(verbatim(url))
		parent.InsertBefore(node, link)
		link.AppendChild(node)
		if !node.HasChildren() {
			link.AppendChild(literal("link"))
		}
	}
	unwrap(node)
}

// unwrap puts a node's children in its place.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(node, node.FirstChild())
	}
	parent.RemoveChild(node)
}

func literal(content string) ast.Node { return ast.NewText(verbatim(content)) }

// verbatim returns a value in which a backslash and an ampersand stand for themselves.
func verbatim(content string) text.SingleLineValue {
	return text.NewSingleLineValueFromString(content, text.IdentityDecoder)
}

// markSize returns how many marks stand on each side of an emphasis.
func markSize(emphasis ast.Node) int {
	if emphasis.Kind() == ast.KindStrong {
		return 2
	}
	return 1
}

// restoreCode undoes emphasis whose marks are part of code, as in `__FILE__`, `a*b*c` or `x-*, y-*`.
func restoreCode(emphasis ast.Node, source []byte) {
	first, ok := emphasis.FirstChild().(*ast.Text)
	last, isText := emphasis.LastChild().(*ast.Text)
	if !ok || !isText {
		return
	}
	from, to := first.Value.Index().Start, last.Value.Index().Stop
	start := from - markSize(emphasis)
	if start < 0 || to < from {
		return
	}
	marks := string(source[start:from])
	isOperator := marks == "*" && start > 0 && isPartOfWord(source[start-1])
	isName := marks == "__" && !bytes.ContainsAny(source[from:to], " \n")
	if isOperator || isName {
		emphasis.InsertBefore(first, literal(marks))
		emphasis.AppendChild(literal(marks))
		unwrap(emphasis)
	}
}

func isPartOfWord(c byte) bool { return util.IsAlphaNumeric(c) || c == '-' || c == '.' || c == '/' }

func isInLink(node ast.Node) bool {
	for node = node.Parent(); node != nil; node = node.Parent() {
		if node.Kind() == ast.KindLink {
			return true
		}
	}
	return false
}

func isWeb(url string) bool {
	if strings.HasPrefix(url, "mailto:") {
		return true
	}
	scheme, _, found := strings.Cut(url, "://")
	return found && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http"))
}

// resolve returns the URL for a link's destination, or nothing if it is neither on the web nor in the site.
func (r *Renderer) resolve(destination string, anchors map[string]bool) string {
	if isWeb(destination) {
		return destination
	}
	if r.setting.Symbol != nil {
		if url, known := r.setting.Symbol(destination); known {
			return url
		}
	}
	if id, ok := strings.CutPrefix(destination, "#"); ok && anchors[anchorPrefix+id] {
		return "#" + anchorPrefix + id
	}
	parsed, err := url.Parse(destination)
	if err != nil || r.setting.File == nil || !isRelativePath(parsed) {
		return ""
	}
	return r.setting.File(parsed.Path)
}

func isRelativePath(u *url.URL) bool {
	return u.Scheme == "" && u.Host == "" && u.Path != "" && u.Path[0] != '/'
}

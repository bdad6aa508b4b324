package prose

import (
	"bytes"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// confine fits a document's headings into its page, and turns each link that is unsafe or dead into text.
func (r *Renderer) confine(document ast.Node, source []byte) {
	if isPlainParagraph(document) {
		return
	}
	if title, ok := document.FirstChild().(*ast.Heading); ok && title.Level == 1 && r.setting.Overview {
		document.RemoveChild(document, title)
	}
	// The nodes are listed first, since changing a tree would upset the walk.
	var headings []*ast.Heading
	var links []ast.Node
	var emphases []*ast.Emphasis
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns only our errors
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			headings = append(headings, node)
		case *ast.Emphasis:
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
	ids := parser.NewContext().IDs()
	anchors := map[string]bool{}
	for _, heading := range headings {
		id := anchorPrefix + string(ids.Generate(heading.Lines().Value(source), ast.KindHeading))
		heading.SetAttributeString("id", []byte(id))
		anchors[id] = true
	}
	return anchors
}

func (r *Renderer) confineLink(node ast.Node, source []byte, anchors map[string]bool) {
	parent := node.Parent()
	var destination []byte
	switch node := node.(type) {
	case *ast.AutoLink:
		// `<std::string>` has the form of a link too.
		if node.AutoLinkType == ast.AutoLinkURL && !isWeb(string(node.URL(source))) {
			parent.ReplaceChild(parent, node, literal("<"+string(node.Label(source))+">"))
		}
		return
	case *ast.Image:
		destination = node.Destination
	case *ast.Link:
		if _, ours := node.AttributeString(trusted); ours {
			return
		}
		destination = node.Destination
	}
	// An image becomes a link to itself, or just its description within another link.
	if url := r.resolve(string(destination), anchors); url != "" && !isInLink(node) {
		link := ast.NewLink()
		link.Destination = []byte(url)
		parent.InsertBefore(parent, node, link)
		link.AppendChild(link, node)
		if !node.HasChildren() {
			link.AppendChild(link, literal("link"))
		}
	}
	unwrap(node)
}

// unwrap puts a node's children in its place.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}

func literal(text string) ast.Node {
	node := ast.NewString([]byte(text))
	node.SetRaw(true)
	return node
}

// restoreCode undoes emphasis whose marks are part of code, as in `__FILE__`, `a*b*c` or `x-*, y-*`.
func restoreCode(emphasis *ast.Emphasis, source []byte) {
	first, ok := emphasis.FirstChild().(*ast.Text)
	last, isText := emphasis.LastChild().(*ast.Text)
	if !ok || !isText || first.Segment.Start < emphasis.Level || last.Segment.Stop < first.Segment.Start {
		return
	}
	start := first.Segment.Start - emphasis.Level
	marks := string(source[start:first.Segment.Start])
	inner := source[first.Segment.Start:last.Segment.Stop]
	isOperator := marks == "*" && start > 0 && isPartOfWord(source[start-1])
	isName := marks == "__" && !bytes.ContainsAny(inner, " \n")
	if isOperator || isName {
		emphasis.InsertBefore(emphasis, first, literal(marks))
		emphasis.AppendChild(emphasis, literal(marks))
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

package prose

import (
	"bytes"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
)

// confine fits a document's headings into its page, and turns each link that is unsafe or dead into text.
func (r *Renderer) confine(document ast.Node, source []byte) {
	if title, ok := document.FirstChild().(*ast.Heading); ok && title.Level == 1 && r.setting.Overview {
		document.RemoveChild(document, title)
	}
	var headings []*ast.Heading
	var links []ast.Node
	var emphases []*ast.Emphasis
	top := 6
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Heading:
			if entering {
				headings, top = append(headings, node), min(top, node.Level)
			}
		case *ast.Emphasis:
			if entering {
				emphases = append(emphases, node)
			}
		case *ast.Link, *ast.Image, *ast.AutoLink:
			if entering {
				links = append(links, node)
			}
		}
		return ast.WalkContinue, nil
	})
	ids, anchors := parser.NewContext().IDs(), map[string]bool{}
	for _, heading := range headings {
		heading.Level = min(heading.Level-top+r.setting.TopHeading, 6)
		if r.setting.Overview {
			id := "readme-" + string(ids.Generate(heading.Lines().Value(source), ast.KindHeading))
			heading.SetAttributeString("id", []byte(id))
			anchors[id] = true
		}
	}
	for _, emphasis := range emphases {
		restoreCode(emphasis, source)
	}
	for _, link := range links {
		r.confineLink(link, source, anchors)
	}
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
	marks, inner := string(source[start:first.Segment.Start]), source[first.Segment.Start:last.Segment.Stop]
	attached := marks == "*" && start > 0 && (isAlphanumeric(source[start-1]) || strings.IndexByte("-./", source[start-1]) >= 0)
	if attached || marks == "__" && !bytes.ContainsAny(inner, " \n") {
		emphasis.InsertBefore(emphasis, first, literal(marks))
		emphasis.AppendChild(emphasis, literal(marks))
		unwrap(emphasis)
	}
}

func isInLink(node ast.Node) bool {
	for node = node.Parent(); node != nil; node = node.Parent() {
		if node.Kind() == ast.KindLink {
			return true
		}
	}
	return false
}

func isWeb(url string) bool {
	scheme, _, _ := strings.Cut(url, "://")
	return scheme != url && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")) || strings.HasPrefix(url, "mailto:")
}

func (r *Renderer) resolve(destination string, anchors map[string]bool) string {
	if isWeb(destination) {
		return destination
	}
	if id, ok := strings.CutPrefix(destination, "#"); ok && anchors["readme-"+id] {
		return "#readme-" + id
	}
	parsed, err := url.Parse(destination)
	if err != nil || r.setting.File == nil || parsed.Scheme != "" || parsed.Host != "" || parsed.Path == "" || parsed.Path[0] == '/' {
		return ""
	}
	return r.setting.File(parsed.Path)
}

package draw

import (
	"fmt"
	"html"
)

// SVG returns an svg element that stands as a file or inside a page. It has no ids and no style sheet.
// Its colours are attributes, which any rule overrides: see the classes graph, background, node,
// highlighted, edge, dashed and caption.
func (g Graph) SVG() ([]byte, error) {
	if len(g.Nodes) > MaxNodes || len(g.Edges) > MaxEdges {
		return nil, ErrTooLarge
	}
	l, err := layOut(g)
	if err != nil {
		return nil, err
	}
	if g.Caption != "" {
		l.width, l.height = max(l.width, textWidth(g.Caption)+2*margin), l.height+nodeHeight
	}
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" class="graph" role="group" aria-label="%s" `+
		`width="%d" height="%d" viewBox="0 0 %[2]d %[3]d" font-family="ui-monospace,Menlo,Consolas,monospace" font-size="%d">`+"\n",
		escape(g.Title), l.width, l.height, fontSize)
	svg = append(svg, `<rect class="background" width="100%" height="100%" fill="#fff"/>`+"\n"...)
	for index, edge := range g.Edges {
		svg = appendEdge(svg, edge, l.routes[index], l.boxes[edge.From])
	}
	for index, node := range g.Nodes {
		svg = appendNode(svg, node, l.boxes[index])
	}
	if g.Caption != "" {
		svg = fmt.Appendf(svg, `<text class="caption" x="%d" y="%d" fill="#5f6b7a">%s</text>`+"\n", margin, l.height-margin, escape(g.Caption))
	}
	return append(svg, "</svg>\n"...), nil
}

func appendEdge(svg []byte, edge Edge, corners []point, from box) []byte {
	class, dashes := "edge", ""
	if edge.Dashed {
		class, dashes = "edge dashed", ` stroke-dasharray="4 3"`
	}
	svg = fmt.Appendf(svg, `<g class="%s">%s<path fill="none" stroke="#8590a0"%s d="`, class, tooltip(edge.Tooltip), dashes)
	var base point // of the arrowhead
	reach := arrowLength
	if corners == nil {
		x, y := from.centre.x+from.width/2, from.centre.y
		base, reach = point{x + arrowLength, y - 7}, -arrowLength
		svg = fmt.Appendf(svg, "M%d %dh%dc8 0 8 -14 0 -14", x, y+7, arrowLength)
	} else {
		svg = fmt.Appendf(svg, "M%d %dH%d", corners[0].x, corners[0].y, corners[1].x)
		for index := 2; index < len(corners); index += 2 {
			a, b := corners[index-1], corners[index]
			svg = fmt.Appendf(svg, "C%d %d %[1]d %[3]d %[4]d %[3]dH%[5]d", (a.x+b.x)/2, a.y, b.y, b.x, corners[index+1].x)
		}
		base = corners[len(corners)-1]
		if base.x < corners[0].x {
			reach = -arrowLength
		}
	}
	return fmt.Appendf(svg, `"/><polygon fill="#8590a0" points="%d,%d %[1]d,%[3]d %d,%d"/></g>`+"\n", base.x, base.y-3, base.y+3, base.x+reach, base.y)
}

func appendNode(svg []byte, node Node, b box) []byte {
	class, fill, stroke := "node", "#f4f6f8", "#5f6b7a"
	if node.Highlighted {
		class, fill, stroke = "node highlighted", "#dce9ff", "#1f5fc4"
	}
	element, link := "g", ""
	if node.Link != "" {
		element, link = "a", ` href="`+escape(node.Link)+`"`
	}
	if node.Tooltip == "" && b.label != node.Label {
		node.Tooltip = node.Label
	}
	return fmt.Appendf(svg, `<%s class="%s"%s>%s<rect x="%d" y="%d" width="%d" height="%d" rx="5" fill="%s" stroke="%s"/>`+
		`<text x="%d" y="%d" text-anchor="middle" fill="#1b2430">%s</text></%[1]s>`+"\n",
		element, class, link, tooltip(node.Tooltip), b.centre.x-b.width/2, b.centre.y-nodeHeight/2, b.width, nodeHeight, fill, stroke,
		b.centre.x, b.centre.y+fontSize/3, escape(b.label))
}

func tooltip(text string) string {
	if text == "" {
		return ""
	}
	return "<title>" + escape(text) + "</title>"
}

func escape(text string) string { return html.EscapeString(printable(text)) }

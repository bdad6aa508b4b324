package draw

import "ex/transformers/internal/markup"

// SVG returns an svg element that stands as a file or inside a page. It has no ids and no style sheet.
// Its colours are attributes, which any rule overrides: see the classes graph, background, node,
// highlighted, edge, dashed and caption.
func (g Graph) SVG() (markup.HTML, error) {
	if len(g.Nodes) > MaxNodes || len(g.Edges) > MaxEdges {
		return markup.HTML{}, ErrTooLarge
	}
	l, err := layOut(g)
	if err != nil {
		return markup.HTML{}, err
	}
	if g.Caption != "" {
		l.width = max(l.width, textWidth(g.Caption)+2*margin)
		l.height += nodeHeight
	}
	const opening = `<svg xmlns="http://www.w3.org/2000/svg" class="graph" role="group" aria-label="%s" ` +
		`width="%d" height="%d" viewBox="0 0 %d %d" font-family="ui-monospace,Menlo,Consolas,monospace" font-size="%d">` + "\n" +
		`<rect class="background" width="100%%" height="100%%" fill="#fff"/>` + "\n"
	svg := []markup.HTML{markup.Sprintf(opening, printable(g.Title), l.width, l.height, l.width, l.height, fontSize)}
	for index, edge := range g.Edges {
		svg = append(svg, drawEdge(edge, l.routes[index], l.boxes[edge.From]))
	}
	for index, node := range g.Nodes {
		svg = append(svg, drawNode(node, l.boxes[index]))
	}
	if g.Caption != "" {
		const caption = `<text class="caption" x="%d" y="%d" fill="#5f6b7a">%s</text>` + "\n"
		svg = append(svg, markup.Sprintf(caption, margin, l.height-margin, printable(g.Caption)))
	}
	svg = append(svg, markup.Constant("</svg>\n"))
	return markup.Concat(svg...), nil
}

// drawEdge draws an edge along its corners. One that has none is a loop on the box that it starts from.
func drawEdge(edge Edge, corners []point, from box) markup.HTML {
	class := "edge"
	var dashes markup.HTML
	if edge.Dashed {
		class = "edge dashed"
		dashes = markup.Constant(` stroke-dasharray="4 3"`)
	}
	var path, head markup.HTML
	if corners == nil {
		path, head = loop(from)
	} else {
		path, head = curve(corners)
	}
	const format = `<g class="%s">%s<path fill="none" stroke="#8590a0"%s d="%s"/>%s</g>` + "\n"
	return markup.Sprintf(format, class, tooltip(edge.Tooltip), dashes, path, head)
}

// loop returns the path and the arrowhead of an edge that leaves a box's right side and comes back to it.
func loop(b box) (path, head markup.HTML) {
	x, y := b.centre.x+b.width/2, b.centre.y
	path = markup.Sprintf("M%d %dh%dc8 0 8 -14 0 -14", x, y+7, arrowLength)
	return path, arrowhead(point{x + arrowLength, y - 7}, -arrowLength)
}

// curve returns the path and the arrowhead of an edge that runs level through each column, and bends between them.
func curve(corners []point) (path, head markup.HTML) {
	steps := []markup.HTML{markup.Sprintf("M%d %dH%d", corners[0].x, corners[0].y, corners[1].x)}
	for index := 2; index < len(corners); index += 2 {
		from, to := corners[index-1], corners[index]
		middle := (from.x + to.x) / 2
		bend := markup.Sprintf("C%d %d %d %d %d %d", middle, from.y, middle, to.y, to.x, to.y)
		steps = append(steps, bend, markup.Sprintf("H%d", corners[index+1].x))
	}
	end := corners[len(corners)-1]
	length := arrowLength
	if end.x < corners[0].x {
		length = -arrowLength
	}
	return markup.Concat(steps...), arrowhead(end, length)
}

// arrowhead returns a triangle that points right from the middle of its base, or left if its length is negative.
func arrowhead(base point, length int) markup.HTML {
	const format = `<polygon fill="#8590a0" points="%d,%d %d,%d %d,%d"/>`
	return markup.Sprintf(format, base.x, base.y-3, base.x, base.y+3, base.x+length, base.y)
}

func drawNode(node Node, b box) markup.HTML {
	style := struct{ class, fill, stroke string }{"node", "#f4f6f8", "#5f6b7a"}
	if node.Highlighted {
		style.class = "node highlighted"
		style.fill = "#dce9ff"
		style.stroke = "#1f5fc4"
	}
	if node.Tooltip == "" && b.label != node.Label {
		node.Tooltip = node.Label
	}
	content := markup.Concat(
		tooltip(node.Tooltip),
		markup.Sprintf(`<rect x="%d" y="%d" width="%d" height="%d" rx="5" fill="%s" stroke="%s"/>`,
			b.centre.x-b.width/2, b.centre.y-nodeHeight/2, b.width, nodeHeight, style.fill, style.stroke),
		markup.Sprintf(`<text x="%d" y="%d" text-anchor="middle" fill="#1b2430">%s</text>`,
			b.centre.x, b.centre.y+fontSize/3, b.label),
	)
	if node.Link != "" {
		return markup.Sprintf(`<a class="%s" href="%s">%s</a>`+"\n", style.class, printable(node.Link), content)
	}
	return markup.Sprintf(`<g class="%s">%s</g>`+"\n", style.class, content)
}

func tooltip(text string) markup.HTML {
	if text == "" {
		return markup.HTML{}
	}
	return markup.Sprintf("<title>%s</title>", printable(text))
}

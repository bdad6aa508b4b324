package draw

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/d2lang/dagro"
	"github.com/rivo/uniseg"
)

// Sizes in pixels. Labels are set in a monospaced font, so their width needs no font to measure.
const (
	fontSize    = 13
	cellWidth   = 7.9
	nodeHeight  = 26
	nodePadding = 10
	margin      = 16
	arrowLength = 7
	// maxLabel is how many characters of a label are shown. Its end says most.
	maxLabel = 48
)

type point struct{ x, y int }

type box struct {
	centre point
	width  int
	label  string
}

// A layout places the nodes in columns, from left to right.
type layout struct {
	width, height int
	boxes         []box
	// routes has the corners of each edge. They come in pairs, a level run through each column,
	// so that an edge only bends between columns and crosses no box. A loop has none.
	routes [][]point
}

func layOut(g Graph) (layout, error) {
	l := layout{
		width:  2 * margin,
		height: 2 * margin,
		boxes:  make([]box, len(g.Nodes)),
		routes: make([][]point, len(g.Edges)),
	}
	if len(g.Nodes) == 0 {
		return l, nil
	}
	in := dagro.LayoutInput{RankDir: "LR", RankSep: 104, EdgeSep: 6, NodeSep: 12, MarginX: margin, MarginY: margin}
	for index, node := range g.Nodes {
		label := shorten(node.Label)
		width := 2 * (textWidth(label)/2 + nodePadding) // even, so that both sides lie on whole pixels
		l.boxes[index] = box{label: label, width: width}
		in.Nodes = append(in.Nodes, dagro.LayoutNode{ID: strconv.Itoa(index), Parent: -1, Width: float64(width), Height: nodeHeight})
	}
	// Edges with the same ends share a route. routed has its index among the library's edges.
	type ends struct{ from, to int }
	routed := map[ends]int{}
	for _, edge := range g.Edges {
		key := ends{edge.From, edge.To}
		if _, ok := routed[key]; !ok && edge.From != edge.To {
			routed[key] = len(in.Edges)
			in.Edges = append(in.Edges, dagro.NewLayoutEdge(edge.From, edge.To))
		}
	}
	var out dagro.LayoutOutput
	if err := dagro.LayoutTyped(&in, &out); err != nil {
		return l, fmt.Errorf("laying out the graph: %w", err)
	}
	l.width, l.height = round(out.Width), round(out.Height)
	halfWidths := map[int]int{} // of the column at each x
	for index, node := range out.Nodes {
		b := &l.boxes[index]
		b.centre = point{round(node.X), round(node.Y)}
		halfWidths[b.centre.x] = max(halfWidths[b.centre.x], b.width/2)
	}
	for index, edge := range g.Edges {
		if number, ok := routed[ends{edge.From, edge.To}]; ok {
			l.routes[index] = route(l.boxes[edge.From], l.boxes[edge.To], out.Edges[number].Points, halfWidths)
		}
	}
	return l.framed(), nil
}

// route returns the corners of an edge that passes through the library's points.
func route(from, to box, through []dagro.Point, halfWidths map[int]int) []point {
	// An edge that closes a cycle runs leftwards, a little lower, so as not to hide one that runs the other way.
	sign := 1
	drop := 0
	if to.centre.x < from.centre.x {
		sign = -1
		drop = nodeHeight / 4
	}
	x, y := from.centre.x, from.centre.y+drop
	corners := []point{{x + sign*from.width/2, y}, {x + sign*halfWidths[x], y}}
	for _, p := range through[1 : len(through)-1] {
		x, y = round(p.X), round(p.Y)
		if halfWidths[x] != 0 {
			corners = append(corners, point{x - sign*halfWidths[x], y}, point{x + sign*halfWidths[x], y})
		}
	}
	x, y = to.centre.x, to.centre.y+drop
	return append(corners, point{x - sign*(halfWidths[x]+arrowLength), y}, point{x - sign*(to.width/2+arrowLength), y})
}

// framed enlarges the picture to hold the edges too: the library sizes it by the nodes alone.
func (l layout) framed() layout {
	shift := 0
	for _, corners := range l.routes {
		for _, p := range corners {
			shift = max(shift, margin-p.y)
			l.height = max(l.height, p.y+margin)
		}
	}
	l.height += shift
	for index := range l.boxes {
		l.boxes[index].centre.y += shift
	}
	for _, corners := range l.routes {
		for index := range corners {
			corners[index].y += shift
		}
	}
	return l
}

func textWidth(text string) int { return round(float64(uniseg.StringWidth(text)) * cellWidth) }

func round(value float64) int { return int(math.Round(value)) }

func shorten(label string) string {
	runes := []rune(printable(label))
	if len(runes) > maxLabel {
		return "…" + string(runes[len(runes)-maxLabel+1:])
	}
	return string(runes)
}

// printable replaces the characters that XML cannot hold, or that would break a line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text)
}

package deps

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"ex/compiler/source"
	"ex/transformers/internal/draw"
	"ex/transformers/internal/jsontext"
)

// writeEdges writes `from to` lines. A module with no edge is paired with itself, which is how tsort
// takes a lone item. In the other graphs that would claim a recursion.
func writeEdges(v *subgraph, out *bufio.Writer) error {
	words := make([]string, len(v.nodes))
	linked := make([]bool, len(v.nodes))
	for _, index := range v.shown() {
		words[index] = word(v.nodes[index].name)
	}
	pair := func(from, to int) {
		linked[from] = true
		linked[to] = true
		out.Write(append(append(append(append(out.AvailableBuffer(), words[from]...), ' '), words[to]...), '\n'))
	}
	for l := range v.out.links() {
		pair(l[0].from, l[0].to)
	}
	for _, index := range v.shown() {
		if v.subject == ofModules && !linked[index] {
			pair(index, index)
		}
	}
	return nil
}

// word returns a name that tsort takes as one word, and that digraph reads back as it was.
func word(name string) string {
	if name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r == ' ' || r == '"' || !unicode.IsPrint(r) }) {
		return name
	}
	return strings.ReplaceAll(strconv.Quote(name), " ", `\x20`)
}

func writeDot(v *subgraph, out *bufio.Writer) error {
	// Graphviz shows an id as a label, in which it reads both escapes and entities.
	escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`, "\r", `\r`)
	ids := make([]string, len(v.nodes))
	fmt.Fprintf(out, "digraph %s {\n\trankdir=LR;\n\tnode [shape=box, style=rounded];\n", v.subject)
	for _, index := range v.shown() {
		ids[index] = `"` + escaper.Replace(strings.ToValidUTF8(v.nodes[index].name, "\uFFFD")) + `"`
		fmt.Fprintf(out, "\t%s;\n", ids[index])
	}
	for l := range v.out.links() {
		line := append(append(append(append(out.AvailableBuffer(), '\t'), ids[l[0].from]...), " -> "...), ids[l[0].to]...)
		line = append(append(append(line, ` [tooltip="`...), escaper.Replace(v.describe(l))...), '"')
		if label := l.label(); label != "" {
			line = append(append(append(line, `, label="`...), label...), '"')
		}
		if !l[0].kind.isPlain() {
			line = append(line, ", style=dashed"...)
		}
		out.Write(append(line, "];\n"...))
	}
	out.WriteString("}\n")
	return nil
}

// describe says in which ways, and where, a link holds.
func (v *subgraph) describe(l link) string {
	text := make([]byte, 0, 128)
	for index, e := range l {
		if index > 0 {
			text = append(text, ", "...)
		}
		text = append(text, e.kind.String()...)
		if e.at.File != nil {
			text = v.appendPlace(append(text, " at "...), e.at)
		}
	}
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

// Mermaid's maxEdges and maxTextSize, which a diagram cannot raise for itself.
const (
	maxMermaidEdges      = 500
	maxMermaidCharacters = 50_000
)

var errTooLargeForMermaid = fmt.Errorf("a Mermaid diagram holds at most %d edges and %d characters", maxMermaidEdges, maxMermaidCharacters)

func writeMermaid(v *subgraph, out *bufio.Writer) error {
	var text strings.Builder
	text.WriteString("flowchart LR\n")
	numbers := make([]int, len(v.nodes))
	for number, index := range v.shown() {
		numbers[index] = number
		fmt.Fprintf(&text, "\tn%d[\"%s\"]\n", number, mermaidLabel(v.nodes[index].name))
	}
	edges := 0
	for l := range v.out.links() {
		arrow := "-->"
		if !l[0].kind.isPlain() {
			arrow = "-.->"
		}
		if label := l.label(); label != "" {
			arrow += "|" + label + "|"
		}
		fmt.Fprintf(&text, "\tn%d %s n%d\n", numbers[l[0].from], arrow, numbers[l[0].to])
		edges++
	}
	characters := len(utf16.Encode([]rune(text.String()))) // as JavaScript counts them
	if edges > maxMermaidEdges || characters > maxMermaidCharacters {
		return fmt.Errorf("%d edges and %d characters are too many to draw: %w", edges, characters, errTooLargeForMermaid)
	}
	out.WriteString(text.String())
	return nil
}

// mermaidLabel writes as an entity each character that Mermaid could read as syntax, HTML or Markdown.
func mermaidLabel(name string) string {
	var label strings.Builder
	previous := ' '
	for _, r := range source.Printable(name) {
		// An underscore can only start emphasis at the start of a word.
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .:/-", r) || r == '_' && (unicode.IsLetter(previous) || unicode.IsDigit(previous)) {
			label.WriteRune(r)
		} else {
			fmt.Fprintf(&label, "#%d;", r)
		}
		previous = r
	}
	return label.String()
}

func writeJSON(v *subgraph, out *bufio.Writer) error {
	fmt.Fprintf(out, "{\n\"graph\": %q,\n\"inverted\": %t,\n\"roots\": [", v.subject, v.inverted)
	for number, root := range v.roots {
		out.Write(jsontext.Append(startItem(out, number), v.nodes[root].name))
	}
	out.WriteString("\n],\n\"nodes\": [")
	for number, index := range v.shown() {
		n := &v.nodes[index]
		item := jsontext.Append(append(startItem(out, number), `{"name":`...), n.name)
		item = jsontext.Append(append(item, `,"kind":`...), n.kind)
		item = jsontext.Append(append(item, `,"module":`...), n.module.ID)
		item = strconv.AppendBool(append(item, `,"own":`...), n.isOwn())
		if v.subject == ofModules && n.module.Version != "" {
			item = jsontext.Append(append(item, `,"version":`...), n.module.Version)
		}
		if v.subject == ofModules && n.module.Manifest != "" {
			item = jsontext.Append(append(item, `,"path":`...), v.here.Shorten(n.module.Manifest))
		}
		out.Write(append(v.appendJSONPlace(item, n.at), '}'))
	}
	out.WriteString("\n],\n\"edges\": [")
	number := 0
	for _, edges := range v.out {
		for _, e := range edges {
			item := jsontext.Append(append(startItem(out, number), `{"from":`...), v.nodes[e.from].name)
			item = jsontext.Append(append(item, `,"to":`...), v.nodes[e.to].name)
			item = jsontext.Append(append(item, `,"kind":`...), e.kind.String())
			out.Write(append(v.appendJSONPlace(item, e.at), '}'))
			number++
		}
	}
	out.WriteString("\n]\n}\n")
	return nil
}

// startItem returns a buffer that starts the line of an array's item.
func startItem(out *bufio.Writer, number int) []byte {
	if number > 0 {
		return append(out.AvailableBuffer(), ",\n  "...)
	}
	return append(out.AvailableBuffer(), "\n  "...)
}

func (v *subgraph) appendJSONPlace(item []byte, at source.Span) []byte {
	if at.File == nil {
		return item
	}
	position := v.position(at)
	item = jsontext.Append(append(item, `,"path":`...), position.Path)
	item = strconv.AppendInt(append(item, `,"line":`...), int64(position.Line), 10)
	return strconv.AppendInt(append(item, `,"column":`...), int64(position.Column), 10)
}

// maxCrowd is the number of imports past which a picture leaves out those that others imply.
const maxCrowd = 40

func writeSVG(v *subgraph, out *bufio.Writer) error {
	picture := draw.Graph{Title: "Graph of " + string(v.subject)}
	numbers := make([]int, len(v.nodes))
	for number, index := range v.shown() {
		numbers[index] = number
		picture.Nodes = append(picture.Nodes, draw.Node{Label: v.nodes[index].name, Highlighted: v.distance[index] == 0})
	}
	for l := range v.out.links() {
		picture.Edges = append(picture.Edges, draw.Edge{
			From: numbers[l[0].from], To: numbers[l[0].to], Tooltip: v.describe(l), Dashed: !l[0].kind.isPlain(),
		})
	}
	edges := len(picture.Edges)
	if v.subject == ofModules && edges > maxCrowd {
		picture = picture.Reduced()
		if len(picture.Edges) < edges {
			picture.Caption = fmt.Sprintf("%d of %d imports; the rest follow from these", len(picture.Edges), edges)
		}
	}
	svg, err := picture.SVG()
	if errors.Is(err, draw.ErrTooLarge) {
		return fmt.Errorf("%d nodes and %d edges are too many to read: %w", len(picture.Nodes), edges, err)
	}
	out.WriteString(svg.String())
	return err
}

package draw

import (
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomGraph returns a graph whose edges lead to lower nodes, unless it may have cycles.
func randomGraph(random *rand.Rand, nodes, edges int, cycles bool) Graph {
	var g Graph
	for index := range nodes {
		g.Nodes = append(g.Nodes, Node{Label: fmt.Sprint("node", index*index*index)})
	}
	for range edges {
		from, to := random.IntN(nodes), random.IntN(nodes)
		if !cycles && from < to {
			from, to = to, from
		}
		g.Edges = append(g.Edges, Edge{From: from, To: to})
	}
	return g
}

func TestReducedDropsOnlyImpliedEdges(t *testing.T) {
	kept := []Edge{{From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 1}, {From: 2, To: 3}, {From: 3, To: 3}, {From: 0, To: 4}}
	g := Graph{Nodes: make([]Node, 5), Edges: append([]Edge{{From: 0, To: 3}}, kept...)}
	if got := g.Reduced().Edges; !slices.Equal(got, kept) {
		t.Errorf("got %v, want %v", got, kept)
	}
}

func TestEdgesStayInThePictureAndOutOfBoxes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		g := randomGraph(random, 1+random.IntN(14), random.IntN(30), true)
		l, err := layOut(g)
		if err != nil {
			t.Fatal(err)
		}
		for _, corners := range l.routes {
			for index, b := range corners {
				if b.x < 0 || b.y < 0 || b.x > l.width || b.y > l.height {
					t.Fatalf("%v: %v is outside the picture", g.Edges, b)
				}
				a := corners[max(index-1, 0)]
				for _, box := range l.boxes {
					if min(a.x, b.x) < box.centre.x+box.width/2 && max(a.x, b.x) > box.centre.x-box.width/2 &&
						min(a.y, b.y) < box.centre.y+nodeHeight/2 && max(a.y, b.y) > box.centre.y-nodeHeight/2 {
						t.Fatalf("%v: the stretch from %v to %v crosses %v", g.Edges, a, b, box)
					}
				}
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const text = `<b a="1">&'é`
	g := Graph{Title: text, Nodes: []Node{{Label: text + "\x00", Link: text, Tooltip: text}}, Edges: []Edge{{Tooltip: text}}}
	svg, err := g.SVG()
	if err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Title string `xml:"aria-label,attr"`
		Edge  string `xml:"g>title"`
		Node  struct {
			Link    string `xml:"href,attr"`
			Tooltip string `xml:"title"`
			Label   string `xml:"text"`
		} `xml:"a"`
	}
	if err := xml.Unmarshal([]byte(svg.String()), &picture); err != nil {
		t.Fatal(err)
	}
	got := []string{picture.Title, picture.Edge, picture.Node.Link, picture.Node.Tooltip, picture.Node.Label}
	if want := []string{text, text, text, text, text + " "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSizeLimits(t *testing.T) {
	if _, err := (Graph{}).SVG(); err != nil {
		t.Errorf("an empty graph: %v", err)
	}
	for _, g := range []Graph{{Nodes: make([]Node, MaxNodes+1)}, {Nodes: make([]Node, 1), Edges: make([]Edge, MaxEdges+1)}} {
		if _, err := g.Reduced().SVG(); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%d nodes and %d edges: got %v", len(g.Nodes), len(g.Edges), err)
		}
	}
}

func BenchmarkSVG(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	for name, g := range map[string]Graph{
		"modules": randomGraph(random, 57, 200, false).Reduced(),
		"largest": randomGraph(random, MaxNodes, MaxEdges, true),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := g.SVG(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

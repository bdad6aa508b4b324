package refgen_test

import (
	"fmt"
	"strings"
	"testing"
)

// Pages of the depot's site.
const (
	stackPage = "depot/struct.store.stack.html"
	longPage  = "depot/index.in.metrics.html"
)

// depot returns a project with long pages, long names and a wide graph.
func depot() string {
	var archive strings.Builder
	archive.WriteString(`-- chemical.mod --
module depot
source "src"
source "win" if windows
import layer_of_the_depot_0
-- win/metrics.ch --
public func AttachConsole() {}
-- src/store.ch --
public namespace store {
    public struct stack<T> {
        var cells : *mut T
        /// Puts *one* value on top. It may fail.
        func push(&mut self, value : T) : bool { return true }
        func push_slice(&mut self, values : *T) {}
    }
    public struct Point {
        var x : int
        var y : int
        func flip(&mut self) {}
    }
    public struct sorted_map {}
    public struct sorted_map_cursor_over_a_range_of_keys {
        func reserve_room_for_more_keys_at_the_front(&self) {}
        func reserve_room_for_more_keys_at_the_back(&self) {}
    }
    public struct Crc32 {}
    public func load_whole_file(lines : *stack<int>) {}
}
`)
	for _, topic := range []string{"metric", "label", "route"} {
		fmt.Fprintf(&archive, "-- src/%ss.ch --\n", topic)
		for i := range 150 {
			comment := strings.Repeat("/// A line.\n///\n", i%7)
			fmt.Fprintf(&archive, "%spublic func %s%03d() { %[2]s%03[4]d() }\n", comment, topic, i, (i+1)%150)
		}
	}
	const layers = 8
	for i := range layers {
		fmt.Fprintf(&archive, "-- libs/layer_of_the_depot_%d/chemical.mod --\nmodule layer_of_the_depot_%[1]d\n", i)
		if i+1 < layers {
			fmt.Fprintf(&archive, "import layer_of_the_depot_%d\n", i+1)
		}
	}
	return archive.String()
}

// wantInOrder checks that each piece first occurs after the one before it.
func wantInOrder(t *testing.T, text string, pieces ...string) {
	t.Helper()
	wantAll(t, text, pieces...)
	for i := 1; i < len(pieces); i++ {
		if strings.Index(text, pieces[i]) < strings.Index(text, pieces[i-1]) {
			t.Errorf("%q comes before %q", pieces[i], pieces[i-1])
		}
	}
}

func TestMainThingsComeFirst(t *testing.T) {
	s := siteOf(t, depot())
	wantInOrder(t, s["depot/index.html"], `class="index"`, ">stack<", ">Crc32<", `id="section-of-store"`, `id="section-topics"`)
	wantInOrder(t, s[stackPage], `id="push"`, `id="cells"`)
	wantInOrder(t, s["depot/struct.store.Point.html"], `id="x"`, `id="flip"`)
	wantInOrder(t, s[longPage], `id="metric149"`, `id="AttachConsole"`)
	wantNone(t, s[stackPage], `class="index"`)
}

func TestLongPagesAreSpreadBySourceFile(t *testing.T) {
	s := siteOf(t, depot())
	s.crawl(t)
	wantAll(t, s.text(t, longPage), "Functions 151", "← labels", "routes →")
	wantAll(t, s.text(t, "depot/index.in.routes.html#route007"), "route007()")
	wantNone(t, s["depot/index.html"], "<article")
	wantAll(t, s.text(t, "depot/index.html"), "AttachConsole windows")

	markdown := siteOf(t, depot(), "--format", "markdown")
	markdown.crawl(t)
	wantAll(t, markdown["depot/index.md"], "(index.in.routes.md#route007)")
}

func TestBreadcrumbsNameTheirKinds(t *testing.T) {
	wantAll(t, siteOf(t, depot()).text(t, stackPage), "depot / module depot / namespace store / stack")
}

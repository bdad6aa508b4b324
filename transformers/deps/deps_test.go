package deps

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/compiler/module"
)

const diamond = `
-- chemical.mod --
application app
source "broken.ch"
import web
import "./store"
-- broken.ch --
func ((( never parsed
-- store/chemical.mod --
module store
import text
-- libs/web/chemical.mod --
module web
import text
-- libs/text/chemical.mod --
module text
import base
-- libs/base/chemical.mod --
module base
`

const farm = `
-- chemical.mod --
application farm
source "a.ch"
-- a.ch --
interface Animal { func speak(&self) : int }
struct Cow { var barn : *Barn }
struct Hen { var eggs : int }
struct Barn : Place {
    var cow : Cow
    @make func open() { return Barn { Place : Place { size : 1 }, cow : Cow { barn : null } } }
    func feed(&self, hen : &Hen) {}
}
struct Place { var size : int }
type Coop = *Hen
impl Animal for Cow { func speak(&self) : int { return 1 } }
impl Animal for Hen { func speak(&self) : int { return even(2) } }
func even(n : int) : int { return odd(n) }
func odd(n : int) : int { return even(n) }
func wake() : int { return 0 }
struct Bell { var alarm : () => int = wake }
enum Shift { Early = 1, Late = -1 }
func <T : Animal> listen(animal : &T) : int { return animal.speak() }
func main() : int {
    var barn = Barn()
    var bell = Bell {}; var ring = bell.alarm; var snooze = wake
    return listen<Cow>(&barn.cow) + Shift.Late as int
}
`

func output(t *testing.T, archive, words string) string {
	t.Helper()
	result := extest.Run(t, New(), archive, strings.Fields(words)...)
	if result.Err != nil || result.Diagnostics.HasErrors() {
		t.Fatal(words, result.Err, result.Diagnostics)
	}
	return result.Stdout
}

func expect(t *testing.T, archive string, wants map[string]string) {
	t.Helper()
	for words, want := range wants {
		if got := filepath.ToSlash(output(t, archive, words)); got != strings.TrimPrefix(want, "\n") {
			t.Errorf("%s: got\n%swant\n%s", words, got, want)
		}
	}
}

func TestModules(t *testing.T) {
	expect(t, diamond, map[string]string{
		"": `
app
├── store
│   └── text
│       └── base
└── web
    └── text (*)
`,
		"--from text --invert": `
text
├── store
│   └── app
└── web
    └── app
`,
		"--depth 1":                            "app\n├── store\n└── web\n",
		"--depth 0":                            "app\n",
		"--no-deps":                            "app\n└── store\n",
		"--invert --depth 1":                   "base\n└── text\n",
		"--from text --invert --no-deps":       "text\n└── store\n    └── app\n",
		"--format edges":                       "app store\napp web\nstore text\ntext base\nweb text\n",
		"--format edges --from base":           "base base\n",
		"--format mermaid --from text":         "flowchart LR\n\tn0[\"base\"]\n\tn1[\"text\"]\n\tn1 --> n0\n",
		"--why text":                           "chemical.mod:4:1: app -> store (import)\nstore/chemical.mod:2:1: store -> text (import)\n",
		"--why base --from web --format edges": "text base\nweb text\n",
		"--cycles":                             "",
	})
}

func edgesOf(t *testing.T, archive, words string) []string {
	t.Helper()
	var parsed struct {
		Edges []struct {
			From, To, Kind string
			Line           int
		}
	}
	if err := json.Unmarshal([]byte(output(t, archive, words+" --format json")), &parsed); err != nil {
		t.Fatal(err)
	}
	var edges []string
	for _, e := range parsed.Edges {
		edges = append(edges, strings.ReplaceAll(fmt.Sprint(e.From, " ", e.To, " ", e.Kind, " ", e.Line), "farm:", ""))
	}
	return slices.Sorted(slices.Values(edges))
}

func TestKindsOfEdge(t *testing.T) {
	for graph, want := range map[string][]string{
		"calls": {
			"Bell::alarm wake value 16", "Hen::speak even call 12", "even odd call 13",
			"listen Animal::speak interface 18", "listen Cow::speak interface 18", "listen Hen::speak interface 18",
			"main Barn::open implicit 20", "main Bell::alarm value 21", "main listen call 22", "main wake value 21", "odd even call 14",
		},
		"types": {
			"Barn Cow field 5", "Barn Hen signature 7", "Barn Place inherits 4", "Coop Hen alias 10",
			"Cow Animal implements 11", "Cow Barn field 2", "Hen Animal implements 12",
		},
	} {
		if got := edgesOf(t, farm, "--graph "+graph); !slices.Equal(got, want) {
			t.Errorf("%s: got\n%s", graph, strings.Join(got, "\n"))
		}
	}
}

func TestQuestionsAboutCalls(t *testing.T) {
	expect(t, farm, map[string]string{
		"--graph calls --why even": `
a.ch:22:12: farm:main -> farm:listen (call)
a.ch:18:61: farm:listen -> farm:Hen::speak (interface)
a.ch:12:56: farm:Hen::speak -> farm:even (call)
`,
		"--graph calls --cycles": `
cycle of 2: farm:even farm:odd
a.ch:13:35: farm:even -> farm:odd (call)
a.ch:14:34: farm:odd -> farm:even (call)
`,
		"--graph calls --from odd --invert --depth 2": `
farm:odd
└── farm:even  a.ch:13:35
    ├── farm:Hen::speak  a.ch:12:56
    └── farm:odd (*)  a.ch:14:34
`,
	})
}

func TestRefusals(t *testing.T) {
	for words, want := range map[string]string{
		"--graph files":                 "unknown graph",
		"--format png":                  "unknown format",
		"-o graph.png":                  "no format goes with",
		"--depth -1":                    "0 or more",
		"--why fram":                    "did you mean `farm`",
		"--why farm --cycles":           "one question",
		"--unused --invert":             "whole target",
		"--unused --format dot":         "--format json",
		"--graph calls --from Cow":      "use --graph types",
		"--graph calls --from speak":    "ambiguous",
		"--graph types --from Hen.eggs": "--refs",
	} {
		err := extest.Run(t, New(), farm, strings.Fields(words)...).Err
		if !errors.Is(err, compiler.ErrUsage) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a usage error with %q", words, err, want)
		}
	}
	if err := extest.Run(t, New(), farm, "--graph", "calls", "--from", "odd", "--why", "main").Err; err == nil || !strings.Contains(err.Error(), "no path") {
		t.Errorf("got %v", err)
	}
}

func chainOfCalls(length int) string {
	var archive strings.Builder
	archive.WriteString("-- chemical.mod --\nmodule m\nsource \"a.ch\"\n-- a.ch --\nfunc f0() {}\n")
	for index := range length {
		fmt.Fprintf(&archive, "func f%d() { f%d() }\n", index+1, index)
	}
	return archive.String()
}

func TestALongChainStaysNarrow(t *testing.T) {
	tree := output(t, chainOfCalls(3000), "--graph calls")
	for line := range strings.Lines(tree) {
		if len(line) > 200 {
			t.Fatalf("a line has %d bytes", len(line))
		}
	}
	if got := strings.Count(tree, "└── "); got != 3000 {
		t.Errorf("got %d edges", got)
	}
}

func TestPictures(t *testing.T) {
	if svg := extest.Run(t, New(), diamond, "-o", "g.svg").File(t, "g.svg"); strings.Count(svg, "<text") != 5 || strings.Count(svg, "<polygon") != 5 {
		t.Errorf("got %s", svg)
	}
	result := extest.Run(t, New(), chainOfCalls(300), "--graph", "calls", "--format", "svg")
	if result.Err == nil || !strings.Contains(result.Err.Error(), "--depth") || result.Stdout != "" {
		t.Errorf("a large picture gave %v and %d bytes", result.Err, len(result.Stdout))
	}
}

func pipe(t *testing.T, input, program string, words ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program, "is not installed")
	}
	command := exec.Command(program, words...)
	command.Stdin = strings.NewReader(input)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

// A test's title is a node's name, and can hold anything.
const oddNames = `
-- a.xan --
fun node() {}
test "say \"a b\" <i>&amp; \\N" { node() }
`

func TestGraphvizReadsDot(t *testing.T) {
	if svg := pipe(t, output(t, oddNames, "--graph calls --no-deps --format dot"), "dot", "-Tsvg"); !strings.Contains(svg, "&lt;i&gt;&amp;amp; ") ||
		strings.Count(svg, `class="node"`) != 2 || strings.Count(svg, `class="edge"`) != 1 {
		t.Errorf("got %s", svg)
	}
}

func TestTsortReadsEdges(t *testing.T) {
	if order := strings.Fields(pipe(t, output(t, diamond, "--format edges"), "tsort")); len(order) != 5 || order[0] != "app" || order[4] != "base" {
		t.Errorf("got %q", order)
	}
	if order := strings.Fields(pipe(t, output(t, oddNames, "--graph calls --no-deps --format edges"), "tsort")); len(order) != 2 || order[1] != "a:node" {
		t.Errorf("got %q", order)
	}
}

func TestMermaidLabelsAreInert(t *testing.T) {
	if got := mermaidLabel("a_b \"<i>`_x_`#1;"); got != "a_b #34;#60;i#62;#96;#95;x_#96;#35;1#59;" {
		t.Errorf("got %s", got)
	}
}

func TestEXScript(t *testing.T) {
	const archive = `
-- main.xan --
import { Dog } from "./pets"
contract Speaker { fun speak() -> String }
fun talk(who: Speaker) -> String { who.speak() }
talk(Dog { name: "Rex" })
-- pets.xan --
export struct Dog {
    name: String
    fun speak() -> String { "woof" }
}
`
	expect(t, archive, map[string]string{
		"--format edges":                         "main pets\n",
		"--graph types --format edges --no-deps": "pets:Dog main:Speaker\n",
		"--graph calls --why Dog.speak": `
main.xan:4:1: main:<main.xan> -> main:talk (call)
main.xan:3:40: main:talk -> pets:Dog.speak (interface)
`,
	})
}

func TestCallsInsideMacros(t *testing.T) {
	got := edgesOf(t, `
-- chemical.mod --
module farm
source "a.ch"
import html_cbi
-- a.ch --
struct HtmlPage {}
func title() : int { return 1 }
func render(page : &mut HtmlPage) {
    #html { <p>{title()}</p> }
    title()
}
-- libs/html_cbi/build.lab --
public func build(ctx : *mut BuildContext, job : *mut LabJob) : *mut Module {
    ctx.index_def_cbi_fn(ctx.build_cbi("html"), "parse", CBIFunctionType.ParseMacroNode)
    return ctx.empty_module("", "html_cbi")
}
`, "--graph calls")
	if want := []string{"render title call 5", "render title macro 4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

const platforms = `
-- chemical.mod --
application app
source "a.ch"
import "./win" if windows
-- a.ch --
comptime if(def.windows) { func beep() {} }
comptime if(def.macos) { func beep() {} }
func main() : int { return 0 }
-- win/chemical.mod --
module win
`

func TestANameOfAnotherConfigurationIsExplained(t *testing.T) {
	for words, want := range map[string]string{
		"--why win":                   "it exists if windows\n",
		"--graph calls --from beep":   "it exists if windows or macos\n",
		"--graph calls --why nothing": "no symbol is named `nothing`",
		"--graph types --why main":    "use --graph calls",
	} {
		err := extest.Run(t, New(), platforms, strings.Fields(words+" --target linux")...).Err
		if !errors.Is(err, compiler.ErrUsage) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a usage error with %q", words, err, want)
		}
	}
}

func TestNothingIsUnusedBeyondTheLimitOfConfigurations(t *testing.T) {
	var branches strings.Builder
	for _, name := range module.ConditionNames() {
		fmt.Fprintf(&branches, "comptime if(def.%s) { count++ }\n", name)
	}
	result := extest.Run(t, New(), `
-- chemical.mod --
application app
source "a.ch"
-- a.ch --
func idle() {}
func main() : int {
var count = 0
`+branches.String()+"return count }\n", "--unused")
	isLimit := func(d diag.Diagnostic) bool { return d.Code == compiler.TooManyConfigurations }
	if result.Stdout != "" || result.Err == nil || !slices.ContainsFunc(result.Diagnostics, isLimit) {
		t.Errorf("got the output %q, the error %v and %v", result.Stdout, result.Err, result.Diagnostics)
	}
}

func TestEdgesToImplementersAreFoundFromEitherEnd(t *testing.T) {
	const project = `
-- chemical.mod --
application app
source "main.ch"
-- main.ch --
interface Shape { func area(&self) : int }
struct Square {}
impl Shape for Square { func area(&self) : int { return side() } }
func side() : int { return 2 }
func <T : Shape> measure(shape : &T) : int { return shape.area() }
func <T : Shape> idle(shape : &T) : int { return shape.area() }
func main() : int { return measure(Square {}) }
`
	for flags, want := range map[string]int{
		"--from main":                    4, // to measure, to both areas, to side
		"--from main --depth 1":          1,
		"--from main --depth 2":          3,
		"--from side --invert":           4, // from area, from measure and idle, from main
		"--from side --invert --depth 2": 3,
	} {
		result := extest.Run(t, New(), project, strings.Fields("--graph calls --format edges "+flags)...)
		if got := strings.Count(result.Stdout, "\n"); got != want || result.Err != nil {
			t.Errorf("%s gives %d edges, want %d: %s%v", flags, got, want, result.Stdout, result.Err)
		}
	}
}

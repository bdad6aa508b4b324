package synth

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Buildable returns, as a txtar archive, a small Chemical application that prints a number. It is well typed, but what
// its names mean, and which of them are used, depends on several conditions at once. It builds in all or most of the
// [ConditionalConfigs]: now and then it calls a function that only some of them have.
func Buildable(seed uint64) string {
	g := &buildableGenerator{conditionalGenerator: conditionalGenerator{Rand: rand.New(rand.NewPCG(seed, 2))}}
	g.writeModule("parts/", "module parts", "public ", "")
	g.writeModule("", "application app", "", `import "./parts"`)
	fmt.Fprintf(&g.archive, "-- main.ch --\n@extern public func printf(format : *char, _ : any...) : int\n"+
		"public func main() : int {\n    var n = 1\n%s%s%s    printf(\"%%d\\n\", n)\n    return 0\n}\n", g.statement(), g.statement(), g.statement())
	return g.archive.String()
}

type buildableGenerator struct {
	conditionalGenerator
	// values are the expressions of type int that the code so far offers. They may use the variable n.
	values []guardedValue
	// features counts the groups of declarations, which have their number in their names.
	features int
}

// A guardedValue is an expression that compiles where a condition holds. An empty one always does.
type guardedValue struct{ code, condition string }

// A feature is a group of declarations. Its code goes into a file that is always compiled, and the two
// alternatives into files of which a manifest chooses one.
//
// In its texts, # is its number, PUB the module's visibility, BODY the body of a function from n to an int,
// and COND a condition. All that can be used from outside is in values.
type feature struct {
	code, either, or string
	values           []string
	// isGuarded says that the values need COND to hold.
	isGuarded bool
}

var features = []feature{
	{code: "/** Works out a step. */\nPUBfunc step#(n : int) : int BODY", values: []string{"step#(n)"}},
	{code: "PUBvar level# : int = #\nPUBconst LIMIT# : int = 7", values: []string{"level#", "LIMIT#"}},
	{code: "private func inner#(n : int) : int BODY\nPUBfunc outer#(n : int) : int { return inner#(n) }", values: []string{"outer#(n)"}},
	{code: "if(COND) {\nPUBfunc only#(n : int) : int BODY\n}", values: []string{"only#(n)"}, isGuarded: true},
	{code: "if(COND) {\nPUBfunc pick#(n : int) : int BODY\n} else {\nPUBfunc pick#(n : int) : int BODY\n}", values: []string{"pick#(n)"}},
	{either: "PUBfunc port#(n : int) : int BODY", or: "PUBfunc port#(n : int) : int BODY", values: []string{"port#(n)"}},
	{
		either: "PUBstruct Disk# {\nvar size : int\nfunc flush(&self, n : int) : int BODY\n}\n" +
			"PUBfunc store#() : Disk# { return Disk# { size : 1 } }",
		or: "PUBstruct Memory# {\nvar size : int\nfunc flush(&self, n : int) : int BODY\n}\n" +
			"PUBfunc store#() : Memory# { return Memory# { size : 2 } }",
		values: []string{"store#().flush(n)", "store#().size"},
	},
	{
		code:   "PUBnamespace zone# {\nPUBfunc enter(n : int) : int BODY\nPUBfunc leave(n : int) : int BODY\n}",
		values: []string{"zone#::enter(n)", "zone#::leave(n)"},
	},
	{
		code: "PUBinterface Shape# { func area(&self, n : int) : int }\nPUBstruct Tile# { var side : int }\n" +
			"impl Shape# for Tile# { func area(&self, n : int) : int BODY }\n" +
			"PUBfunc <T : Shape#> measure#(shape : &T, n : int) : int { return shape.area(n) }\n" +
			"PUBfunc tiled#(n : int) : int {\nvar tile = Tile# { side : n }\nreturn measure#<Tile#>(&tile, n)\n}",
		values: []string{"tiled#(n)"},
	},
	{
		code: "PUBstruct Cell# {\nvar content : int\n@make func make(n : int) { return Cell# { content : n } }\n}\n" +
			"PUBfunc (cell : &Cell#) grown(n : int) : int BODY\n" +
			"PUBfunc filled#(n : int) : int {\nvar cell = Cell#(n)\nreturn cell.grown(cell.content)\n}",
		values: []string{"filled#(n)"},
	},
	{code: "PUBenum Mode# { Slow, Fast }\nPUBtype Count# = int", values: []string{"(Mode#.Fast as int)", "(n as Count#)"}},
	{
		code: "PUBvariant Reply# { Number(value : int) Silence() }\n" +
			"PUBfunc replied#(n : int) : int {\nvar reply = Reply#.Number(n)\nvar Number(value) = reply else return 0\nreturn value\n}",
		values: []string{"replied#(n)"},
	},
}

func (g *buildableGenerator) writeModule(folder, header, visibility, imports string) {
	var code, either, or strings.Builder
	for range 4 + g.IntN(4) {
		g.features++
		chosen := features[g.IntN(len(features))]
		condition := g.condition()
		fill := strings.NewReplacer("#", fmt.Sprint(g.features), "PUB", visibility, "COND", condition).Replace
		code.WriteString(g.withBodies(fill(chosen.code)))
		either.WriteString(g.withBodies(fill(chosen.either)))
		or.WriteString(g.withBodies(fill(chosen.or)))
		if !chosen.isGuarded {
			condition = ""
		}
		for _, value := range chosen.values {
			g.values = append(g.values, guardedValue{fill(value), condition})
		}
	}
	flag := strings.TrimPrefix(g.flag(""), "!")
	fmt.Fprintf(&g.archive, "-- %schemical.mod --\n%s\nsource \"code.ch\"\nsource \"either.ch\" if %s\nsource \"or.ch\" if !%s\n", folder, header, flag, flag)
	if imports != "" {
		fmt.Fprintf(&g.archive, "source \"main.ch\"\n%s\n", imports)
	}
	fmt.Fprintf(&g.archive, "-- %[1]scode.ch --\n%[2]s-- %[1]seither.ch --\n%[3]s-- %[1]sor.ch --\n%[4]s", folder, &code, &either, &or)
}

func (g *buildableGenerator) condition() string {
	return g.flag("def.") + g.pick("", "", " && "+g.flag("def."), " || "+g.flag("def."))
}

// withBodies gives each function of some declarations a body of its own.
func (g *buildableGenerator) withBodies(code string) string {
	if code == "" {
		return ""
	}
	for strings.Contains(code, "BODY") {
		body := fmt.Sprintf("{\n    var start = n + %d\n%s    return start + n\n}", g.IntN(9), g.statement())
		code = strings.Replace(code, "BODY", body, 1)
	}
	return code + "\n\n"
}

// statement returns a line that changes n by one of the values so far.
func (g *buildableGenerator) statement() string {
	if len(g.values) == 0 {
		return ""
	}
	value := g.values[g.IntN(len(g.values))]
	line := "n = (n + " + value.code + ") % 1000"
	if forgetsGuard := g.IntN(8) == 0; value.condition != "" && !forgetsGuard {
		line = "comptime if(" + value.condition + ") { " + line + " }"
	}
	if g.IntN(2) == 0 {
		line = "comptime if(" + g.condition() + ") { " + line + " }"
	}
	return "    " + line + "\n"
}

package synth

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"ex/compiler/module"
)

// Conditional returns, as a txtar archive, a small Chemical program in which the same few names are declared and used
// under random conditions. Most such programs have errors in some configuration, and many names mean something else in each.
// The conditions name only what [ConditionalConfigs] varies.
func Conditional(seed uint64) string {
	g := &conditionalGenerator{Rand: rand.New(rand.NewPCG(seed, 1))}
	g.module("base/", "base", "")
	g.module("left/", "left", `import "../base"`)
	g.module("right/", "right", `import "../base"`+g.maybe(" if "+g.manifestCondition()))
	g.module("", "app", strings.Join([]string{
		g.pick(`import "./base"`, `import "./base"`, `import { f as h, A, B, I } from "./base"`, `import "./base" as ns`),
		`import "./left"` + g.maybe(" if "+g.manifestCondition()),
		`import "./right"` + g.maybe(" if "+g.manifestCondition()),
	}, "\n"))
	return g.archive.String()
}

// ConditionalConfigs returns configurations that cover the conditions of a [Conditional] program in every combination.
func ConditionalConfigs() []module.Config {
	var all []module.Config
	for _, system := range []module.OS{module.Linux, module.Windows, module.MacOS} {
		for _, arch := range []module.Arch{"x86_64", "i386"} {
			for _, mode := range []module.Mode{module.Debug, module.Release} {
				config := module.Config{OS: system, Arch: arch, Mode: mode}
				all = append(all, config, config.Set("test", true))
			}
		}
	}
	return all
}

type conditionalGenerator struct {
	*rand.Rand
	archive strings.Builder
	// functions counts those that have a name of their own.
	functions int
}

func (g *conditionalGenerator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *conditionalGenerator) maybe(text string) string { return g.pick("", text) }

func (g *conditionalGenerator) flag(prefix string) string {
	return g.maybe("!") + prefix + g.pick("windows", "macos", "is64Bit", "release", "test")
}

func (g *conditionalGenerator) manifestCondition() string {
	return g.flag("") + g.pick("", "", " and "+g.flag(""), " or "+g.flag(""))
}

func (g *conditionalGenerator) sourceCondition() string {
	return g.pick(g.flag("def."), g.flag("def."), g.flag("def.")+" && "+g.flag("def."), "K", "!L", "K || "+g.flag("def."))
}

func (g *conditionalGenerator) module(folder, name, imports string) {
	fmt.Fprintf(&g.archive, "-- %schemical.mod --\nmodule %s\nsource \"a.ch\"\nsource \"b.ch\" if %s\n%s\n", folder, name, g.manifestCondition(), imports)
	for _, file := range []string{"a.ch", "b.ch"} {
		fmt.Fprintf(&g.archive, "-- %s%s --\n", folder, file)
		if name == "base" && file == "a.ch" {
			g.archive.WriteString(g.expand(foundation))
		}
		g.archive.WriteString(g.declarations(1+g.IntN(4), 2))
	}
}

// foundation declares most of the names somewhere, so that most uses resolve.
const foundation = `public comptime const K = $flag
public interface I { func m(&self) : $type }
public struct A { var x : $primitive
    func m(&self) : $type { $body }
    $members }
public struct B { var x : $primitive
    $members }
if($condition) { public type T = $type } else { public type T = $type }
if($condition) { public func f() : $type { $body } } else { public func f() : $type { $body } }
public func <G : I> bounded(value : G) { value.m() }
public func <G> forward(value : G) { comptime if($condition) { bounded(value) } }
`

var declarationTemplates = []string{
	"$visibility struct $struct { var x : $type\n$members }",
	"$visibility struct C : $struct { $members }",
	"$visibility type $alias = $type",
	"$visibility func $function() : $type { $body }",
	"$visibility func (receiver : &$named) $method() : $type { $body }",
	"$visibility comptime const L = $flag",
	"$visibility var v = $value",
	"$visibility var v : $type",
	"impl I for $type { func m(&self) : $type { $body } }",
	"$visibility alias h = $function",
	"export $function as h",
	"using namespace ns",
	"func $fresh(p : $type) { $body }",
	"func $fresh(p : $type) { $body }",
	"func $fresh(p : $type) { $body }",
}

func (g *conditionalGenerator) declarations(count, depth int) string {
	var text strings.Builder
	for range count {
		switch choice := g.IntN(8); {
		case depth > 0 && choice < 2:
			fmt.Fprintf(&text, "if(%s) {\n%s}%s\n", g.sourceCondition(), g.declarations(1, depth-1), g.maybe(" else {\n"+g.declarations(1, depth-1)+"}"))
		case depth > 0 && choice == 2:
			fmt.Fprintf(&text, "public namespace ns {\n%s}\n", g.declarations(2, depth-1))
		default:
			text.WriteString(g.expand(g.pick(declarationTemplates...)) + "\n")
		}
	}
	return text.String()
}

// choices has what each $word of a template can become.
var choices = map[string][]string{
	"visibility": {"public", "public", "public", "internal", "private"},
	"struct":     {"A", "B", "D"},
	"alias":      {"T", "U", "U"},
	"named":      {"A", "B", "C", "T", "U"},
	"primitive":  {"int", "long", "uint"},
	"type":       {"$named", "$named", "$named", "$primitive", "ns::D"},
	"function":   {"f", "g", "g"},
	"method":     {"m", "n"},
	"value":      {"f()", "f()", "g()", "h()", "ns::g()", "v", "p", "zeroed<$type>()", "1", "$value.$method()", "$value.x", "(f().x + 1u)"},
	"body":       {"$statement", "$statement\n$statement"},
	"statement": {
		"$value.$method()", "$value.$method()", "var a : $type = $value", "var b = $value", "forward($value)", "return $value",
		"comptime if($condition) { $statement }", "comptime if($condition) { $statement } else { $statement }",
		"comptime const c = $flag\ncomptime if(c) { $statement }", "if($flag) { $statement }",
	},
	"members": {
		"", "func n(&self) : $type { $body }", "if($condition) { func $method(&self) : $type { $body } }",
		"if($condition) { @delete func delete(&mut self) { } }", "@implicit @make func make(from : $type) { return zeroed<Self>() }",
	},
}

// expand replaces each $word of a template.
func (g *conditionalGenerator) expand(template string) string {
	return os.Expand(template, func(word string) string {
		switch word {
		case "flag":
			return g.flag("def.")
		case "condition":
			return g.sourceCondition()
		case "fresh":
			g.functions++
			return fmt.Sprint("user", g.functions)
		}
		return g.expand(g.pick(choices[word]...))
	})
}

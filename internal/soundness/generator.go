// Package soundness writes random well-typed EX Script programs, and small edits of them. Its test holds that the
// checker accepts each program, and that no edit which it accepts goes wrong when it is run.
//
// The programs are built from types down: [generator.value] writes an expression of a type, and [generator.use] writes
// statements that take a value apart until JavaScript would throw if it were of another type. Wherever the generator
// keeps to a rule of the language, it also notes an edit that breaks it. See [generator.editable].
package soundness

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

// kit has the generic declarations that each program uses, and a way to run a function from code that is not named.
//
//go:embed kit.xan
var kit string

const kitImport = `import std.async
import { Box, Cell, Maybe, Source, Handle, Noisy, Defaulted, Checked, same, either, apply, largest, coin, arm, fire, failure } from "./kit"
`

// A generator writes one program. What it has declared is all that later code uses, so nothing recurses by name.
type generator struct {
	random *rand.Rand
	names  int
	// inEdit says that the text being written belongs to an edit, and so has no edits of its own.
	inEdit bool

	types     []*typ
	functions []function
	scope
}

// A scope is what the code at some place can use.
type scope struct {
	variables []place
	canAwait  bool
	// depth counts the expressions and blocks around the place.
	depth int
}

// A place is a variable, or a path of fields from one.
type place struct {
	text      string
	typ       *typ
	isMutable bool
}

// Generate returns the program of a seed.
func Generate(seed uint64) Program {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0))}
	library := g.repeat(3+g.random.IntN(3), g.typeDeclaration)
	var exports []string
	for _, t := range g.types {
		exports = append(exports, t.text)
	}
	names := "{ " + strings.Join(exports, ", ") + " }"
	body := lines(g.global(), g.functionDeclaration(), g.global(), g.functionDeclaration())
	early := g.editable("", func() string { return "let _ = " + g.earlyCall() })
	return Program{text: lines(
		"-- types.xan --", kitImport, library, "export "+names,
		"-- main.xan --", kitImport, "import "+names+` from "./types"`, early, body, g.main(),
	)}
}

// earlyCall returns a call of a function that does not mention a global itself.
func (g *generator) earlyCall() string {
	g.variables = nil
	return g.call("", pick(g, g.functions))
}

func (g *generator) main() string {
	g.canAwait = true
	var calls []string
	for _, f := range g.functions {
		calls = append(calls, g.use(g.call("", f), f.result))
	}
	return "async fun main() -> Void! " + block(g.repeat(4, g.statement), lines(calls...))
}

// name returns a name that nothing else has.
func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) oneIn(count int) bool { return g.random.IntN(count) == 0 }

func pick[T any](g *generator, choices []T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) oneOf(choices ...string) string { return pick(g, choices) }

// repeat returns the lines of some calls of write.
func (g *generator) repeat(count int, write func() string) string {
	written := make([]string, count)
	for index := range written {
		written[index] = write()
	}
	return lines(written...)
}

// nested runs write one level deeper, and then forgets what it has declared.
func (g *generator) nested(write func() string) string {
	defer func(outer scope) { g.scope = outer }(g.scope)
	g.variables = g.variables[:len(g.variables):len(g.variables)]
	g.depth++
	return write()
}

func lines(parts ...string) string { return strings.Join(parts, "\n") }

func block(parts ...string) string {
	return "{\n    " + strings.ReplaceAll(lines(parts...), "\n", "\n    ") + "\n}"
}

// list returns what write gives for each item, with commas.
func list[T any](items []T, write func(T) string) string {
	written := make([]string, len(items))
	for index, item := range items {
		written[index] = write(item)
	}
	return strings.Join(written, ", ")
}

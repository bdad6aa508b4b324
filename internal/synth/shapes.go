package synth

import (
	"fmt"
	"strings"
)

const (
	step     = "/** Moves on by one. */\npublic func step(x : int) : int {\n    return x + 1\n}\n"
	function = "\n/** Steps twice. */\npublic func work¤(x : int) : int {\n    const once = step(x)\n    return step(once) + ¤\n}\n"
)

// Scaling returns the shapes for which ten times the size may cost twelve times the time and memory.
func Scaling() []Shape {
	return []Shape{
		{"many-modules", 200, manyModules},
		{"module-chain", 200, moduleChain},
		{"many-files", 1000, manyFiles},
		{"huge-file", 5000, oneFile(func(n int) string { return repeated(function, 0, n) })},
		{"huge-function", 10_000, body(func(n int) string {
			return "    var v0 = x\n" + repeated("    var v¤ = step(v§)\n", 1, n) + fmt.Sprintf("    return v%d\n", n)
		})},
		{"huge-type", 3000, oneFile(func(n int) string {
			member := "    var field¤ : int\n    func get¤(&self) : int { return step(field¤) }\n"
			return "public struct Huge {\n" + repeated(member, 0, n) + "}\n"
		})},
		{"long-line", 5000, oneFile(func(n int) string { return strings.ReplaceAll(repeated(oneLiner, 0, n), "\n", "") })},
		{"many-implementers", 300, oneFile(func(n int) string {
			return "public interface Shape { func area(&self) : int }\n" + repeated(implementer, 0, n)
		})},
		{"popular-symbol", 100, func(f *folder, n int) {
			withStep(f)
			for file := range n {
				f.file(fmt.Sprintf("src/uses%d.ch", file), repeated(oneLiner, file*100, 100))
			}
		}},
	}
}

const implementer = `public struct Square¤ { var side : int }
impl Shape for Square¤ { func area(&self) : int { return step(side) } }
public func <T : Shape> measure¤(shape : &T) : int { return shape.area() }
`

const oneLiner = "public func use¤(x : int) : int { return step(step(x)); } \n"

// Chains returns the shapes whose trees are as deep as they are large.
func Chains() []Shape {
	return []Shape{
		{"plus-chain", 10_000, body(func(n int) string { return "    return x" + strings.Repeat(" +\n        step(x)", n) + "\n" })},
		{"member-chain", 10_000, oneFile(func(n int) string {
			return "public struct Link {\n    var next : *Link\n    var value : int\n}\n" +
				"public func last(link : *Link) : int {\n    return step(link" + strings.Repeat(".next", n) + ".value)\n}\n"
		})},
		{"else-if-chain", 10_000, body(func(n int) string {
			return "    if(x < 0) {\n        return 0\n" + repeated("    } else if(x == ¤) {\n        return step(¤)\n", 0, n) + "    }\n    return x\n"
		})},
	}
}

func withStep(f *folder) {
	f.application("step(0)")
	f.file("src/step.ch", step)
}

func oneFile(text func(size int) string) func(*folder, int) {
	return func(f *folder, size int) {
		withStep(f)
		f.file("src/large.ch", text(size))
	}
}

func body(statements func(size int) string) func(*folder, int) {
	return oneFile(func(size int) string { return "public func large(x : int) : int {\n" + statements(size) + "}\n" })
}

func withBase(f *folder) {
	f.module("base")
	f.file("base/src/step.ch", step)
}

func manyModules(f *folder, count int) {
	withBase(f)
	modules := []string{"base"}
	for number := range count {
		name := fmt.Sprint("m", number)
		f.module(name, "base")
		f.file(name+"/src/work.ch", repeated(function, number*10, 10))
		modules = append(modules, name)
	}
	f.application("work0(0)", modules...)
}

func moduleChain(f *folder, count int) {
	f.module("m0")
	f.file("m0/src/step.ch", step, "public func link0_0(x : int) : int { return step(x) }\n")
	for number := 1; number <= count; number++ {
		name := fmt.Sprint("m", number)
		f.module(name, fmt.Sprint("m", number-1))
		link := fmt.Sprintf("public func link%d_¤(x : int) : int { return link%d_0(x) + ¤ }\n", number, number-1)
		f.file(name+"/src/link.ch", repeated(link, 0, 10))
	}
	f.application(fmt.Sprintf("link%d_0(0)", count), fmt.Sprint("m", count))
}

func manyFiles(f *folder, count int) {
	withStep(f)
	for number := range count {
		f.file(fmt.Sprintf("src/group%d/work%d.ch", number/100, number), repeated(function, number*3, 3))
	}
}

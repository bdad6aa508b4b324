package macro

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A Replacer is a macro that stands for host code. The program is checked with that code in its place.
type Replacer interface {
	// Replace returns the source that takes the macro's place. It may use macros itself.
	// An error is reported at the use.
	Replace(Use) (string, error)
}

// A Use is one place where a macro stands, in a program that is analyzed as it is written.
// A name has no symbol there if it is unknown, if it lies in a dead branch, or if an expansion declares it.
type Use struct {
	// Node is the KindMacro node.
	syntax.Node
	File    *model.File
	Program *model.Program
}

// Arguments returns the expressions in the parentheses of a [Call].
func (u Use) Arguments() []syntax.Node {
	var arguments []syntax.Node
	for _, id := range Nodes(u.Node) {
		if child := u.Tree.Node(id); child.Kind() != syntax.KindBlock {
			arguments = append(arguments, child)
		}
	}
	return arguments
}

// Block returns the block of a [Call]. It is absent if there is none.
func (u Use) Block() syntax.Node {
	if last := u.At(u.Len() - 1); last.Kind() == syntax.KindBlock {
		return last
	}
	return syntax.Node{Tree: u.Tree}
}

// New returns the macro #name, which is written like a [Call] and stands for what replace returns.
func New(name string, replace func(Use) (string, error)) Macro { return function{Call(name), replace} }

type function struct {
	Call
	replace func(Use) (string, error)
}

// Replace implements [Replacer].
func (f function) Replace(use Use) (string, error) { return f.replace(use) }

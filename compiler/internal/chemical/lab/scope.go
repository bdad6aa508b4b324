package lab

import (
	"slices"

	"ex/compiler/internal/chemical/plan"
	"ex/compiler/syntax"
)

// A script is a file of code, with its globals.
type script struct {
	namespace
	file *plan.File
	tree *syntax.Tree
	// modules are those that its code has made.
	modules []*plan.Module
	// links says that it adds to the link somewhere, whether or not that code is run.
	links bool
}

// A namespace has the members of a file, a namespace, a struct or an enum.
type namespace struct {
	script *script
	outer  *namespace
	// node is the declaration, and absent for a file.
	node    syntax.Node
	members map[string]*member
	// included are the imports without an alias, and used the paths of `using namespace`.
	included []*plan.File
	used     []syntax.Node
}

// A member gets its value when it is first used.
type member struct {
	node   syntax.Node
	scope  *namespace
	stored pointer
	// file has the member that node, an ImportItem, selects.
	file *plan.File
}

// A frame is one call's state.
type frame struct {
	scope  *namespace
	locals map[string]pointer
	// shadowed is what leaving a block has to put back.
	shadowed []binding
	self     *record
	flow     flow
	result   value
}

type binding struct {
	name   string
	stored pointer
}

func (e *Evaluator) bind(name string, stored pointer) {
	f := e.frame
	if f.locals == nil {
		f.locals = map[string]pointer{}
	}
	f.shadowed = append(f.shadowed, binding{name, f.locals[name]})
	f.locals[name] = stored
}

// unbind ends the locals that were bound since there were count.
func (f *frame) unbind(count int) {
	for _, earlier := range slices.Backward(f.shadowed[count:]) {
		f.locals[earlier.name] = earlier.stored
	}
	f.shadowed = f.shadowed[:count]
}

// lookup returns where a name's value is stored, if a script declares it.
func (e *Evaluator) lookup(name string, at syntax.Node) (pointer, bool) {
	if stored := e.frame.locals[name]; stored.into != nil {
		return stored, true
	}
	if self := e.frame.self; self != nil && self.fields[name].into != nil {
		return self.fields[name], true
	}
	if m := e.find(name, at); m != nil {
		return e.storage(m), true
	}
	return pointer{}, false
}

// find returns the declaration that a name means in the current scope, or nil.
func (e *Evaluator) find(name string, at syntax.Node) *member {
	for scope := e.frame.scope; scope != nil; scope = scope.outer {
		if m := scope.members[name]; m != nil {
			return m
		}
		e.spend(len(scope.included)+len(scope.used), at)
		for _, file := range slices.Backward(scope.included) {
			if m := e.script(file).members[name]; m != nil {
				return m
			}
		}
		used := scope.used
		scope.used = nil // while their own names are looked up
		var found *member
		for _, path := range used {
			if inner, own := e.within(scope, func() value { return e.eval(path) }).(*namespace); own && inner.members[name] != nil {
				found = inner.members[name]
			}
		}
		scope.used = used
		if found != nil {
			return found
		}
	}
	return nil
}

// within evaluates something where it was declared.
func (e *Evaluator) within(scope *namespace, evaluate func() value) value {
	outer := e.frame
	e.frame = &frame{scope: scope}
	result := evaluate()
	e.frame = outer
	return result
}

func (e *Evaluator) storage(m *member) pointer {
	if m.stored.into == nil {
		m.stored = variable(unknown{m.node}) // what it finds if it depends on itself
		m.stored.into.items[0] = e.within(m.scope, func() value { return e.initial(m) })
	}
	return m.stored
}

func (e *Evaluator) initial(m *member) value {
	switch node := m.node; node.Kind() {
	case syntax.KindFuncDecl:
		return &function{node: node, scope: m.scope}
	case syntax.KindVarDecl:
		return e.initializer(node)
	case syntax.KindCaseDecl:
		if m.scope.node.Kind() == syntax.KindVariantDecl {
			return caseOf(node)
		}
		return e.enumerator(m)
	case syntax.KindTypeDecl:
		return e.typeNamed(node.Type())
	case syntax.KindImportItem:
		selected, _ := e.selection(importedFile{m.file}, pointer{}, node.Value().LastName().Text(), node)
		return selected
	}
	named, _ := e.locate(m.node.Value())
	return named
}

// enumerator counts from the last case that has a value.
func (e *Evaluator) enumerator(m *member) value {
	var counted int64
	from := m.node.Tree.Node(0)
	for sibling := range m.node.Parent().Children() {
		e.spend(1, m.node)
		if sibling.Value().Exists() {
			from = sibling.Value()
			counted = 0
		}
		if sibling == m.node {
			break
		}
		counted++
	}
	if from.Exists() {
		counted += e.integer(argument{value: e.eval(from), node: from})
	}
	return whole(counted)
}

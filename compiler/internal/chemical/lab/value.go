package lab

import (
	"ex/compiler/internal/chemical/plan"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A value is what an expression gives. describe names its sort for a message.
type value interface{ describe() string }

// null is also what a statement gives.
type null struct{}

type boolean struct{ value bool }

// A text is a *char, a string or a string_view. Changing a string replaces the value in its variable.
type text string

// A list is an array, a vector or a span. It is also the storage of a variable, as its only item.
type list struct {
	items []value
	// written is the list of elements in the array literal that the items come from, if there is one.
	written syntax.Node
}

// A pointer leads to an item of a list. The zero pointer stands for a value that is stored nowhere.
type pointer struct {
	into  *list
	index int
}

// A record is a struct's value. Those of the build API have no type.
type record struct {
	of     *namespace
	fields map[string]pointer
}

// A function is a declared one, or a lambda with what it captured.
type function struct {
	node     syntax.Node
	scope    *namespace
	captured map[string]pointer
}

// An external is a name that no script declares, with the first and the last part of what qualifies it.
type external struct {
	root, qualifier, name string
	node                  syntax.Node
}

// An unknown is a value that cannot be worked out. It is an error only once the graph depends on it.
type unknown struct{ origin syntax.Node }

// An importedFile is the alias of an import. Its file is nil if it is missing.
type importedFile struct{ file *plan.File }

type contextHandle struct{}

type annotationsHandle struct{}

type jobHandle struct{ *plan.Job }

// A targetHandle answers questions about a job's configuration, or about the script's own if job is nil.
type targetHandle struct{ job *plan.Job }

type moduleHandle struct{ *plan.Module }

func (null) describe() string              { return "null" }
func (boolean) describe() string           { return "a bool" }
func (integer) describe() string           { return "an integer" }
func (fraction) describe() string          { return "a floating-point number" }
func (text) describe() string              { return "a string" }
func (*list) describe() string             { return "a list" }
func (pointer) describe() string           { return "a pointer" }
func (*record) describe() string           { return "a struct" }
func (*function) describe() string         { return "a function" }
func (*namespace) describe() string        { return "a type or a namespace" }
func (external) describe() string          { return "an unknown name" }
func (unknown) describe() string           { return "an unknown value" }
func (importedFile) describe() string      { return "an import" }
func (contextHandle) describe() string     { return "the build context" }
func (annotationsHandle) describe() string { return "the annotation controller" }
func (jobHandle) describe() string         { return "a job" }
func (targetHandle) describe() string      { return "a target" }
func (moduleHandle) describe() string      { return "a module" }

func truth(b bool) value { return boolean{value: b} }

func variable(initial value) pointer { return pointer{into: &list{items: []value{initial}}} }

func (e *Evaluator) slot(p pointer, at syntax.Node) *value {
	if p.index < 0 || p.index >= len(p.into.items) {
		e.fault(at, "the index %d is outside a list of %d", p.index, len(p.into.items))
	}
	return &p.into.items[p.index]
}

// follow returns what a chain of pointers leads to, and where that is stored.
func (e *Evaluator) follow(v value, stored pointer, at syntax.Node) (value, pointer) {
	for {
		p, isPointer := v.(pointer)
		if !isPointer {
			return v, stored
		}
		e.spend(1, at)
		v = *e.slot(p, at)
		stored = p
	}
}

// copied returns a struct that shares no field with v, and any other value as it is.
func (e *Evaluator) copied(v value, at syntax.Node) value {
	r, isRecord := v.(*record)
	if !isRecord {
		return v
	}
	e.depth++
	e.spend(recordSteps+len(r.fields)*fieldSteps, at)
	fields := make(map[string]pointer, len(r.fields))
	for name, field := range r.fields {
		fields[name] = variable(e.copied(*e.slot(field, at), at))
	}
	e.depth--
	return &record{r.of, fields}
}

// What memory costs in steps, so that the step limit bounds it too.
const (
	bytesPerStep = 32
	fieldSteps   = 4
	recordSteps  = 12
)

// excerpt returns the start of a node's first line.
func excerpt(node syntax.Node) string { return source.Abridge(node.Text(), 60, "…") }

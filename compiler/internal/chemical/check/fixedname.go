package check

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// nameTraits says whether the linker or the compiler depends on the name of a declaration with the given marks.
func nameTraits(symbol *model.Symbol, of marks) model.Traits {
	if isWellKnown(symbol) {
		return model.WellKnown
	}
	if of&markComptime != 0 {
		return 0 // it leaves no symbol for the linker
	}
	decl, parent := symbol.Node(), symbol.Parent
	isFunction, isBare := decl.Kind() == syntax.KindFuncDecl, of&(markExtern|markUnmangled) != 0
	switch {
	case !isFunction:
		// A type has no symbol of its own, and a variable's always has its namespace in it.
		if decl.Kind() == syntax.KindVarDecl && isBare {
			return model.Linked | model.Mangled
		}
	case isBare, parent == nil && symbol.Name == "main" && !decl.Receiver().Exists():
		return model.Linked
	case of&markDLLExport != 0, hasOutsideMethods(parent),
		!decl.Body().Exists() && (parent == nil || parent.Kind != model.Interface): // it is defined elsewhere
		return model.Linked | model.Mangled
	}
	return 0
}

// hasOutsideMethods reports whether a type is marked so that code outside the program can call or define its methods.
// To a struct, @compiler.interface does nothing.
func hasOutsideMethods(owner *model.Symbol) bool {
	return marked(owner, markUnmangled) || marked(owner, markExtern) && (owner.Kind == model.Interface || !marked(owner, markStatic))
}

// coreInterfaces has, for each namespace in `core`, the interfaces whose methods the compiler looks up.
var coreInterfaces = [...]struct{ namespace, names string }{
	{"ops", `Add Sub Mul Div Rem Neg Not BitNot BitAnd BitOr BitXor Shl Shr Increment Decrement PartialEq Ord Index IndexMut
		AddAssign SubAssign MulAssign DivAssign RemAssign BitAndAssign BitOrAssign BitXorAssign ShlAssign ShrAssign`},
	{"iterable", "Linear Chunked Iterable ReversibleIterable"},
	{"stream", "Stream"},
}

func isWellKnown(symbol *model.Symbol) bool {
	name, parent := symbol.Name, symbol.Parent
	switch {
	case parent == nil:
		return (symbol.Kind == model.Interface && name == "Copy" || symbol.Kind == model.Namespace && name == "core") &&
			symbol.File.Module.Name == "core"
	case parent.Is(model.WellKnown) && parent.Kind == model.Interface:
		return name != "cmp" // only the other methods of Ord call it
	case parent.Is(model.WellKnown) && parent.Kind == model.Namespace:
		for _, group := range coreInterfaces {
			if parent.Parent == nil && name == group.namespace || parent.Name == group.namespace && slices.Contains(strings.Fields(group.names), name) {
				return true
			}
		}
		return false
	case name == "stream": // a formatted string writes a value with it
		return parent.Kind.IsType() && symbol.Node().Params().Len() == 2
	}
	// The compiler makes and calls capturing functions through these.
	return parent.Kind == model.Struct && (name == "make" || name == "get_fn_ptr" || name == "get_data_ptr") &&
		hasMethod(parent.Node(), "get_fn_ptr")
}

func hasMethod(decl syntax.Node, name string) bool {
	for member := range decl.Body().Children() {
		if member.Kind() == syntax.KindFuncDecl && member.Name().Text() == name {
			return true
		}
	}
	return false
}

// implyFilledFields records the fields that an intrinsic fills, by their names, in the struct that it is given.
func (c *checker) implyFilledFields(call syntax.Node, intrinsic string, of *model.Type) {
	switch intrinsic {
	case "get_tests":
		c.implyFields(call, of, "id name group ptr file timeout retry returns_bool pass_on_crash benchmark lineNum charNum", model.Write)
	case "decode_location":
		c.implyFields(call, of, "filename line character", model.Write)
	}
}

// implyInterpretedFields records the fields through which the interpreter, unlike compiled code, walks a Linear.
func (c *checker) implyInterpretedFields(value syntax.Node, of *model.Type) {
	if c.function != nil && marked(c.function.symbol, markComptime) || c.defined("interpret") {
		c.implyFields(value, of, "_data _size", model.Read)
	}
}

func (c *checker) implyFields(at syntax.Node, of *model.Type, names string, role model.Role) {
	for name := range strings.FieldsSeq(names) {
		field, _ := c.member(of, c.Names.Intern(name))
		c.imply(at, field, role)
	}
}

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
	decl := symbol.Node()
	parent := symbol.Parent
	isFunction := decl.Kind() == syntax.KindFuncDecl
	isBare := of&(markExtern|markUnmangled) != 0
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

// coreInterfaces returns the interfaces of a namespace in `core` whose methods the compiler looks up.
func coreInterfaces(namespace string) []string {
	switch namespace {
	case "ops":
		return strings.Fields(`Add Sub Mul Div Rem Neg Not BitNot BitAnd BitOr BitXor Shl Shr Increment Decrement PartialEq Ord
			Index IndexMut AddAssign SubAssign MulAssign DivAssign RemAssign BitAndAssign BitOrAssign BitXorAssign ShlAssign ShrAssign`)
	case "iterable":
		return []string{"Linear", "Chunked", "Iterable", "ReversibleIterable"}
	case "stream":
		return []string{"Stream"}
	}
	return nil
}

// isWellKnown reports whether a symbol is one that the compiler looks up in the module `core`, or lies on the way to one.
func isWellKnown(symbol *model.Symbol) bool {
	parent := symbol.Parent
	switch {
	case parent == nil:
		isCopy := symbol.Kind == model.Interface && symbol.Name == "Copy"
		isCore := symbol.Kind == model.Namespace && symbol.Name == "core"
		return (isCopy || isCore) && symbol.File.Module.Name == "core"
	case !parent.Is(model.WellKnown):
		return false
	case parent.Kind == model.Interface:
		return symbol.Name != "cmp" // only the other methods of Ord call it
	case parent.Parent == nil:
		return coreInterfaces(symbol.Name) != nil
	}
	return slices.Contains(coreInterfaces(parent.Name), symbol.Name)
}

// markStreamMethod fixes the name of a method that writes its receiver to a stream. The compiler looks it up for each
// value in a backtick string. In generic code that happens for each instance, where no use is recorded:
//
//	func stream(&self, out : &mut StringStream) { }
//	func <T> show(value : T) { print(`${value}`) }
func (c *checker) markStreamMethod(e *entity) {
	method := e.symbol
	if method.Word == c.words.stream && len(method.Params()) == 2 && c.mayBeStream(method.Params()[1].Type) {
		method.Traits |= model.WellKnown
	}
}

// mayBeStream reports whether a parameter of a type can take a value that implements core's Stream.
func (c *checker) mayBeStream(t *model.Type) bool {
	isStream := func(symbol *model.Symbol) bool {
		return symbol != nil && symbol.Is(model.WellKnown) && symbol.Name == "Stream"
	}
	owner := declarationOf(referent(t))
	if owner == nil {
		return false
	}
	return owner.Kind == model.TypeParam || isStream(owner) || c.findImpl(owner, c.names.Intern("Stream"), isStream) != nil
}

// A writtenHolder is the second argument of a `%capture` type: the struct that holds a lambda with its captures.
type writtenHolder struct {
	environment environment
	node        syntax.Node
	holder      *model.Type
}

// noteHolder has the uses of a holder's methods recorded, as soon as its members are known.
func (c *checker) noteHolder(node syntax.Node, holder *model.Type) {
	if u := c.file.unit; !c.inBody && !u.outlined {
		u.holders = append(u.holders, writtenHolder{c.environment, node, holder})
	} else {
		c.implyHolderMethods(node, holder)
	}
}

const holderMethods = "make get_fn_ptr get_data_ptr"

// implyHolderMethods records the methods through which the compiler makes and calls a capturing function:
//
//	type function<T> = %capture<T, Holder>
func (c *checker) implyHolderMethods(at syntax.Node, holder *model.Type) {
	c.implyMembers(at, holder, holderMethods, model.Call)
}

// implyFilledFields records the fields that an intrinsic fills, by their names, in the struct that it is given.
func (c *checker) implyFilledFields(call syntax.Node, intrinsic string, of *model.Type) {
	switch intrinsic {
	case "get_tests":
		c.implyMembers(call, of, "id name group ptr file timeout retry returns_bool pass_on_crash benchmark lineNum charNum", model.Write)
	case "decode_location":
		c.implyMembers(call, of, "filename line character", model.Write)
	}
}

// implyInterpretedFields records the fields through which the interpreter, unlike compiled code, walks a Linear.
// Any code can be interpreted, so they count as used in every configuration.
func (c *checker) implyInterpretedFields(value syntax.Node, of *model.Type) {
	c.implyMembers(value, of, "_data _size", model.Read)
}

func (c *checker) implyMembers(at syntax.Node, of *model.Type, names string, role model.Role) {
	for name := range strings.FieldsSeq(names) {
		member, _ := c.member(of, c.unspelled(name))
		c.imply(at, member, role)
	}
}

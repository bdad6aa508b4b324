package chemical

import (
	"slices"
	"strings"

	"ex/compiler/internal/chemical/check"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// keywordsOfC are those of C11 and GNU C, with the macros that C compilers and the start of every translation define.
// No name in C can be one of them, nor `_`, which the compiler leaves out.
const keywordsOfC = "auto break case char const continue default do double else enum extern float for goto if inline int long " +
	"register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while asm typeof " +
	"_Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Static_assert _Thread_local _Pragma " +
	"_ NULL bool true false offsetof linux unix i386 WIN32 WIN64 _WIN32 _WIN64 _LP64"

// globalsOfC are the types and the functions that a translation uses where the source does not name them.
// A member can have such a name, but a variable would hide it.
const globalsOfC = "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t " +
	"size_t ssize_t ptrdiff_t wchar_t va_list malloc free"

// predeclared are the names that the compiler declares at the top level of every module.
const predeclared = "intrinsics def Def defined"

// OutputNames implements [evaluation.Rules]. In C, a declaration is named by its module, an underscore, and then
// the names around it and its own with nothing between them. Whether it is private makes no difference:
//
//	namespace net { func open() { } } // app_netopen
//	struct Point { func x() { } }     // struct app_Point, app_Pointx
//	impl Hash for Point { func of() } // app_Hash_Point_of
func (*FrontEnd) OutputNames(symbol *model.Symbol, nameOf func(*model.Symbol) string) (names []string, isReserved bool) {
	if symbol.Kind == model.Impl {
		return mangler(nameOf).madeFor(symbol), false
	}
	name, isReserved := nameInC(symbol, nameOf)
	if name == "" {
		return nil, isReserved
	}
	return []string{name}, isReserved
}

// nameInC returns the name of a symbol's own declaration, or "" if it has none that can clash with another.
func nameInC(symbol *model.Symbol, nameOf mangler) (name string, isReserved bool) {
	switch {
	case symbol.File == nil || symbol.Name == "":
		return "", false
	case isMemberInC(symbol):
		return "", isKeywordOfC(nameOf(symbol))
	case symbol.Parent == nil && !symbol.Is(model.Local|model.Extension) && slices.Contains(strings.Fields(predeclared), nameOf(symbol)):
		return "", true
	case !isDeclaredInC(symbol):
		return "", false
	}
	name = nameOf.mangle(symbol)
	isReserved = isKeywordOfC(name)
	// An interface's method also names a member of its table, and a struct a member of those that inherit it.
	if symbol.Kind == model.Struct || symbol.Kind == model.Method && symbol.Parent != nil && symbol.Parent.Kind == model.Interface {
		isReserved = isReserved || isKeywordOfC(nameOf(symbol))
	}
	switch {
	case len(symbol.TypeParams()) > 0: // only its instances are in C, and they are numbered
		return "generic " + name, isReserved
	case symbol.Kind.IsType() && symbol.Kind != model.TypeAlias:
		return "struct " + name, isReserved
	}
	return name, isReserved || slices.Contains(strings.Fields(globalsOfC), name)
}

// isKeywordOfC also holds for the names that C keeps for its compilers, and that Chemical's compiler makes up.
func isKeywordOfC(name string) bool {
	isMadeUp := strings.HasPrefix(name, "__ch") || strings.HasSuffix(name, genericTypeSuffix) || strings.Contains(name, "__cfg_")
	isCompilers := strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") || strings.HasPrefix(name, "__builtin_")
	return isMadeUp || isCompilers || slices.Contains(strings.Fields(keywordsOfC), name)
}

// isMemberInC reports whether the compiler copies a symbol's name into a struct or a union.
func isMemberInC(symbol *model.Symbol) bool {
	switch symbol.Kind {
	case model.Field:
		return symbol.Parent.Kind != model.Component || symbol.Is(model.Local)
	case model.Case:
		return symbol.Parent.Kind == model.Variant
	}
	return false
}

// isDeclaredInC reports whether a symbol that is no member leaves a declaration in C. An enum leaves only numbers.
func isDeclaredInC(symbol *model.Symbol) bool {
	switch symbol.Kind {
	case model.Namespace, model.Enum, model.Case, model.Field, model.TypeParam, model.Alias:
		return false
	}
	return symbol.Kind == model.Parameter || !symbol.Node().Has(syntax.FlagComptime)
}

// genericTypeSuffix follows the name of the first instance of a generic type.
const genericTypeSuffix = "__cgs__0"

// A mangler makes names in C from the name that it gives for each symbol.
type mangler func(*model.Symbol) string

func (nameOf mangler) mangle(symbol *model.Symbol) string {
	isBareFunction := symbol.Kind.IsCallable() && symbol.Is(model.Linked) && !symbol.Is(model.Mangled)
	switch {
	case symbol.Is(model.Local) || isBareFunction:
		return nameOf(symbol)
	case isInImpl(symbol):
		return nameOf.implPrefix(symbol.Parent, symbol) + nameOf(symbol)
	case symbol.Is(model.Extension) && symbol.Receiver() != nil && symbol.Receiver().File != nil:
		return nameOf.prefix(symbol.Receiver()) + nameOf.ownPart(symbol.Receiver()) + nameOf(symbol)
	}
	return nameOf.prefix(symbol) + nameOf(symbol)
}

// prefix returns what stands before a symbol's own name. A namespace that several modules open counts as the symbol's.
func (nameOf mangler) prefix(symbol *model.Symbol) string {
	var prefix string
	outermost := symbol
	for ; outermost.Parent != nil; outermost = outermost.Parent {
		prefix = nameOf.ownPart(outermost.Parent) + prefix
	}
	if !outermost.Kind.IsCallable() && outermost.Is(model.External|model.EntryPoint) { // @extern or @no_mangle
		return prefix
	}
	return strings.ReplaceAll(symbol.File.Module.Name, ".", "_") + "_" + prefix
}

// ownPart returns what a type or a namespace adds to the names of its members.
func (nameOf mangler) ownPart(owner *model.Symbol) string {
	if len(owner.TypeParams()) > 0 {
		return nameOf(owner) + genericTypeSuffix
	}
	return nameOf(owner)
}

// madeFor returns what the compiler declares for an impl: a table of its methods, which is named after its interface
// and its type, and a copy of each default method.
func (nameOf mangler) madeFor(impl *model.Symbol) []string {
	bases := impl.DeclaredBases()
	if len(bases) == 0 || bases[0].File == nil || bases[0].Is(model.Static) || impl.Receiver() == nil || impl.Receiver().File == nil {
		return nil
	}
	implemented := bases[0]
	names := []string{nameOf.mangle(implemented) + nameOf.mangle(impl.Receiver())}
	for _, member := range implemented.File.Symbols {
		if member.Parent == implemented && member.Kind == model.Method && !member.Is(model.Abstract) {
			names = append(names, nameOf.implPrefix(impl, member)+nameOf(member))
		}
	}
	return names
}

// implPrefix returns what stands before the name of a method in an impl.
func (nameOf mangler) implPrefix(impl, method *model.Symbol) string {
	bases := impl.DeclaredBases()
	if len(bases) == 0 || bases[0].File == nil {
		return nameOf.prefix(method)
	}
	implemented := bases[0]
	receiver := impl.Receiver()
	switch {
	case implemented.Is(model.Static):
		return nameOf.prefix(implemented) + nameOf.ownPart(implemented)
	case receiver == nil || receiver.File == nil:
		return nameOf.prefix(impl) + check.FormatType(impl.Type) + "_"
	}
	declaring := implemented
	if overridden := method.Overrides(); len(overridden) > 0 && overridden[0].Parent != nil {
		declaring = overridden[0].Parent
	}
	return nameOf.prefix(implemented) + nameOf.ownPart(declaring) + "_" + nameOf.ownPart(receiver) + "_"
}

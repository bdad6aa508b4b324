// Package forms tells what the values of a type are at run time, and reads the checked syntax of EX Script.
package forms

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
)

// A Form is a set of the things that a value can be. The empty set is that of Never.
type Form uint32

// The forms, each with what it is in JavaScript.
const (
	None     Form = 1 << iota // undefined
	Void                      // anything at all, until it is converted to a wider type
	Bool                      // a boolean
	Int                       // a number
	Float                     // a number
	Char                      // a string
	String                    // a string
	Range                     // a $Range
	List                      // an Array
	Map                       // a Map
	Set                       // a Set
	Tuple                     // an object with the properties $0, $1 and so on
	Record                    // any value with the fields; a literal makes a plain object
	Contract                  // any value with the members
	Struct                    // an instance of a class with $isValue; also a schema
	Enum                      // the same, with the properties $case, $0, $1 and so on
	Class                     // an instance of a class
	Error                     // whatever was raised
	Result                    // a $Result
	Future                    // a Promise
	Function                  // a function
	Any
	Param // a type parameter

	Number = Int | Float
	Text   = Char | String
	Shape  = Record | Contract
	// Open are the forms that do not tell what a value is.
	Open = Any | Param | Error
	// Plain values are equal if `===` says so.
	Plain = None | Bool | Number | Text | Class | Future | Function
	// Changeable values have parts that can be assigned, and behave as copies.
	Changeable = List | Map | Set | Tuple | Shape | Struct | Enum | Open
)

// May reports whether a value can be any of some forms.
func (f Form) May(forms Form) bool { return f&forms != 0 }

// Is reports whether a value can only be one of some forms.
func (f Form) Is(forms Form) bool { return f != 0 && f&^forms == 0 }

// Of returns the forms of a type's values.
func Of(t *model.Type) Form {
	t = t.Underlying()
	switch t.Kind() {
	case model.NamedType:
		return ofSymbol(t.Symbol())
	case model.PrimitiveType:
		return ofPrimitive(t.Symbol().Name)
	case model.LiteralType:
		return String
	case model.FunctionType:
		return Function
	case model.TupleType:
		return Tuple
	case model.ResultType:
		return Result
	case model.OptionalType:
		return Of(t.Elem()) | None
	case model.UnionType:
		var all Form
		for _, member := range t.Args() {
			all |= Of(member)
		}
		return all
	case model.ParamType:
		for _, bound := range t.Symbol().Bases() {
			if form := Of(bound); !form.May(Shape | Any) {
				return form
			}
		}
		return Param
	}
	return Any
}

func ofPrimitive(name string) Form {
	switch name {
	case "None":
		return None
	case "Void":
		return Void
	case "Never":
		return 0
	}
	return Any
}

func ofSymbol(symbol *model.Symbol) Form {
	if IsCore(symbol) {
		if form := ofCoreName(symbol.Name); form != 0 {
			return form
		}
	}
	switch {
	case symbol.Kind == model.Class:
		return Class
	case symbol.Kind == model.Enum:
		return Enum
	case symbol.Kind == model.Interface:
		return Contract
	case symbol.Name == "":
		return Record
	}
	return Struct
}

func ofCoreName(name string) Form {
	switch name {
	case "Int":
		return Int
	case "Float":
		return Float
	case "Bool":
		return Bool
	case "Char":
		return Char
	case "String":
		return String
	case "Range":
		return Range
	case "List":
		return List
	case "Map":
		return Map
	case "Set":
		return Set
	case "Error":
		return Error
	case "Future":
		return Future
	case "ResultMembers":
		return Result
	}
	return 0
}

// IsStandard reports whether the standard library declares a symbol.
func IsStandard(symbol *model.Symbol) bool {
	return symbol.File != nil && symbol.File.Module.Origin == module.Embedded
}

// IsCore reports whether std.core declares a symbol.
func IsCore(symbol *model.Symbol) bool {
	return IsStandard(symbol) && symbol.File.Module.Name == "std.core"
}

// IsBuiltInType reports whether a symbol is a type whose values are JavaScript's own, such as List.
func IsBuiltInType(symbol *model.Symbol) bool {
	return symbol != nil && symbol.Kind == model.Struct && IsCore(symbol)
}

// Alternatives returns the members of a union or an optional, without `none`. Any other type is its only one.
func Alternatives(t *model.Type) []*model.Type {
	t = t.Underlying()
	switch {
	case t.Kind() == model.OptionalType:
		return Alternatives(t.Elem())
	case t.Kind() == model.UnionType:
		var all []*model.Type
		for _, member := range t.Args() {
			all = append(all, Alternatives(member)...)
		}
		return all
	case t.Kind() == model.PrimitiveType && Of(t)&^None == 0:
		return nil
	}
	return []*model.Type{t}
}

// Find returns the first alternative of a type that is of one of some forms, or nil.
func Find(t *model.Type, wanted Form) *model.Type {
	for _, alternative := range Alternatives(t) {
		if !Of(alternative).May(wanted) {
			continue
		}
		if alternative.Kind() != model.ParamType || wanted.May(Param) {
			return alternative
		}
		for _, bound := range alternative.Symbol().Bases() {
			if found := Find(bound, wanted); found != nil {
				return found
			}
		}
	}
	return nil
}

// Arg returns a type argument of the collection or the future that a type is or may be.
func Arg(t *model.Type, index int) *model.Type {
	if args := Find(t, List|Map|Set|Future).Args(); index < len(args) {
		return args[index]
	}
	return nil
}

// OfKeys returns the forms of the elements of each list or set that a type may be, and of the keys of each map.
func OfKeys(t *model.Type) Form {
	var all Form
	for _, alternative := range Alternatives(t) {
		all |= Of(Arg(alternative, 0))
	}
	return all
}

// OfValues returns the forms of the elements of each list that a type may be, and of the values of each map.
func OfValues(t *model.Type) Form {
	var all Form
	for _, alternative := range Alternatives(t) {
		if args := Find(alternative, List|Map).Args(); len(args) > 0 {
			all |= Of(args[len(args)-1])
		}
	}
	return all
}

// OwnMembers returns the members that a type or a record declares, in order.
func OwnMembers(owner *model.Symbol) []*model.Symbol {
	list := owner.Node().Body()
	if !list.Exists() {
		list = owner.Node().Items()
	}
	members := make([]*model.Symbol, 0, list.Len())
	for node := range list.Children() {
		if symbol := owner.File.SymbolOf(node); symbol != nil {
			members = append(members, symbol)
		}
	}
	return members
}

// Superclass returns the class or the schema that a type extends, or nil.
func Superclass(owner *model.Symbol) *model.Symbol {
	for _, base := range owner.Bases() {
		if base.Symbol().Kind != model.Interface {
			return base.Symbol()
		}
	}
	return nil
}

// Lineage returns a type and all that it inherits, in the order in which a member is looked for.
func Lineage(owner *model.Symbol) []*model.Symbol {
	var lineage []*model.Symbol
	for class := owner; class != nil; class = Superclass(class) {
		lineage = append(lineage, class)
	}
	var visit func(*model.Symbol)
	visited := map[*model.Symbol]bool{}
	visit = func(symbol *model.Symbol) {
		if visited[symbol] {
			return
		}
		visited[symbol] = true
		if symbol.Kind == model.Interface && symbol != owner {
			lineage = append(lineage, symbol)
		}
		for _, base := range symbol.Bases() {
			visit(base.Symbol())
		}
	}
	visit(owner)
	return lineage
}

// Members returns every member of a type, the nearest of each name.
// What a contract only requires is no member of the types that name the contract.
func Members(owner *model.Symbol) []*model.Symbol {
	if len(owner.Bases()) == 0 {
		return OwnMembers(owner)
	}
	var members []*model.Symbol
	seen := map[string]bool{}
	for _, ancestor := range Lineage(owner) {
		for _, member := range OwnMembers(ancestor) {
			isRequirement := ancestor.Kind == model.Interface && (member.Kind == model.Field || member.Is(model.Abstract))
			if !seen[member.Name] && (!isRequirement || owner.Kind == model.Interface) {
				seen[member.Name] = true
				members = append(members, member)
			}
		}
	}
	return members
}

// Member returns the member of a type that has a name, or nil.
func Member(owner *model.Symbol, name string) *model.Symbol {
	members := Members(owner)
	if index := slices.IndexFunc(members, func(member *model.Symbol) bool { return member.Name == name }); index >= 0 {
		return members[index]
	}
	return nil
}

// Fields returns the fields of a type in the order in which a call gives them: those of its farthest base first.
func Fields(owner *model.Symbol) []*model.Symbol {
	fields := slices.DeleteFunc(Members(owner), func(member *model.Symbol) bool { return member.Kind != model.Field })
	if len(owner.Bases()) > 0 {
		lineage := Lineage(owner)
		slices.SortStableFunc(fields, func(a, b *model.Symbol) int { return slices.Index(lineage, b.Parent) - slices.Index(lineage, a.Parent) })
	}
	return fields
}

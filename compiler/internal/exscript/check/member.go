package check

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A typeInfo holds the members of a struct, class, enum, contract or schema.
type typeInfo struct {
	members map[syntax.Name]*model.Symbol
	// ordered are all its own members, and fields those that each value holds.
	ordered, fields, cases []*model.Symbol
	// ancestors are all that it inherits, nearest first.
	ancestors []*model.Type
	// self is the `Self` of a contract.
	self *model.Symbol
	// incomplete says that a mistake may have hidden some members.
	incomplete        bool
	visiting, visited bool
	universe          *universe
	earlyCalls        []earlyCall
}

// FrontEndState implements [sealed.State].
func (*typeInfo) FrontEndState() {}

// Fields implements [sealed.Record]. The order in which they are written is no part of the type.
func (info *typeInfo) Fields(instance *model.Type) []repr.Field {
	fields := make([]repr.Field, len(info.fields))
	for index, field := range info.fields {
		fields[index] = repr.Field{Name: field.Name, Type: info.universe.within(instance, field.Type)}
	}
	slices.SortFunc(fields, func(a, b repr.Field) int { return strings.Compare(a.Name, b.Name) })
	return fields
}

func infoOf(symbol *model.Symbol) *typeInfo {
	if repr.OutlineOf(symbol) == nil {
		return nil
	}
	info, _ := repr.OutlineOf(symbol).State.(*typeInfo)
	return info
}

// A member is a symbol as it is reached through a type.
type member struct {
	symbol *model.Symbol
	// owner is the type that declares it, with its arguments, and self the type that it is reached through.
	owner, self *model.Type
}

// supertypes yields the declared types whose members a value of type t has, nearest first.
func (c *checker) supertypes(t *model.Type) iter.Seq[*model.Type] {
	return func(yield func(*model.Type) bool) {
		starts := []*model.Type{c.underlying(t)}
		if isLiteral(starts[0]) {
			starts[0] = c.text
		} else if starts[0].Kind() == model.ParamType && !isVariable(starts[0]) {
			starts = starts[0].Symbol().Bases()
		}
		for _, start := range starts {
			if start.Kind() != model.NamedType {
				continue
			}
			if !yield(start) {
				return
			}
			for _, base := range infoOf(start.Symbol()).ancestors {
				if !yield(c.within(start, base)) {
					return
				}
			}
		}
	}
}

// findMember returns the member of a type with the given name. Its symbol is nil if there is none.
func (c *checker) findMember(t *model.Type, name syntax.Name) member {
	// A type that says it conforms to a contract gets only the methods that have a body there.
	concrete := declaredAs(c.underlying(t)) != 0 && !isShape(c.underlying(t))
	for owner := range c.supertypes(t) {
		if symbol := infoOf(owner.Symbol()).members[name]; symbol != nil && (!concrete || !isRequirement(symbol)) {
			return member{symbol, owner, t}
		}
	}
	return member{}
}

func isRequirement(symbol *model.Symbol) bool {
	return symbol.Parent.Kind == model.Interface && (symbol.Kind == model.Field || symbol.Is(model.Abstract))
}

// allMembers yields each member of a type once, its own first.
func (c *checker) allMembers(t *model.Type) iter.Seq[member] {
	return func(yield func(member) bool) {
		for owner := range c.supertypes(t) {
			for _, symbol := range infoOf(owner.Symbol()).ordered {
				if (owner == t || c.findMember(t, symbol.Word).symbol == symbol) && !yield(member{symbol, owner, t}) {
					return
				}
			}
		}
	}
}

// fieldsOf returns the fields that a value holds, those of its farthest base first.
func (c *checker) fieldsOf(t *model.Type) []member {
	var fields []member
	for _, owner := range slices.Backward(slices.Collect(c.supertypes(t))) {
		for _, field := range infoOf(owner.Symbol()).fields {
			if owner == t || c.findMember(t, field.Word).symbol == field {
				fields = append(fields, member{field, owner, t})
			}
		}
	}
	return fields
}

// memberType returns a member's type, with typeArgs for its own type parameters if they are given.
func (c *checker) memberType(m member, typeArgs []*model.Type) *model.Type {
	t := c.symbolType(m.symbol)
	if t == nil || repr.Of(t).Detail&holdsParam == 0 {
		return t
	}
	params, args := c.typeScope(m, typeArgs)
	return c.substitute(t, params, args)
}

// typeScope returns the type parameters that a member can mention, its own first, and their arguments.
func (c *checker) typeScope(m member, typeArgs []*model.Type) (params []*model.Symbol, args []*model.Type) {
	if typeArgs != nil {
		params = m.symbol.TypeParams()
		args = typeArgs
	}
	if m.owner == nil {
		return params, args
	}
	self := infoOf(m.owner.Symbol()).self
	if params == nil && self == nil {
		return m.owner.Symbol().TypeParams(), m.owner.Args()
	}
	params = slices.Concat(params, m.owner.Symbol().TypeParams())
	args = slices.Concat(args, m.owner.Args())
	if self != nil {
		params, args = append(params, self), append(args, c.conformingType(m))
	}
	return params, args
}

// conformingType returns what `Self` is in a contract's member. For a class that is the base that names the contract,
// since the methods of that are all that are known to conform.
func (c *checker) conformingType(m member) *model.Type {
	self := m.self
	for declaredAs(self) == model.Class {
		base := c.superclass(self.Symbol())
		if base == nil || c.ancestor(base, m.owner.Symbol()) == nil || c.findMember(self, m.symbol.Word).symbol != m.symbol {
			break
		}
		self = c.within(self, base)
	}
	return self
}

// ancestor returns a type as the class or contract that it inherits, or nil.
func (c *checker) ancestor(t *model.Type, base *model.Symbol) *model.Type {
	for owner := range c.supertypes(t) {
		if owner.Symbol() == base {
			return owner
		}
	}
	return nil
}

// isIncomplete reports whether a type may have members that a mistake has hidden.
func (c *checker) isIncomplete(t *model.Type) bool {
	for owner := range c.supertypes(t) {
		if infoOf(owner.Symbol()).incomplete {
			return true
		}
	}
	t = c.underlying(t)
	return t.Kind() == model.ParamType && !isVariable(t) && slices.Contains(t.Symbol().Bases(), nil)
}

// canOmit reports whether a value can be made without giving this member.
func (c *checker) canOmit(m member) bool {
	if m.symbol.Kind != model.Field {
		return false
	}
	node := m.symbol.Node()
	hasDefault := node.Kind() == syntax.KindVarDecl && node.Value().Exists()
	return hasDefault || c.mayBeNone(c.symbolType(m.symbol)) || m.symbol.Type == nil
}

// mayAccess reports whether the code here may use a member. Only its own type may use a private one.
func (c *checker) mayAccess(symbol *model.Symbol) bool {
	if symbol.Visibility != model.Private || symbol.Parent == nil {
		return true
	}
	for owner := c.owner; owner != nil; owner = owner.Parent {
		if owner == symbol.Parent {
			return true
		}
	}
	return false
}

func (c *checker) checkAccess(at syntax.Node, symbol *model.Symbol) {
	if c.mayAccess(symbol) {
		return
	}
	c.report(errorAt(NotVisible, at, "`%s` is private to `%s`", symbol.Name, symbol.Parent.Name).
		Because("only code between the braces of `%s` can use it", symbol.Parent.Name).
		Fix("remove `private`, or go through a method").See(symbol.Span(), "it is declared here"))
}

func (c *checker) unknownMember(name syntax.Node, t *model.Type, what string) {
	if c.isIncomplete(t) {
		return
	}
	for owner := range c.supertypes(t) {
		if infoOf(owner.Symbol()).members[name.Word()] != nil {
			return // its declaration is reported for lacking this member of a contract
		}
	}
	d := errorAt(UnknownMember, name, "%s has no %s `%s`", c.show(t), what, name.Text()).
		Because("it is not among the members of %s", c.show(t))
	d = c.suggest(d, name.Text(), func(yield func(string) bool) {
		for m := range c.allMembers(t) {
			if !yield(m.symbol.Name) {
				return
			}
		}
	})
	t = c.underlying(t)
	switch {
	case t == c.anything:
		d = d.Because("a value of type `Any` can be anything").Fix("narrow it first with `is`, or validate it with a schema")
	case t.Kind() == model.ParamType:
		d = d.Because("%s has only the members of its bounds", c.show(t)).
			Fix("give %s a contract with `%s` as its bound", c.show(t), name.Text())
	}
	c.report(d)
}

package check

import (
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

func (c *checker) resolveImpl(e *entity, decl syntax.Node) {
	c.resolveWhere(e, decl)
	if decl.Target().Exists() {
		e.symbol.Type = c.typeExpr(decl.Target())
	}
	c.scope = e.layout.inner
	c.implement(e, c.typeExpr(decl.Type()), decl.Type())
	e.symbol.Name = strings.Join(strings.Fields(decl.Type().Text()), " ")
	if isNegative(e.symbol) {
		e.Bases = nil
		e.symbol.Name = "!" + e.symbol.Name
	}
	if decl.Target().Exists() {
		e.symbol.Name += " for " + strings.Join(strings.Fields(decl.Target().Text()), " ")
	}
}

// isNegative reports whether an impl says that its type does not implement the interface: `impl !Send for Guard`.
func isNegative(impl *model.Symbol) bool {
	return impl.Node().Kind() == syntax.KindImplDecl && impl.Node().Has(syntax.FlagNegated)
}

// implement makes e, which has its target as its type, an impl of an interface.
func (c *checker) implement(e *entity, implemented *model.Type, at syntax.Node) {
	if owner := receiverOf(e.symbol.Type); owner != nil && owner.File != nil && owner.Kind != model.TypeParam && !liesIn(owner, e.symbol) {
		e.Receiver = owner
	}
	switch named := declarationOf(implemented); {
	case named != nil && named.Kind == model.Interface:
		e.Bases = []*model.Type{implemented}
		for _, part := range []*model.Symbol{named, e.Receiver} {
			if part != nil && !part.IsPublic() {
				e.symbol.Visibility = model.Internal
			}
		}
	case implemented.Underlying() != nil:
		c.errorf(BadImpl, at, "`%s` is not an interface", FormatType(implemented))
	}
}

// liesIn reports whether a type is written within a declaration, which then cannot be named through it:
//
//	impl Shape for struct { var side : int } { … }
func liesIn(inner, outer *model.Symbol) bool {
	return inner.File == outer.File && outer.Node().Contains(inner.Node())
}

// receiverOf returns the declaration, or the primitive's symbol, that a type is or leads to directly.
func receiverOf(t *model.Type) *model.Symbol {
	t = t.Underlying()
	if isIndirect(t) {
		t = t.Elem().Underlying()
	}
	if t == nil || t.Kind() == model.FunctionType {
		return nil
	}
	return t.Symbol()
}

// attach adds an impl or an extension method to the type that it is for.
func (c *checker) attach(e *entity) {
	switch {
	case e.symbol.Kind == model.Impl:
		c.attachImpl(e)
	case e.symbol.Is(model.Extension) && len(e.Params) > 0:
		c.attachExtension(e, e.Params[0])
		if e.Receiver != nil && e.Receiver.Kind == model.Interface {
			c.add(slot{name: e.symbol.Word, kind: interfaceMember}, e.symbol)
		}
	case e.symbol.Kind.IsCallable() && e.symbol.Parent != nil && e.symbol.Parent.Kind == model.Interface && !e.symbol.Is(model.Abstract):
		c.add(slot{name: e.symbol.Word, kind: interfaceMember}, e.symbol)
	}
}

func (c *checker) attachImpl(e *entity) {
	target := e.symbol.Type.Underlying()
	owner := receiverOf(e.symbol.Type)
	if len(e.Bases) > 0 && marked(declarationOf(e.Bases[0]), markStatic) {
		only := slot{owner: declarationOf(e.Bases[0]), kind: implOf}
		if earlier := c.added(only); earlier != nil && sameType(earlier.Bases()[0], e.Bases[0]) {
			c.report(diag.New(BadImpl, e.symbol.Node().Type().Span(), "the static interface `%s` can have only one impl", only.owner.Name).
				See(earlier.Span(), "the other impl"))
		}
		c.add(only, e.symbol)
	}
	if target == nil {
		c.leaveUnread(e.symbol.Node())
		return
	}
	if owner == nil || target.Kind() == model.NamedType && !isData(owner) {
		c.errorf(BadImpl, e.symbol.Node().Target(), "an interface cannot be implemented for `%s`", FormatType(target))
		c.leaveUnread(e.symbol.Node())
		return
	}
	if isNegative(e.symbol) {
		if name := lastName(e.symbol.Node().Type()); name.Exists() {
			c.add(slot{owner, name.Word(), negativeImplFor}, e.symbol)
		}
		return
	}
	if len(e.Bases) == 0 {
		c.leaveUnread(e.symbol.Node())
		if entityOf(owner) != nil && owner.File.Module == c.file.Module {
			entityOf(owner).marks |= markIncomplete // the interface is in error, and may be any
		}
	}
	kind := methodSlot(target)
	if kind == implMethod {
		c.add(slot{owner: owner, kind: implFor}, e.symbol)
		if len(e.Bases) > 0 {
			c.add(slot{owner, declarationOf(e.Bases[0]).Word, implFor}, e.symbol)
		}
	}
	for _, method := range e.layout.methods {
		c.add(slot{owner, method.Word, kind}, method)
	}
}

func methodSlot(target *model.Type) slotKind {
	switch target.Kind() {
	case model.PointerType:
		return pointerMethod
	case model.ReferenceType:
		return referenceMethod
	default:
		return implMethod
	}
}

func (c *checker) attachExtension(e *entity, receiver *model.Symbol) {
	t := receiver.Type.Underlying()
	written := receiver.Node().Type()
	if t == nil || t.Elem() == nil && t.Kind() == model.ReferenceType {
		c.leaveUnread(e.symbol.Node().Name())
		return
	}
	if t.Kind() != model.ReferenceType {
		c.report(diag.New(BadExtension, written.Span(), "the receiver of an extension method must be a reference").
			Fix("write `&%s`", written.Text()))
	}
	owner := receiverOf(t)
	if owner != nil && owner.Kind == model.TypeParam && len(owner.Bases()) == 1 {
		owner = declarationOf(owner.Bases()[0])
	}
	if layoutOf(owner) == nil || owner.Kind == model.Enum {
		c.errorf(BadExtension, written, "`%s` cannot have extension methods", FormatType(t))
		c.leaveUnread(e.symbol.Node().Name())
		return
	}
	if owner.Kind == model.Interface && !marked(owner, markStatic) && len(e.TypeParams) == 0 {
		c.errorf(BadExtension, written, "only a static interface can have extension methods, and `%s` is not static", owner.Name)
	}
	if !liesIn(owner, e.symbol) {
		e.Receiver = owner
	}
	name := slot{owner, e.symbol.Word, addedMember}
	c.checkUnique(e.symbol, entityOf(owner).members.get(name.name))
	c.checkUnique(e.symbol, c.added(name))
	c.add(name, e.symbol)
}

// checkImpl checks that an impl has all that its interface asks for.
func (c *checker) checkImpl(e *entity) {
	c.linkOverrides(e)
	decl := e.symbol.Node()
	if len(e.Bases) == 0 || decl.Kind() != syntax.KindImplDecl {
		return
	}
	required := entityOf(declarationOf(e.Bases[0]))
	isImplementedOutside := required.marks&markExtern != 0 && required.marks&markStatic != 0
	if isImplementedOutside || c.scope.generic && len(required.TypeParams) > 0 {
		return
	}
	for _, method := range required.layout.methods {
		if method.Is(model.Abstract) && e.members.get(method.Word) == nil {
			c.report(diag.New(MissingMethod, decl.Type().Span(), "this impl lacks `%s`", method.Name).
				See(method.Span(), "the interface asks for it here"))
		}
	}
	owner := receiverOf(e.symbol.Type)
	if owner == nil || methodSlot(e.symbol.Type.Underlying()) != implMethod {
		return
	}
	for _, base := range required.Bases {
		if c.implOf(owner, declarationOf(base)) == nil {
			c.errorf(MissingMethod, decl.Type(), "`%s` also has to implement `%s`, which `%s` inherits",
				owner.Name, FormatType(base), required.symbol.Name)
		}
	}
}

// linkOverrides links methods to those of the same name in the interfaces that their owner has as bases.
func (c *checker) linkOverrides(e *entity) {
	for _, base := range e.Bases {
		for member := range e.members.all() {
			if associated, _ := c.declaredMember(base.Underlying(), member.Word); member.Kind == model.TypeAlias && isAssociatedType(associated) {
				repr.OutlineOf(member).Overrides = append(repr.OutlineOf(member).Overrides, associated)
			}
		}
		for _, method := range e.layout.methods {
			overridden, _ := c.declaredMember(base.Underlying(), method.Word)
			if overridden != nil && (overridden.Parent.Kind == model.Interface || marked(method, markOverride)) {
				repr.OutlineOf(method).Overrides = append(repr.OutlineOf(method).Overrides, overridden)
			}
		}
	}
}

// isAssociatedType reports whether a symbol is a `type Item` of an interface, which each impl defines. Its type is unknown.
func isAssociatedType(symbol *model.Symbol) bool {
	return symbol != nil && symbol.Kind == model.TypeAlias && symbol.Parent != nil && symbol.Parent.Kind == model.Interface
}

// implOf returns the impl of an interface for a type, or nil.
func (c *checker) implOf(owner, implemented *model.Symbol) *model.Symbol {
	if implemented == nil {
		return nil
	}
	return c.findImpl(owner, implemented.Word, func(candidate *model.Symbol) bool { return candidate == implemented })
}

func (c *checker) findImpl(owner *model.Symbol, interfaceName syntax.Name, wanted func(implemented *model.Symbol) bool) *model.Symbol {
	for _, impl := range c.candidates(slot{owner, interfaceName, implFor}) {
		if c.reaches(impl) && len(impl.Bases()) > 0 && wanted(declarationOf(impl.Bases()[0])) {
			return impl
		}
	}
	return nil
}

// coreMethod returns a type's implementation of a method of an interface in the namespace core, such as
// core::ops::Add, and the method's type for that type.
func (c *checker) coreMethod(t *model.Type, interfaceName, methodName string) (*model.Symbol, *model.Type) {
	impl := c.findImpl(t.Symbol(), c.names.Intern(interfaceName), func(implemented *model.Symbol) bool {
		group := implemented.Parent
		return group != nil && group.Parent != nil && group.Parent.Name == "core"
	})
	if impl == nil {
		return nil, nil
	}
	method, methodType := c.ownMember(impl, c.names.Intern(methodName))
	if method == nil || !method.Kind.IsCallable() || methodType == nil {
		return nil, nil
	}
	return method, c.throughImpl(impl, t, methodType)
}

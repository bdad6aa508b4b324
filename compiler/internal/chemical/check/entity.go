package check

import (
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// An entity is the checker's record of a symbol that has a signature.
type entity struct {
	repr.Outline
	symbol *model.Symbol
	// scope is where the signature is resolved. It has the entity's own type parameters.
	scope   *scope
	members table
	// layout is set for a type that has members.
	layout *layout
	// fallback is the default of a type parameter.
	fallback *model.Type
	// byMacro resolves the signature of what a macro declares.
	byMacro func(*checker)
	// named is the type that the name of an alias stands for.
	named    *model.Type
	marks    marks
	progress progress
}

// A layout is what a struct, union, variant, interface, enum or impl is made of.
type layout struct {
	// params are its type parameters, or for a type inside another, those of that one.
	params []*model.Symbol
	// fields are also the cases of a variant or an enum.
	fields, methods, constructors []*model.Symbol
	// conversions are the methods marked @implicit.
	conversions []*model.Symbol
	destructor  *model.Symbol
	// required are the fields that a literal may have to give.
	required []*model.Symbol
	// unnamed are the fields that are a struct or a union with no name.
	unnamed []*model.Symbol
	// held are the type parameters that it holds by value.
	held []*model.Symbol
	// ancestors counts its bases, theirs, and so on.
	ancestors  int
	basesKnown bool
	// nextNumber is where an enum that is based on this one starts to count.
	nextNumber int32
	// inner is the scope of its members.
	inner    *scope
	progress progress
}

// A progress tells a cycle from work that is done.
type progress uint8

const (
	notStarted progress = iota
	underWay
	finished
)

// FrontEndState implements [sealed.State].
func (*entity) FrontEndState() {}

// entityOf returns a symbol's entity, or nil for a plain value.
func entityOf(symbol *model.Symbol) *entity {
	if symbol == nil || repr.OutlineOf(symbol) == nil {
		return nil
	}
	return repr.OutlineOf(symbol).State.(*entity)
}

func layoutOf(symbol *model.Symbol) *layout {
	if e := entityOf(symbol); e != nil {
		return e.layout
	}
	return nil
}

func marked(symbol *model.Symbol, with marks) bool {
	e := entityOf(symbol)
	return e != nil && e.marks&with != 0
}

func (e *entity) attach(symbol *model.Symbol, in *scope) {
	e.symbol = symbol
	e.scope = in
	e.State = e
	repr.SetOutline(symbol, &e.Outline)
}

// newSymbol makes and records the symbol that decl declares under name, which may be absent.
func (c *checker) newSymbol(kind model.SymbolKind, decl, name syntax.Node, parent *model.Symbol) *model.Symbol {
	symbol := c.symbols.one()
	symbol.Kind = kind
	symbol.File = c.file.File
	symbol.Parent = parent
	symbol.Decl = decl.ID
	if name.Kind() == syntax.KindIdent {
		token := name.Token()
		symbol.Ident = name.ID
		symbol.Name = name.Tree.Text(token)
		symbol.Word = token.Name()
	}
	c.record().Define(symbol)
	return symbol
}

// resolvedOrNil is [model.Symbol.Resolved], with nil for an alias whose target is in error or not yet known.
func resolvedOrNil(symbol *model.Symbol) *model.Symbol {
	symbol = symbol.Resolved()
	if symbol != nil && symbol.Kind == model.Alias {
		return nil
	}
	return symbol
}

// Fields implements [sealed.Record]. Their order is part of the type, as it decides the layout in memory.
func (e *entity) Fields(instance *model.Type) []repr.Field {
	if e.layout == nil {
		return nil
	}
	var fields []repr.Field
	for _, field := range e.layout.fields {
		s := substitution{bindingsOf(instance), maxTypeSize}
		fields = append(fields, repr.Field{Name: field.Name, Type: s.apply(field.Type)})
	}
	return fields
}

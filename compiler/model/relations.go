package model

import "slices"

// A Conformance says that Symbol stands in for Base by its shape alone: a type for an interface,
// or a member for the interface's member. Neither declaration tells, so the file that relies on it does.
type Conformance struct{ Symbol, Base *Symbol }

// relations turns the links that symbols have to their parents and bases around.
type relations struct {
	members, extensions, impls, implementers, overriders map[*Symbol][]*Symbol
}

func (p *Program) indexRelations() *relations {
	r := &relations{
		members: map[*Symbol][]*Symbol{}, extensions: map[*Symbol][]*Symbol{}, impls: map[*Symbol][]*Symbol{},
		implementers: map[*Symbol][]*Symbol{}, overriders: map[*Symbol][]*Symbol{},
	}
	add := func(table map[*Symbol][]*Symbol, key, value *Symbol) {
		if key != nil {
			table[key] = append(table[key], value)
		}
	}
	for symbol := range p.Symbols() {
		add(r.members, symbol.Parent, symbol)
		if symbol.outline() == &noOutline {
			continue
		}
		if symbol.Kind == Impl {
			add(r.impls, symbol.Receiver(), symbol)
		} else if symbol.Is(Extension) {
			add(r.extensions, symbol.Receiver(), symbol)
		}
		for _, base := range symbol.Bases() {
			add(r.implementers, base.Named(), symbol)
		}
		for _, overridden := range symbol.Overrides() {
			add(r.overriders, overridden, symbol)
		}
	}
	for _, c := range p.conformances() {
		if c.Base.Kind.IsType() {
			add(r.implementers, c.Base, c.Symbol)
		} else {
			add(r.overriders, c.Base, c.Symbol)
		}
	}
	return r
}

// conformances returns each conformance that is not declared, once.
func (p *Program) conformances() []Conformance {
	var all []Conformance
	seen := map[Conformance]bool{}
	for file := range p.Files() {
		for _, c := range file.conforming {
			if !seen[c] && !c.isDeclared() {
				seen[c], all = true, append(all, c)
			}
		}
	}
	return all
}

func (p *Program) indexStructural() map[*Symbol][]*Symbol {
	bases := map[*Symbol][]*Symbol{}
	for _, c := range p.conformances() {
		bases[c.Symbol] = append(bases[c.Symbol], c.Base)
	}
	return bases
}

func (c Conformance) isDeclared() bool {
	return slices.Contains(c.Symbol.Overrides(), c.Base) ||
		slices.ContainsFunc(c.Symbol.Bases(), func(base *Type) bool { return base.Named() == c.Base })
}

// Implemented is the inverse of [Program.Implementers] and [Program.Overriders]: the direct bases of a type,
// or the members that a member implements or replaces, whether by declaration or by shape.
func (p *Program) Implemented(symbol *Symbol) []*Symbol {
	all := slices.Clone(symbol.Overrides())
	for _, base := range symbol.Bases() {
		if named := base.Named(); named != nil {
			all = append(all, named)
		}
	}
	return append(all, p.structural()[symbol]...)
}

// Members returns the symbols whose parent is owner, from every module.
func (p *Program) Members(owner *Symbol) []*Symbol { return slices.Clip(p.relations().members[owner]) }

// Extensions returns a type's extension methods, from every module.
func (p *Program) Extensions(of *Symbol) []*Symbol { return slices.Clip(p.relations().extensions[of]) }

// Impls returns the impls for a type, from every module.
func (p *Program) Impls(of *Symbol) []*Symbol { return slices.Clip(p.relations().impls[of]) }

// Implementers returns the types and impls that have base among their direct bases,
// and the types that the program uses as base because of their shape.
func (p *Program) Implementers(base *Symbol) []*Symbol {
	return slices.Clip(p.relations().implementers[base])
}

// Overriders returns the members that directly implement or replace member, by declaration or by shape.
func (p *Program) Overriders(member *Symbol) []*Symbol {
	return slices.Clip(p.relations().overriders[member])
}

// Descendants returns the implementers of a type or the overriders of a member, theirs in turn, and so on.
func (p *Program) Descendants(base *Symbol) []*Symbol {
	found, seen := []*Symbol{base}, map[*Symbol]bool{base: true}
	for index := 0; index < len(found); index++ {
		for _, next := range slices.Concat(p.Implementers(found[index]), p.Overriders(found[index])) {
			if !seen[next] {
				seen[next], found = true, append(found, next)
			}
		}
	}
	return found[1:]
}

// References returns every occurrence of a symbol, definitions and implicit uses included, file by file.
func (p *Program) References(symbol *Symbol) []Reference {
	if !symbol.Is(Local) || symbol.File == nil {
		return slices.Clip(p.uses()[symbol])
	}
	var found []Reference
	symbol.File.eachReference(func(r Reference) {
		if r.Symbol == symbol {
			found = append(found, r)
		}
	})
	return append(found, p.uses()[symbol]...)
}

func (p *Program) indexUses() map[*Symbol][]Reference {
	uses := map[*Symbol][]Reference{}
	for file := range p.Files() {
		file.eachReference(func(r Reference) {
			// A Local's own file is searched when asked. Few are named elsewhere.
			if !r.Symbol.Is(Local) || r.Symbol.File != file {
				uses[r.Symbol] = append(uses[r.Symbol], r)
			}
		})
	}
	return uses
}

func (f *File) eachReference(visit func(Reference)) {
	for r := range f.References() {
		visit(r)
	}
	for _, r := range f.implicit {
		visit(r)
	}
}

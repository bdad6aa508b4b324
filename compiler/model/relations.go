package model

import "slices"

// A Conformance says that Symbol stands in for Base by its shape alone: a type for an interface,
// or a member for the interface's member. Neither declaration tells, so the file that relies on it does.
type Conformance struct{ Symbol, Base *Symbol }

// relations turns the links that symbols have to their parents and bases around.
type relations struct {
	members, impls, implementers map[*Symbol][]*Symbol
}

func (p *Program) indexRelations() *relations {
	r := &relations{
		members: map[*Symbol][]*Symbol{}, impls: map[*Symbol][]*Symbol{},
		implementers: map[*Symbol][]*Symbol{},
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
		}
		for _, base := range symbol.Bases() {
			add(r.implementers, base.Named(), symbol)
		}
		for _, overridden := range symbol.Overrides() {
			add(r.implementers, overridden, symbol)
		}
	}
	return r
}

// shapes has the conformances that are not declared, in both directions. Any body can add one.
type shapes struct{ bases, conformers map[*Symbol][]*Symbol }

func (p *Program) indexShapes() *shapes {
	s := &shapes{map[*Symbol][]*Symbol{}, map[*Symbol][]*Symbol{}}
	seen := map[Conformance]bool{}
	for _, file := range p.analysis.Files(p.Modules, true) {
		for _, c := range file.analysis.Conformances() {
			if !seen[c] && !c.isDeclared() {
				seen[c] = true
				s.bases[c.Symbol] = append(s.bases[c.Symbol], c.Base)
				s.conformers[c.Base] = append(s.conformers[c.Base], c.Symbol)
			}
		}
	}
	return s
}

// mayConform reports whether a symbol is a type or a member of one. No other has a shape.
func mayConform(symbol *Symbol) bool {
	return symbol.Kind.IsType() || symbol.Owner() != nil && symbol.Owner().Kind.IsType()
}

// conformersOf returns what stands in for a type or a member by its shape alone.
func (p *Program) conformersOf(base *Symbol) []*Symbol {
	if !mayConform(base) {
		return nil
	}
	return p.shapes().conformers[base]
}

func (c Conformance) isDeclared() bool {
	return slices.Contains(c.Symbol.Overrides(), c.Base) ||
		slices.ContainsFunc(c.Symbol.Bases(), func(base *Type) bool { return base.Named() == c.Base })
}

// Implemented is the inverse of [Program.Implementers] and [Program.Overriders]: the direct bases of a type,
// or the members that a member implements or replaces, whether by declaration or by shape.
func (p *Program) Implemented(symbol *Symbol) []*Symbol {
	if !mayConform(symbol) {
		return symbol.DeclaredBases()
	}
	return append(symbol.DeclaredBases(), p.shapes().bases[symbol]...)
}

// DeclaredBases is the part of [Program.Implemented] that the symbol's declaration tells. It checks no body.
func (s *Symbol) DeclaredBases() []*Symbol {
	all := slices.Clone(s.Overrides())
	for _, base := range s.Bases() {
		if named := base.Named(); named != nil {
			all = append(all, named)
		}
	}
	return all
}

// Members returns the symbols whose parent is owner, from every module.
func (p *Program) Members(owner *Symbol) []*Symbol { return slices.Clip(p.relations().members[owner]) }

// Impls returns the impls for a type, from every module.
func (p *Program) Impls(of *Symbol) []*Symbol { return slices.Clip(p.relations().impls[of]) }

// Implementers returns, for a type, the types and impls that have it among their direct bases, and for a member, those that
// directly implement or replace it. Both include what the program uses as base because of its shape.
func (p *Program) Implementers(base *Symbol) []*Symbol {
	return slices.Concat(p.relations().implementers[base], p.conformersOf(base))
}

// Descendants returns the implementers of a type or a member, theirs in turn, and so on.
func (p *Program) Descendants(base *Symbol) []*Symbol {
	found, seen := []*Symbol{base}, map[*Symbol]bool{base: true}
	for index := 0; index < len(found); index++ {
		for _, next := range p.Implementers(found[index]) {
			if !seen[next] {
				seen[next], found = true, append(found, next)
			}
		}
	}
	return found[1:]
}

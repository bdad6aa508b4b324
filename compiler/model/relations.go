package model

import "slices"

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
		if symbol.Outline == nil {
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
	return r
}

// Members returns the symbols whose parent is owner, from every module.
func (p *Program) Members(owner *Symbol) []*Symbol { return slices.Clip(p.relations().members[owner]) }

// Extensions returns a type's extension methods, from every module.
func (p *Program) Extensions(of *Symbol) []*Symbol { return slices.Clip(p.relations().extensions[of]) }

// Impls returns the impls for a type, from every module.
func (p *Program) Impls(of *Symbol) []*Symbol { return slices.Clip(p.relations().impls[of]) }

// Implementers returns the types and impls that have base among their direct bases.
func (p *Program) Implementers(base *Symbol) []*Symbol {
	return slices.Clip(p.relations().implementers[base])
}

// Overriders returns the members that directly implement or replace member.
func (p *Program) Overriders(member *Symbol) []*Symbol {
	return slices.Clip(p.relations().overriders[member])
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

package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/naming"
	"ex/compiler/source"
	"ex/internal/usage"
)

func (p *Program) indexNames() map[string][]*Symbol {
	named := map[string][]*Symbol{}
	for symbol := range p.Symbols() {
		if symbol.Name != "" {
			named[symbol.Name] = append(named[symbol.Name], symbol)
		}
	}
	return named
}

// Find returns the symbol that a user names on the command line: by its path, with `::` or `.` between
// the parts and perhaps `module:` in front; by the end of a path; or by a position, `src/a.ch:12:7`.
// The error is a usage error that lists the candidates.
func (p *Program) Find(query string) (*Symbol, error) {
	if at, ok := naming.ParsePosition(query); ok {
		return p.findAt(at)
	}
	if strings.Contains(query, "#") {
		if symbol := p.labels().symbols[query]; symbol != nil {
			return symbol, nil
		}
	}
	found := p.FindAll(query)
	if found == nil {
		found = p.findParameters(parseName(query))
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, usage.Errorf("`%s` is ambiguous; name one of these, or give its position:%s", query, p.list(found))
	}
	if near := p.nearest(parseName(query)); len(near) > 0 {
		return nil, usage.Errorf("no symbol is named `%s`; did you mean:%s", query, p.list(near))
	}
	return nil, usage.Errorf("no symbol is named `%s`", query)
}

// FindAll returns the symbols that fit a name as [Program.Find] reads it. The name is no position.
func (p *Program) FindAll(name string) []*Symbol { return withoutAliases(p.findNamed(parseName(name))) }

// A symbolName is a query that is not a position. Its path is never empty.
type symbolName struct {
	module string
	path   []string
}

func parseName(query string) symbolName {
	// A module's name can hold dots and colons, so it is cut from the query as it was written.
	end := strings.LastIndexByte(strings.ReplaceAll(query, "::", ".."), ':')
	return symbolName{query[:max(end, 0)], strings.Split(strings.ReplaceAll(query[end+1:], "::", "."), ".")}
}

func (n symbolName) last() string { return n.path[len(n.path)-1] }

// findNamed returns the symbols that fit the strictest reading of a name that any symbol fits.
func (p *Program) findNamed(name symbolName) []*Symbol {
	candidates := p.named()[name.last()]
	if name.module != "" {
		all := candidates
		candidates = filter(all, func(s *Symbol) bool { return s.File.Module.ID == name.module })
		if candidates == nil {
			candidates = filter(all, func(s *Symbol) bool { return s.File.Module.Name == name.module })
		}
	}
	for _, fits := range []func(*Symbol) bool{
		func(s *Symbol) bool { return slices.Equal(s.Path(), name.path) },
		func(s *Symbol) bool { return naming.PathEndsWith(s.Path(), name.path) },
		func(s *Symbol) bool { return naming.PathEndsWith(append(moduleParts(s), s.Path()...), name.path) },
	} {
		if found := filter(candidates, fits); found != nil {
			return found
		}
	}
	return p.findInherited(name)
}

// findInherited reads a name as a member that is reached through a derived type or an alias.
func (p *Program) findInherited(name symbolName) []*Symbol {
	if len(name.path) < 2 || p.named()[name.last()] == nil {
		return nil
	}
	owners := p.findNamed(symbolName{name.module, name.path[:len(name.path)-1]})
	for seen := map[*Symbol]bool{nil: true}; len(owners) > 0; {
		found := filter(p.named()[name.last()], func(s *Symbol) bool { return slices.Contains(owners, s.Owner()) })
		if found != nil {
			return found
		}
		var next []*Symbol
		for _, owner := range owners {
			for _, from := range owner.memberSources() {
				if !seen[from] {
					seen[from], next = true, append(next, from)
				}
			}
		}
		owners = next
	}
	return nil
}

// findParameters reads a name as a parameter or a type parameter of what the rest of its path names.
func (p *Program) findParameters(name symbolName) (found []*Symbol) {
	if len(name.path) < 2 {
		return nil
	}
	for _, owner := range p.findNamed(symbolName{name.module, name.path[:len(name.path)-1]}) {
		declared := slices.Concat(owner.Params(), owner.TypeParams())
		found = append(found, filter(declared, func(s *Symbol) bool { return s.Name == name.last() })...)
	}
	return found
}

// nearest returns the symbols that a name which fits none was most likely meant for.
func (p *Program) nearest(name symbolName) []*Symbol {
	if same := p.named()[name.last()]; same != nil {
		return same
	}
	closest, _ := diag.Closest(name.last(), maps.Keys(p.named()))
	name.path = append(slices.Clone(name.path[:len(name.path)-1]), closest)
	if found := p.findNamed(name); found != nil {
		return found
	}
	return p.named()[closest]
}

func (p *Program) list(symbols []*Symbol) string {
	var text strings.Builder
	for _, symbol := range symbols[:min(len(symbols), naming.MaxCandidates)] {
		at := symbol.Span().Position()
		at.Path = source.DisplayPath(at.Path)
		fmt.Fprintf(&text, "\n  %s: %s %s", at, symbol.Kind, p.ID(symbol))
	}
	if len(symbols) > naming.MaxCandidates {
		fmt.Fprintf(&text, "\n  and %d more", len(symbols)-naming.MaxCandidates)
	}
	return text.String()
}

func (p *Program) findAt(at source.Position) (*Symbol, error) {
	path, err := naming.FindPath(p.Modules, at.Path)
	if err != nil {
		return nil, err
	}
	file := p.File(path)
	if file == nil {
		return nil, usage.Errorf("%s cannot be read", at.Path)
	}
	offset, ok := file.Tree.File.Offset(at.Line, at.Column)
	if !ok {
		return nil, usage.Errorf("%s lies outside the file", at)
	}
	if symbol := file.SymbolAt(offset); symbol != nil {
		return symbol, nil
	}
	for _, symbol := range file.Symbols { // one without a name is listed at the start of its declaration
		if symbol.Span().Start == offset {
			return symbol, nil
		}
	}
	var nearby strings.Builder
	listed := 0
	for r := range file.References() {
		if other := r.Span().Position(); other.Line == at.Line && listed < naming.MaxCandidates {
			other.Path, listed = at.Path, listed+1
			fmt.Fprintf(&nearby, "\n  %s: %s %s", other, r.Symbol.Kind, r.Symbol.Name)
		}
	}
	if listed == 0 {
		return nil, usage.Errorf("no symbol is named at %s, or anywhere on its line in this configuration", at)
	}
	return nil, usage.Errorf("no symbol is named at %s; its line has:%s", at, nearby.String())
}

// withoutAliases drops each re-export of a symbol that is itself in the list.
func withoutAliases(symbols []*Symbol) []*Symbol {
	return filter(symbols, func(s *Symbol) bool { return s.Kind != Alias || !slices.Contains(symbols, s.Target()) })
}

func moduleParts(s *Symbol) []string {
	return strings.FieldsFunc(s.File.Module.Name, func(r rune) bool { return r == '.' || r == '/' || r == ':' })
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

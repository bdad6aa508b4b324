package refactor

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A declaration identifies a symbol in every view: they share their files.
type declaration struct {
	at   source.Span
	kind model.SymbolKind
}

func declarationOf(symbol *model.Symbol) declaration { return declaration{symbol.Span(), symbol.Kind} }

// A member is a symbol in one view.
type member struct {
	*model.Symbol
	program *model.Program
}

// An occurrence is a written name with the symbols of that name that it means, in any view.
type occurrence struct {
	name     syntax.Node
	file     *covered
	meanings []*model.Symbol
	// namesakes are its second meanings, such as the field that a pattern's variable is named after.
	namesakes []*model.Symbol
}

// A family is the symbols that must keep one name between them: a method with its interface's and the
// other implementations, a declaration with its stand-ins on other platforms, a name with its re-exports.
type family struct {
	word string
	// occurrences has every name that is spelled word, in the family or not.
	occurrences []occurrence
	symbols     map[declaration][]member
	// order has the keys of symbols, as they were met.
	order []declaration
	links map[declaration][]declaration
	has   map[declaration]bool
}

func newFamily(files []*covered, root member) *family {
	f := survey(files, root.Name)
	f.meet(root)
	f.include(declarationOf(root.Symbol))
	return f
}

// survey returns an empty family that knows every symbol with a name, and the ties between them.
func survey(files []*covered, word string) *family {
	f := &family{word: word, symbols: map[declaration][]member{}, links: map[declaration][]declaration{}, has: map[declaration]bool{}}
	names, count := make([][]syntax.Node, len(files)), 0
	for index, c := range files {
		names[index] = slices.Collect(spelled(c.tree, word))
		count += len(names[index])
	}
	f.occurrences = make([]occurrence, 0, count)
	for index, c := range files {
		for _, name := range names[index] {
			f.addOccurrence(c, name)
		}
	}
	f.linkStandIns()
	return f
}

// include adds a symbol to the family, with all that are tied to it.
func (f *family) include(symbol declaration) {
	for pending := []declaration{symbol}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !f.has[next] {
			f.has[next], pending = true, append(pending, f.links[next]...)
		}
	}
}

// meet records a symbol with those that the language ties it to.
func (f *family) meet(m member) {
	key := declarationOf(m.Symbol)
	if slices.ContainsFunc(f.symbols[key], func(known member) bool { return known.program == m.program }) {
		return
	}
	if f.symbols[key] == nil {
		f.order = append(f.order, key)
	}
	f.symbols[key] = append(f.symbols[key], m)
	var tied []*model.Symbol
	switch {
	case m.Kind == model.Alias && m.Target() != nil && m.File != nil && m.Node().Alias().ID != m.Ident && m.Node().Name().ID != m.Ident:
		tied = []*model.Symbol{m.Target()}
	case !m.Kind.IsType() && m.Owner() != nil && m.Owner().Kind != model.Namespace:
		tied = m.program.Implemented(m.Symbol)
	}
	for _, other := range tied {
		if other.Name == f.word {
			f.link(m.Symbol, other)
			f.meet(member{other, m.program})
		}
	}
}

func (f *family) link(a, b *model.Symbol) {
	f.pull(a, b)
	f.pull(b, a)
}

// pull says that renaming from renames to.
func (f *family) pull(from, to *model.Symbol) {
	if a, b := declarationOf(from), declarationOf(to); a != b && (f.links[a] == nil || f.links[a][len(f.links[a])-1] != b) {
		f.links[a] = append(f.links[a], b)
	}
}

func (f *family) addOccurrence(c *covered, name syntax.Node) {
	o := occurrence{name: name, file: c}
	add := func(to *[]*model.Symbol, m member) {
		if m.Symbol == nil || m.Name != f.word {
			return
		}
		f.meet(m)
		if !slices.ContainsFunc(*to, func(known *model.Symbol) bool { return declarationOf(known) == declarationOf(m.Symbol) }) {
			*to = append(*to, m.Symbol)
		}
	}
	for index, file := range c.files {
		symbol := file.SymbolOf(name)
		add(&o.meanings, member{symbol, c.programs[index]})
		for _, use := range implicitUsesAt(file, name) {
			switch parent := name.Parent(); {
			case use.Symbol == symbol || symbol != nil && symbol.Kind == model.Alias:
			case parent.Kind() == syntax.KindMember && parent.Name() == name: // of a value with one of several types
				add(&o.meanings, member{use.Symbol, c.programs[index]})
			case !use.Symbol.Kind.IsCallable():
				add(&o.namesakes, member{use.Symbol, c.programs[index]})
			}
		}
	}
	for _, meaning := range o.meanings {
		f.link(o.meanings[0], meaning)
		for _, namesake := range o.namesakes {
			if !isShorthand(name) { // which can be written out instead
				f.pull(namesake, meaning)
			}
		}
	}
	f.occurrences = append(f.occurrences, o)
}

func implicitUsesAt(file *model.File, node syntax.Node) []model.Reference {
	uses := file.ImplicitReferences()
	start, _ := slices.BinarySearchFunc(uses, node.ID, func(r model.Reference, id syntax.NodeID) int { return cmp.Compare(r.ID, id) })
	end := start
	for end < len(uses) && uses[end].ID == node.ID {
		end++
	}
	return uses[start:end]
}

// isShorthand reports whether a name stands for `name: name`.
func isShorthand(name syntax.Node) bool {
	parent := name.Parent()
	return parent.Kind() == syntax.KindFieldInit && parent.First() == parent.Last()
}

// linkStandIns ties together the declarations of one name in one module that no view has both of.
func (f *family) linkStandIns() {
	type identity struct{ module, name string }
	groups := map[identity][]declaration{}
	for _, key := range f.order {
		m := f.symbols[key][0]
		if m.File == nil || m.Is(model.Local) || m.Visibility == model.Private && m.Parent == nil && m.Kind != model.Namespace {
			continue
		}
		id := identity{m.File.Module.Dir + ":" + m.File.Module.Name, m.program.QualifiedName(m.Symbol)}
		for _, other := range groups[id] {
			if !f.coexist(key, other) {
				f.link(m.Symbol, f.symbols[other][0].Symbol)
			}
		}
		groups[id] = append(groups[id], key)
	}
}

func (f *family) coexist(a, b declaration) bool {
	return slices.ContainsFunc(f.symbols[a], func(x member) bool {
		return slices.ContainsFunc(f.symbols[b], func(y member) bool { return x.program == y.program })
	})
}

func (f *family) holds(symbol *model.Symbol) bool {
	return symbol != nil && symbol.Name == f.word && f.has[declarationOf(symbol)]
}

// renames reports whether an occurrence names a symbol of the family.
func (f *family) renames(o occurrence) bool {
	return slices.ContainsFunc(o.meanings, f.holds) || slices.ContainsFunc(o.namesakes, f.holds)
}

// members returns each of the family's symbols in each view that has it.
func (f *family) members() (all []member) {
	for _, key := range f.order {
		if f.has[key] {
			all = append(all, f.symbols[key]...)
		}
	}
	return all
}

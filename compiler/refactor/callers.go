package refactor

import (
	"cmp"
	"iter"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A use is a node that uses one of a family, by whatever name or by none.
type use struct {
	// node is the name, if one is written.
	node   syntax.Node
	symbol *model.Symbol
	role   model.Role
	// isUnwritten marks a use that no name stands for, such as that of an operator's method.
	isUnwritten bool
	// files are the analyses in which it is a use.
	files []*model.File
}

// declared returns one member of a family for each place that declares one, in order of place. Aliases are left out.
func (f *family) declared() []member {
	members := slices.DeleteFunc(f.members(), func(m member) bool { return m.Kind == model.Alias })
	slices.SortStableFunc(members, func(a, b member) int { return a.Span().Compare(b.Span()) })
	return slices.CompactFunc(members, func(a, b member) bool { return a.Span() == b.Span() })
}

// usesOf returns the uses of some symbols in the code that may be edited, in order of place.
func (r *step) usesOf(symbols ...member) []use {
	var all []use
	indices := map[syntax.Node]int{}
	asked := map[model.Key]bool{}
	for pending := slices.Clone(symbols); len(pending) > 0; pending = pending[1:] {
		m := pending[0]
		if asked[m.Key()] {
			continue
		}
		asked[m.Key()] = true
		for _, reference := range r.current().references(m.Symbol) {
			next := useAt(reference)
			if alias := aliasGivenAt(reference); alias != nil {
				pending = append(pending, member{Symbol: alias})
			}
			index, isKnown := indices[next.node]
			switch {
			case reference.Role == model.Definition || !r.session.Editable(reference.File.Path()):
			case !isKnown:
				indices[next.node] = len(all)
				all = append(all, next)
			case !slices.Contains(all[index].files, reference.File):
				all[index].files = append(all[index].files, reference.File)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b use) int { return a.node.Span().Compare(b.node.Span()) })
	return all
}

// inEveryReading gives some uses all the analyses that compile them. The types around a use can differ between those.
func (r *step) inEveryReading(uses []use) []use {
	nodes := map[*syntax.Tree][]syntax.Node{}
	indices := map[syntax.Node]int{}
	for index, u := range uses {
		nodes[u.node.Tree] = append(nodes[u.node.Tree], u.node)
		indices[u.node] = index
	}
	for _, found := range r.current().sites(func(tree *syntax.Tree) iter.Seq[syntax.Node] { return slices.Values(nodes[tree]) }) {
		if files := liveFiles(found.readings, found.node); len(files) > 0 {
			uses[indices[found.node]].files = files
		}
	}
	return uses
}

// aliasGivenAt returns the other name that an import, an export or an alias gives to what it mentions, or nil.
func aliasGivenAt(reference model.Reference) *model.Symbol {
	holder := pathEndingWith(reference.Node()).Parent()
	name := holder.Alias()
	if holder.Kind() == syntax.KindAliasDecl {
		name = holder.Name()
	}
	if !name.Exists() || name == reference.Node() {
		return nil
	}
	if alias := reference.File.SymbolOf(name); alias != nil && alias.Kind == model.Alias && alias.File != nil {
		return alias
	}
	return nil
}

// pathEndingWith returns a name with what it is selected from, if anything.
func pathEndingWith(name syntax.Node) syntax.Node {
	if parent := name.Parent(); parent.Kind() == syntax.KindMember && parent.Name() == name {
		return parent
	}
	return name
}

// references returns the occurrences of a symbol in every target.
func (c code) references(symbol *model.Symbol) (all []model.Reference) {
	for _, target := range c.targets {
		uses, err := target.Context.View().Uses(symbol)
		c.step.incomplete = cmp.Or(c.step.incomplete, err)
		for _, found := range uses {
			// A target and a plugin can give one ID to two modules.
			if found.Symbol.File == nil || found.Symbol.File.Module.Dir == symbol.File.Module.Dir {
				all = append(all, found.Reference)
			}
		}
	}
	return all
}

// useAt tells an implicit use that has a name, as one through an alias and the call of a constructor do, from the others.
func useAt(reference model.Reference) use {
	u := use{node: reference.Node(), symbol: reference.Symbol.Resolved(), role: reference.Role, files: []*model.File{reference.File}}
	if aliasGivenAt(reference) != nil {
		u.role = model.Mention
	}
	if !reference.Implicit {
		return u
	}
	conversion, _ := reference.File.ConversionOf(u.node)
	isConstructed := u.symbol.Kind == model.Constructor && conversion.Constructor != u.symbol
	if isConstructed && u.node.Kind() == syntax.KindCall {
		u.node = u.node.Operand().LastName()
	}
	named := reference.File.SymbolOf(u.node)
	isNamed := named.Resolved() == u.symbol || named != nil && named.Name == u.symbol.Name || isConstructed && callOf(u.node).Exists()
	u.isUnwritten = u.node.Kind() != syntax.KindIdent || !isNamed
	return u
}

// possibleUses returns a doubt for each place that may use one of a family, where analysis cannot tell.
func (r *step) possibleUses(f *family, root member) diag.List {
	doubts := slices.Concat(r.outsideUses(root.Symbol), r.unknownImplementations(f, root))
	for _, o := range f.occurrences {
		if !f.renames(o) && !o.isResolved() && couldMean(o.site, root.Symbol) {
			doubts = append(doubts, unresolvedUse(o.site, root.Name))
		}
	}
	return doubts
}

// findDeclared returns the symbol that a query names, and not an alias of it, with its family.
func (r *step) findDeclared(query string) (member, *family, error) {
	root, err := r.findSymbol(query)
	if err != nil {
		if r.current().findAll(query) == nil {
			err = &NotFoundError{cause: err}
		}
		return root, nil, err
	}
	root.Symbol = root.Resolved()
	f := survey(r.current(), root.Name)
	f.include(root)
	return root, f, nil
}

package reach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ex/compiler/internal/compose"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Carry returns the changes that let the names in some code mean at another place what they do in an analysis.
// If one cannot, the obstacle says why.
func (p *Plan) Carry(file *model.File, code syntax.Node, to Place) (changes []compose.Change, obstacle string) {
	for use := range file.ReferencesIn(code) {
		symbol := use.Symbol
		if !use.Implicit {
			symbol = cmp.Or(namedBy(file, use.Node()), symbol)
		}
		switch {
		case use.Role == model.Definition || symbol.Is(model.Local):
		case symbol.Kind == model.Namespace && use.Role == model.Mention && symbol.File != nil && !p.rules.FilesAreModules():
			p.dependOn(file.Module, symbol.File.Module, to.Module)
		case symbol.Kind == model.Namespace || symbol.Resolved().File == nil:
		case use.Implicit || !isFreestanding(symbol) || use.Node().Token().Kind.IsKeyword():
			if symbol.File != nil && !p.rules.FilesAreModules() {
				p.dependOn(file.Module, p.HomeOf(symbol).Module, to.Module)
			}
			if symbol.Is(model.Extension) {
				obstacle = p.widen(symbol, to.Home)
			}
		default:
			var respelled []compose.Change
			respelled, obstacle = p.Respell(file, use.Node(), symbol, to)
			changes = append(changes, respelled...)
		}
		if obstacle != "" {
			return nil, obstacle
		}
	}
	return changes, ""
}

// Keep lets code that stays where it is go on using a symbol that moves, by a name or by none.
func (p *Plan) Keep(file *model.File, use syntax.Node, symbol *model.Symbol) (changes []compose.Change, obstacle string) {
	place := PlaceOf(file, use)
	named := namedBy(file, use)
	isWritten := use.Kind() == syntax.KindIdent && !use.Token().Kind.IsKeyword() && named != nil
	switch {
	case isWritten && named.Kind == model.Alias && named.Node() != symbol.Node() && !isImportedName(named):
		return nil, "" // the alias follows
	case isWritten && isFreestanding(symbol) && (named.Kind == model.Alias || named.Node() == symbol.Node()):
		return p.Respell(file, use, named, place)
	}
	if !p.rules.FilesAreModules() {
		p.dependOn(file.Module, p.HomeOf(symbol).Module, place.Module)
	}
	return nil, p.widen(symbol, place.Home)
}

// namedBy returns the symbol whose name a node spells. In `Point(1, 2)` that is the type, and not its constructor.
func namedBy(file *model.File, name syntax.Node) *model.Symbol {
	symbol := file.SymbolOf(name)
	if symbol != nil && symbol.Kind == model.Constructor && symbol.Name != name.Text() && symbol.Owner() != nil {
		return symbol.Owner()
	}
	return symbol
}

// isFreestanding reports whether a symbol is named through namespaces alone.
func isFreestanding(symbol *model.Symbol) bool {
	return !symbol.Is(model.Extension) && (symbol.Parent == nil || symbol.Parent.Kind == model.Namespace)
}

// Respell returns the change, if one is needed, that lets a name with its qualifier mean a symbol at a place.
func (p *Plan) Respell(file *model.File, name syntax.Node, symbol *model.Symbol, at Place) (changes []compose.Change, obstacle string) {
	if isImportedName(symbol) {
		symbol = symbol.Target()
	}
	whole, written := PathAt(name)
	if symbol == nil || symbol.File == nil {
		return nil, ""
	}
	home := p.HomeOf(symbol)
	provider, isImplied := p.providerOf(file.Module, written[0], symbol, at.Module)
	if isImplied {
		return nil, ""
	}
	obstacle = p.widen(symbol, at.Home)
	if obstacle != "" {
		return nil, obstacle
	}
	path := append(slices.Clone(home.Namespace), symbol.Name)
	_, isMoved := p.homes[symbol.Node()]
	spellings := p.spellings(provider, path, at)
	if spellings == nil && !isMoved && IsSameModule(file.Module, at.Module) && file.SymbolOf(name) != nil {
		spellings = p.inScope(path, at, nil) // another import passes it on
	}
	if spellings == nil {
		if !p.IsEditable(ImportsPath(at.Module)) {
			return nil, fmt.Sprintf("`%s` would have to import `%s`, and cannot be edited", at.Module.Name, provider.Name)
		}
		p.addImport(file.Module, provider, at.Module, path)
		spellings = p.spellings(provider, path, at)
	}
	index := slices.IndexFunc(spellings, func(s spelling) bool { return slices.Equal(s.names, written) })
	chosen := spellings[max(index, 0)]
	chosen.keep()
	if index >= 0 {
		return nil, ""
	}
	if name.Tree == at.Tree && name.Token().Start == at.Offset {
		p.Remove(whole.Span())
	}
	last := len(chosen.names) - 1
	qualifier := strings.Join(append(slices.Clone(chosen.names[:last]), ""), p.Language.Separator())
	return []compose.Change{Replace(whole, compose.Join(compose.Text(qualifier), compose.Respell(name.Span(), chosen.names[last])))}, ""
}

// Replace returns the change that puts code in the place of an expression. A field's shorthand is written out:
//
//	Point { x } → Point { x: origin.x }
func Replace(expression syntax.Node, code compose.Code) compose.Change {
	field := expression.Parent()
	if field.Kind() == syntax.KindFieldInit && field.First() == field.Last() && code.String() != expression.Text() {
		code = compose.Join(compose.Text(expression.Text()+": "), code)
	}
	return compose.Change{At: expression.Span(), Code: code}
}

// isImportedName reports whether a symbol is another name that an import gives, which only the importer sees.
func isImportedName(symbol *model.Symbol) bool {
	if symbol.Kind != model.Alias || symbol.File == nil {
		return symbol.Kind == model.Alias
	}
	statement := symbol.Node().Parent().Parent()
	return statement.Kind() == syntax.KindImport && statement.Op() != syntax.KwExport
}

// PathAt returns a name with its qualifier, and the names of both.
func PathAt(name syntax.Node) (whole syntax.Node, names []string) {
	whole = name
	if parent := name.Parent(); parent.Kind() == syntax.KindMember && parent.Name() == name {
		whole = parent
	}
	part := whole
	for ; part.Kind() == syntax.KindMember; part = part.Operand() {
		names = append(names, part.Name().Text())
	}
	names = append(names, part.Text())
	slices.Reverse(names)
	return whole, names
}

// providerOf returns the module to import for a symbol: the one from which the code's own module has the first name
// of its path, since that may be a package's front. IsImplied says that all code has the symbol with no import.
func (p *Plan) providerOf(user *module.Module, head string, symbol *model.Symbol, at *module.Module) (provider *module.Module, isImplied bool) {
	home := p.HomeOf(symbol).Module
	if !p.rules.FilesAreModules() || IsSameModule(home, at) {
		return home, false
	}
	former := cmp.Or(p.formerModules[symbol.Node()], symbol.File.Module)
	for _, imported := range user.Imports {
		binds := !imported.Exported && slices.Contains(p.namesOf(imported), head)
		switch {
		case !binds:
		case IsSameModule(imported.Module, former), IsSameModule(imported.Module, at):
			return home, false
		case IsSameModule(user, at) || home.Origin != module.Own:
			return imported.Module, false
		}
	}
	return home, home.Origin == module.Embedded
}

// A spelling is one way to name a declaration at a place.
type spelling struct {
	names []string
	// keep notes that the import which it rests on is needed.
	keep func()
}

// spellings returns the ways to name what a module has at a path, with the best first.
func (p *Plan) spellings(provider *module.Module, path []string, at Place) (all []spelling) {
	if IsSameModule(provider, at.Module) {
		return p.inScope(path, at, nil)
	}
	for _, e := range p.importerOf(at.Module).edges {
		isProvider := IsSameModule(e.Module, provider)
		if e.Exported {
			continue
		}
		for _, selected := range e.items {
			length := len(selected.Path)
			isSelected := length <= len(path) && slices.Equal(selected.Path, path[:length])
			// In another module's list, it is the same declaration or a clash.
			if isSelected && !selected.isRemoved && (isProvider || selected.Alias == "" && p.rules.FilesAreModules()) {
				names := slices.Concat([]string{nameOf(selected.ImportItem)}, path[length:])
				all = append(all, p.inScope(names, at, &selected.isNeeded)...)
			}
		}
		if isProvider && e.isWhole {
			names := path
			if name := p.rules.ImportedAs(e.Import); name != "" {
				names = slices.Concat([]string{name}, path)
			}
			all = append(all, p.inScope(names, at, &e.isNeeded)...)
		}
	}
	return all
}

// inScope returns each end of a path that means the whole at a place, the shortest first.
func (p *Plan) inScope(path []string, at Place, isNeeded *bool) (all []spelling) {
	keep := func() {
		if isNeeded != nil {
			*isNeeded = true
		}
	}
	for start := range slices.Backward(path) {
		isInside := start <= len(at.Namespace) && slices.Equal(at.Namespace[:start], path[:start])
		if isInside || p.isUsed(path[:start+1], at) {
			all = append(all, spelling{path[start:], keep})
		}
	}
	return all
}

// isUsed reports whether a `using` in effect at a place brings the last name of a path.
func (p *Plan) isUsed(path []string, at Place) bool {
	if at.Tree == nil {
		return false
	}
	if _, isKnown := p.usings[at.Tree]; !isKnown {
		p.usings[at.Tree] = slices.Collect(at.Tree.Nodes(syntax.KindUsing))
	}
	return slices.ContainsFunc(p.usings[at.Tree], func(using syntax.Node) bool {
		scope := using.Parent()
		if using.Span().End > at.Offset || scope.Kind() != syntax.KindFile && scope.Span().End <= at.Offset {
			return false
		}
		_, names := PathAt(using.Value().LastName())
		wanted := path
		if using.Op() != syntax.NoToken { // `using namespace`
			wanted = path[:len(path)-1]
		}
		return slices.Equal(names, wanted) || slices.Equal(slices.Concat(NamespaceOf(using), names), wanted)
	})
}

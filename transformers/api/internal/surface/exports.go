package surface

// This file finds the names under which a module passes on what is declared elsewhere.

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
	"ex/transformers/api/internal/listing"
)

// An export is a public name for a symbol that is declared under another name, or in another module.
type export struct {
	name      string
	target    *model.Symbol
	at        source.Span
	condition module.Condition
	// alias is the symbol that declares the name, if one does.
	alias *model.Symbol
}

// exportsIn returns those of a sample of a published module.
func (c *collector) exportsIn(sample view.Sample) []export {
	var exports []export
	add := func(name string, symbol *model.Symbol, at syntax.Node) {
		condition, _ := c.view.ConditionOf(sample.Source, at) // sampling meets any error
		exports = append(exports, export{name, symbol.Resolved(), at.Span(), condition, nil})
	}
	for _, symbol := range sample.Symbols() {
		if symbol.Kind == model.Alias && symbol.IsPublic() && isTopLevel(symbol) {
			add(declaredName(symbol, c.language), symbol, symbol.Node())
			exports[len(exports)-1].alias = symbol
			exports[len(exports)-1].at = symbol.Span()
		}
	}
	prefix := sample.Source.Module.ID + ":"
	for _, name := range passedOn(sample.File) {
		if sample.Node.Contains(name.at) {
			add(prefix+name.word, name.symbol, name.at)
		}
	}
	for _, name := range passedOnWholesale(sample.Program, sample.File) {
		add(prefix+name.word, name.symbol, name.at)
	}
	return exports
}

// A passedName is a name that importers of a file get, with the code in the file that passes it on.
type passedName struct {
	word   string
	symbol *model.Symbol
	at     syntax.Node
}

// passedOn returns the names that a file exports one by one, without declaring them.
// A name that is given with `as` is declared, as an alias.
func passedOn(file *model.File) []passedName {
	var names []passedName
	add := func(item syntax.Node) {
		name := item.Value().LastName()
		if symbol := file.SymbolOf(name); symbol != nil && !item.Alias().Exists() && (symbol.File != file || symbol.Kind == model.Namespace) {
			names = append(names, passedName{name.Text(), symbol, name})
		}
	}
	for statement := range file.Tree.Nodes(syntax.KindExport) {
		if statement.Value().Kind() != syntax.KindList {
			add(statement)
			continue
		}
		for item := range statement.Value().Children() {
			add(item)
		}
	}
	for _, edge := range file.Module.Imports {
		if edge.Exported {
			for item := range statementOf(file, edge).Items().Children() {
				add(item)
			}
		}
	}
	return names
}

// statementOf returns the node of an import that is written in a file. For any other it is absent.
func statementOf(file *model.File, edge module.Import) syntax.Node {
	if edge.Statement.File != file.Tree.File {
		return syntax.Node{Tree: file.Tree}
	}
	node := file.Tree.NodeAt(edge.Span.Start)
	for node.Exists() && node.Kind() != syntax.KindImport {
		node = node.Parent()
	}
	return node
}

// passedOnWholesale returns the names of the modules that a file exports whole, and so on.
// The file's own names hide those, and an earlier export hides a later one.
func passedOnWholesale(program *model.Program, file *model.File) []passedName {
	var names []passedName
	var taken map[string]bool
	visited := map[*module.Module]bool{}
	var visit func(from *model.File, at syntax.Node)
	visit = func(from *model.File, at syntax.Node) {
		for _, edge := range from.Module.Imports {
			statement := statementOf(from, edge)
			if !edge.Exported || !statement.Exists() || statement.Has(syntax.FlagBracketed) || visited[edge.Module] {
				continue
			}
			visited[edge.Module] = true
			if taken == nil {
				taken = map[string]bool{}
				for _, name := range directNames(file) {
					taken[name.word] = true
				}
			}
			if from == file {
				at = statement
			}
			for _, next := range program.FilesOf(edge.Module) {
				for _, name := range directNames(next) {
					if !taken[name.word] {
						taken[name.word] = true
						names = append(names, passedName{name.word, name.symbol, at})
					}
				}
				visit(next, at)
			}
		}
	}
	visit(file, syntax.Node{})
	return names
}

// directNames returns what a file gives its importers, apart from the modules that it exports whole.
func directNames(file *model.File) []passedName {
	names := passedOn(file)
	for _, symbol := range file.Symbols {
		if symbol.Parent == nil && symbol.Name != "" && symbol.Visibility == model.Public {
			names = append(names, passedName{word: symbol.Name, symbol: symbol})
		}
	}
	return names
}

// exposeExported lists an own symbol that has no public name so far under the first of its exports,
// so that the file that declares it does not show. Any other export is an alias.
func (c *collector) exposeExported(exports []export) {
	slices.SortStableFunc(exports, func(a, b export) int { return cmp.Compare(a.name, b.name) })
	for _, e := range exports {
		if target := e.target; target.File != nil && c.isOwn(target.File.Module) && target.Kind != model.Alias {
			isReached := target.IsPublic() && c.published[target.File.Module.ID] // perhaps as a member, which is named later
			if !isReached {
				c.expose(target, e.name, false)
			}
		}
	}
	for _, e := range exports {
		target := c.nameOf(e.target)
		if target == e.name {
			continue
		}
		c.entries = append(c.entries, &listing.Entry{
			Name: e.name, Kind: model.Alias, Type: target, Deprecated: e.alias != nil && e.alias.Is(model.Deprecated),
			Condition: e.condition, At: e.at, Symbol: e.alias,
		})
		c.addForeign(e.target)
	}
}

package refactor

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// docEdits renames the family in documentation: in links, and in the tags that describe parameters.
func (r *step) docEdits(f *family, to string) (edits []edit.Edit) {
	current := r.current()
	hasWordInComment := func(file *view.File) bool {
		hasWord := func(comment syntax.Token) bool { return strings.Contains(file.Tree.Text(comment), f.word) }
		return current.isEditable(file) && slices.ContainsFunc(file.Tree.Comments, hasWord)
	}
	for _, sample := range ask(current, hasWordInComment, allSamples) {
		var names []source.Span
		for opening := range sample.File.Tree.Nodes(syntax.KindNamespaceDecl) {
			if symbol := sample.File.SymbolOf(opening); symbol != nil {
				names = append(names, namesIn(model.DocOf(r.ctx.Language(), opening), member{symbol, sample.Program}, f)...)
			}
		}
		for _, symbol := range sample.Symbols() {
			names = append(names, namesIn(symbol.Doc(), member{symbol, sample.Program}, f)...)
		}
		for _, name := range names {
			edits = append(edits, edit.Rename(name, to)) // equal edits count as one
		}
	}
	return edits
}

func allSamples(v *view.View, files []*view.File) (all []view.Sample, failure error) {
	for samples, err := range v.Samples(files) {
		all = append(all, samples...)
		failure = cmp.Or(failure, err)
	}
	return all, failure
}

// namesIn returns where a symbol's documentation names the family.
func namesIn(doc model.Doc, of member, f *family) (names []source.Span) {
	for _, link := range doc.Links {
		if !slices.ContainsFunc(link.Names, func(name source.Span) bool { return name.Text() == f.word }) {
			continue
		}
		for index, symbol := range of.program.ResolveLink(of.Symbol, link) {
			if f.holds(symbol) {
				names = append(names, link.Names[index])
			}
		}
	}
	if slices.ContainsFunc(of.Params(), f.holds) || slices.ContainsFunc(of.TypeParams(), f.holds) {
		for _, tag := range doc.Tags {
			for _, name := range tag.Params {
				if name.Text() == f.word {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// quotedEdits renames the family where a string names it to the compiler, as a field of a struct's value can.
func (r *step) quotedEdits(f *family, to string) (edits []edit.Edit) {
	for _, text := range r.current().sites(func(tree *syntax.Tree) iter.Seq[syntax.Node] { return quoted(tree, f.word) }) {
		if text.inSomeReading(func(file *model.File) bool { return slices.ContainsFunc(implicitUsesAt(file, text.node), f.holds) }) {
			edits = append(edits, edit.Rename(text.node.Span(), `"`+to+`"`))
		}
	}
	return edits
}

// importEdits renames a word where a manifest selects it from a module, and it means a symbol that is wanted.
func (r *step) importEdits(word, to string, wanted func(*model.Symbol) bool) (edits []edit.Edit) {
	for _, name := range r.importedNames(word) {
		if r.exports(name.from, name.path, wanted) {
			edits = append(edits, edit.Rename(name.at, to))
		}
	}
	return edits
}

// exports reports whether a module has a wanted symbol at a path: its own, one that it exports again,
// or one in a namespace, which may start in another module.
func (r *step) exports(from *module.Module, path []string, wanted func(*model.Symbol) bool) bool {
	name := path[len(path)-1]
	isInModule := func(m *module.Module) bool { return m.ID == from.ID && m.Dir == from.Dir }
	mayExport := func(file *view.File) bool { return len(path) == 1 && isInModule(file.Module) && spelling(name)(file) }
	for _, file := range r.current().read(mayExport) {
		for export := range file.tree.Nodes(syntax.KindExport) {
			for _, analysis := range file.analysesOf(export) {
				if symbol := analysis.SymbolOf(export.Value()); !export.Alias().Exists() && symbol != nil && wanted(symbol) {
					return true
				}
			}
		}
	}
	return slices.ContainsFunc(r.current().declarations(name), func(d view.Declaration) bool {
		isReached := isInModule(d.File.Module) || d.Kind == model.Namespace || d.Parent != nil
		return isReached && slices.Equal(d.Path(), path) && wanted(d.Symbol)
	})
}

// An importedName is a name on a path that a manifest selects from a module.
type importedName struct {
	at   source.Span
	from *module.Module
	// path ends with the name.
	path []string
}

// importedNames returns each place where a manifest's import spells word.
func (r *step) importedNames(word string) (found []importedName) {
	for _, graph := range r.current().graphs() {
		for _, m := range graph.Modules {
			for _, imported := range m.Imports {
				for _, name := range namesOfImport(m, imported, word) {
					isKnown := func(known importedName) bool { return known.at == name.at && known.from.ID == name.from.ID }
					if !slices.ContainsFunc(found, isKnown) {
						found = append(found, name)
					}
				}
			}
		}
	}
	return found
}

func namesOfImport(m *module.Module, imported module.Import, word string) (found []importedName) {
	for _, item := range imported.Items {
		isItsFile := func(file module.File) bool { return file.Path == item.Span.File.Path }
		if item.Span.File == nil || slices.ContainsFunc(m.Files, isItsFile) {
			continue // a source file's own imports are in its tree
		}
		for index, at := range writtenPath(item) {
			if item.Path[index] == word {
				found = append(found, importedName{at, imported.Module, item.Path[:index+1]})
			}
		}
	}
	return found
}

// writtenPath yields the index and the place of each name of an item's path, from the last one back
// for as long as they are written out.
func writtenPath(item module.ImportItem) iter.Seq2[int, source.Span] {
	return func(yield func(int, source.Span) bool) {
		text := item.Span.File.Text[:item.Span.End]
		for index, name := range slices.Backward(item.Path) {
			before, isWritten := strings.CutSuffix(text, name)
			if !isWritten || !yield(index, item.Span.File.Span(uint32(len(before)), uint32(len(text)))) {
				return
			}
			text = strings.TrimRight(before, ".: \t")
		}
	}
}

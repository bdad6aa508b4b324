package refactor

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// docEdits renames the family in documentation: in links, and in the tags that describe parameters.
func (r *step) docEdits(files []*covered, f *family, to string) (edits []edit.Edit) {
	for _, c := range r.editable(files) {
		hasWord := func(comment syntax.Token) bool { return strings.Contains(c.tree.Text(comment), f.word) }
		if !slices.ContainsFunc(c.tree.Comments, hasWord) {
			continue
		}
		seen := map[syntax.NodeID]bool{}
		for index, file := range c.files {
			document := func(symbol *model.Symbol, declaration syntax.NodeID, doc func() model.Doc) {
				if !seen[declaration] {
					seen[declaration] = true
					for _, name := range namesIn(doc(), member{symbol, c.programs[index]}, f) {
						edits = append(edits, edit.Rename(name, to))
					}
				}
			}
			for opening := range c.tree.Nodes(syntax.KindNamespaceDecl) {
				if symbol := file.SymbolOf(opening); symbol != nil {
					document(symbol, opening.Name().ID, func() model.Doc { return model.DocOf(r.ctx.Language(), opening) })
				}
			}
			for _, symbol := range file.Symbols {
				document(symbol, max(symbol.Ident, symbol.Decl), symbol.Doc)
			}
		}
	}
	return edits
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
func quotedEdits(files []*covered, f *family, to string) (edits []edit.Edit) {
	for _, c := range files {
		for name := range quoted(c.tree, f.word) {
			namesFamily := func(file *model.File) bool {
				return slices.ContainsFunc(implicitUsesAt(file, name), func(use model.Reference) bool { return f.holds(use.Symbol) })
			}
			if slices.ContainsFunc(c.files, namesFamily) {
				edits = append(edits, edit.Rename(name.Span(), `"`+to+`"`))
			}
		}
	}
	return edits
}

// importEdits renames a word where a manifest selects it from a module, and it means a symbol that is wanted.
func (r *step) importEdits(word, to string, wanted func(*model.Symbol) bool) (edits []edit.Edit) {
	r.eachImportedName(word, func(program *model.Program, from *module.Module, path []string, at source.Span) {
		if exports(program, from, path, wanted) {
			edits = append(edits, edit.Rename(at, to))
		}
	})
	return edits
}

// exports reports whether a module has a wanted symbol at a path: its own, one that it exports again,
// or one in a namespace, which may start in another module.
func exports(program *model.Program, from *module.Module, path []string, wanted func(*model.Symbol) bool) bool {
	for _, file := range program.FilesOf(from) {
		for export := range file.Tree.Nodes(syntax.KindExport) {
			if symbol := file.SymbolOf(export.Value()); len(path) == 1 && !export.Alias().Exists() && symbol != nil && wanted(symbol) {
				return true
			}
		}
	}
	return slices.ContainsFunc(program.Lookup(path...), func(symbol *model.Symbol) bool {
		return wanted(symbol) && (symbol.File.Module == from || symbol.Kind == model.Namespace || symbol.Parent != nil)
	})
}

// eachImportedName visits each place where a manifest's import spells word, with the path up to there.
func (r *step) eachImportedName(word string, visit func(program *model.Program, from *module.Module, path []string, at source.Span)) {
	for _, view := range r.session.Views() {
		for _, m := range view.Context.Graph().Modules {
			for _, imported := range m.Imports {
				for _, item := range imported.Items {
					if item.Span.File == nil || view.Program().File(item.Span.File.Path) != nil {
						continue // a source file's own imports are in its tree
					}
					for index, at := range writtenPath(item) {
						if item.Path[index] == word {
							visit(view.Program(), imported.Module, item.Path[:index+1], at)
						}
					}
				}
			}
		}
	}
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

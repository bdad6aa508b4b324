package unused

import (
	"ex/compiler/model"
	"ex/compiler/module"
)

// addUnreadDependencies takes each word of a dependency's file that does not fully parse to be declared there.
// It may be a name that an import brings, or a method that one of the target's implements:
//
//	public trait Shape { func area(&self) : int }   // from another release of the language
func (a *analysis) addUnreadDependencies() {
	spelled := map[string]bool{}
	for _, file := range a.view.Files() {
		if file.Module.Origin == module.Own || len(file.Tree.Diagnostics) == 0 {
			continue
		}
		exported := a.exports[file.Module.ID]
		for _, word := range wordsOf(file.Tree.File.Text) {
			spelled[word] = true
			if exported != nil {
				exported[word] = true
			}
		}
	}
	for _, d := range a.ordered {
		for _, symbol := range d.symbols {
			if symbol.Kind == model.Method && spelled[symbol.Name] && mayImplement(symbol.Parent) {
				a.link(a.vertexOf(symbol.Parent), &d.vertex)
			}
		}
	}
}

// mayImplement reports whether the methods of a declaration can stand for those of another.
func mayImplement(holder *model.Symbol) bool {
	return holder != nil && (holder.Kind == model.Impl || holder.Node().Bases().Exists())
}

package edit

import (
	"maps"
	"slices"
	"strings"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/macrokit"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
	"ex/internal/host"
)

// A scope is the files that are verified for a step, by their real paths.
type scope map[string]bool

// filesOf returns those of a target's files that are in the scope.
func (s scope) filesOf(target Target) []*view.File {
	return slices.DeleteFunc(slices.Clone(target.Files), func(file *view.File) bool { return !s[file.Tree.File.Path] })
}

// addImporters adds the files of each module that has one of the given paths, or imports such a module however indirectly.
func (s scope) addImporters(targets []Target, isGiven func(path string) bool) {
	for _, target := range targets {
		files := target.Context.View().Files()
		reached := map[string]bool{}
		for _, file := range files {
			if isGiven(file.Tree.File.Path) {
				reached[file.Module.ID] = true
			}
		}
		isReached := func(imported module.Import) bool { return reached[imported.Module.ID] }
		for _, graph := range target.graphs() {
			for _, m := range graph.Modules { // imports come first
				reached[m.ID] = reached[m.ID] || slices.ContainsFunc(m.Imports, isReached)
			}
		}
		for _, file := range files {
			if reached[file.Module.ID] {
				s[file.Tree.File.Path] = true
			}
		}
	}
}

// wideScope returns the files that any draft can affect. A module's analysis rests on its own files and on its
// imports alone. A changed manifest or script, or a file that comes or goes, can change any module that may be edited.
func (s *Session) wideScope(d *draftStep) scope {
	changesGraph := d.changesGraph()
	wide := scope{}
	wide.addImporters(d.after, func(path string) bool { return d.revisions[path] != nil || changesGraph && s.Editable(path) })
	return wide
}

func (d *draftStep) changesGraph() bool {
	isChanged := func(manifest *source.File) bool { return d.revisions[manifest.Path] != nil }
	return len(d.files) > 0 || slices.ContainsFunc(d.before, func(target Target) bool {
		return slices.ContainsFunc(target.graphs(), func(graph view.Graph) bool { return slices.ContainsFunc(graph.Manifests, isChanged) })
	})
}

// narrowScope returns the part of the wide scope that can look up one of the words that a draft respells.
// If every name there means what it did, the rest of the program cannot tell that anything has changed.
// Code looks a word up if it spells it, if it has a macro that does, or if it sees a declaration that needs no spelling:
//
//	interface Shape { func area(&self) : int }
//	measure(square)  // needs the `area` of a square, if measure has Shape as a bound
func (d *draftStep) narrowScope(wide scope, words []string) (scope, error) {
	targets := slices.Concat(d.before, d.after)
	declaring := map[string]bool{}
	narrow := scope{}
	for _, target := range targets {
		unspelled, err := usableUnspelled(target, words)
		if err != nil {
			return nil, err
		}
		for _, symbol := range unspelled {
			if symbol.File.Module.Origin == module.Embedded { // which needs no import
				return wide, nil
			}
			declaring[symbol.File.Path()] = true
		}
		for _, file := range wide.filesOf(target) {
			if spellsAny(file.Tree, words) || target.macrosMayUse(file.Tree, words) {
				narrow[file.Tree.File.Path] = true
			}
		}
	}
	narrow.addImporters(d.after, func(path string) bool { return declaring[path] })
	maps.DeleteFunc(narrow, func(path string, _ bool) bool { return !wide[path] })
	return narrow, nil
}

// usableUnspelled returns the symbols of a target that are named by one of the words,
// and that code in another file can use without spelling it.
func usableUnspelled(target Target, words []string) ([]*model.Symbol, error) {
	var names []syntax.Node
	for _, file := range target.Files {
		if !spellsAny(file.Tree, words) {
			continue
		}
		for name := range file.Tree.Nodes(syntax.KindIdent) {
			if !slices.Contains(words, name.Text()) {
				continue
			}
			if kind := name.Parent().Kind(); kind != syntax.KindMember && kind != syntax.KindCall { // which declare nothing
				names = append(names, name)
			}
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	all, err := target.Context.View().ReadingsAt(names)
	var found []*model.Symbol
	for index, name := range names {
		for _, reading := range all[index] {
			symbol := reading.File.SymbolOf(name)
			if symbol != nil && symbol.File != nil && !analysis.IsConfined(symbol) && !target.Context.View().IsAlwaysNamed(symbol) {
				found = append(found, symbol)
			}
		}
	}
	return found, err
}

func spellsAny(tree *syntax.Tree, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(tree.File.Text, word) })
}

func (t Target) macrosMayUse(tree *syntax.Tree, words []string) bool {
	for use := range tree.Nodes(syntax.KindMacro) {
		used := host.Of(t.Context).MacroOf(use)
		if slices.ContainsFunc(words, func(word string) bool { return macrokit.MayUse(used, use, word) }) {
			return true
		}
	}
	return false
}

// respelledWords returns the old and the new spellings, if a draft does nothing but respell names in sources.
func (d *draftStep) respelledWords() []string {
	var words []string
	for _, e := range d.edits {
		if !isRename(e) {
			return nil
		}
		words = append(words, e.Span.Text(), e.Text)
	}
	slices.Sort(words)
	words = slices.Compact(words)
	isNoName := func(word string) bool { return !d.before[0].Context.Language().IsIdentifier(word) }
	if slices.ContainsFunc(words, isNoName) || d.changesGraph() {
		return nil
	}
	return words
}

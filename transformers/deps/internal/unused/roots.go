package unused

import (
	"iter"
	"regexp"
	"slices"
	"sync"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// keepExcluded makes roots of the declarations and the imports in the files that the project excludes.
func (a *analysis) keepExcluded() {
	verdicts := map[*source.File]bool{}
	isExcluded := func(file *source.File) bool {
		if _, known := verdicts[file]; !known {
			verdicts[file] = file != nil && a.ctx.Job().Excludes(file.Path)
		}
		return verdicts[file]
	}
	for _, d := range a.ordered {
		if len(d.symbols) > 0 && isExcluded(d.symbols[0].Span().File) {
			a.reach(&d.vertex)
			a.reach(&d.read)
		}
	}
	for _, i := range a.imports {
		if !isExcluded(i.finding.At.File) {
			continue
		}
		a.reach(&i.vertex)
		for _, item := range i.items {
			a.reach(&item.vertex)
		}
	}
}

// keepMatching makes roots of the declarations and the imports that the user spares. A pattern, which is
// as for [path.Match], can match a qualified name, that name after `module:`, or its last part.
func (a *analysis) keepMatching(patterns []string) {
	if len(patterns) == 0 {
		return
	}
	kept := newPatternSet(patterns)
	matches := func(names ...string) bool { return slices.ContainsFunc(names, kept.matches) }
	for _, d := range a.ordered {
		for _, symbol := range d.symbols {
			qualified := d.program.QualifiedName(symbol)
			if matches(symbol.Name, qualified, symbol.File.Module.ID+":"+qualified) {
				a.reach(&d.vertex)
				a.reach(&d.read)
			}
		}
	}
	for _, i := range a.imports {
		isKept := matches(i.finding.Name)
		for name, item := range i.items {
			if isKept || matches(name) { // an import needs a name to stand
				a.reach(&item.vertex)
			}
		}
		if isKept {
			a.reach(&i.vertex)
		}
	}
}

// wordPattern matches what can be a name in either language.
var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\pL_][\pL\pN_]*`)
})

// wordsOf yields each word of a text with its offset, whether it is in code, in a string or in a comment.
func wordsOf(text string) iter.Seq2[uint32, string] {
	return func(yield func(uint32, string) bool) {
		for _, bounds := range wordPattern().FindAllStringIndex(text, -1) {
			if !yield(uint32(bounds[0]), text[bounds[0]:bounds[1]]) {
				return
			}
		}
	}
}

// addBrokenCode keeps all that a file with a syntax error spells, other than to declare it, and each declaration that
// has such an error. The tree may lack any part of such a file, or take it for a string or a part of something else.
func (a *analysis) addBrokenCode(files []*analyzedFile) {
	for _, file := range files {
		if !file.Tree.Diagnostics.HasErrors() {
			continue
		}
		declared := map[uint32]bool{}
		for _, symbol := range file.Symbols {
			declared[symbol.Span().Start] = true
			if hasSyntaxError(symbol.Node()) {
				a.reach(a.vertexOf(symbol))
			}
		}
		for offset, word := range wordsOf(file.Tree.File.Text) {
			if !declared[offset] {
				a.unresolved = append(a.unresolved, unresolvedName{word, file.Module.ID, a.root})
			}
		}
	}
}

func hasSyntaxError(node syntax.Node) bool {
	at := node.Span()
	for _, d := range node.Tree.Diagnostics {
		if d.Code.IsError() && at.Start <= d.Span.Start && d.Span.Start <= at.End {
			return true
		}
	}
	return false
}

// addBuildScripts keeps the declarations of each source that a build script may import, as far as the script spells them.
func (a *analysis) addBuildScripts(graphs []view.Graph) {
	imports := regexp.MustCompile(`(?m)^\s*import\b.*` + regexp.QuoteMeta(a.language.Extension()) + `"`)
	spelled := map[string]bool{}
	for _, graph := range graphs {
		for _, script := range graph.Manifests {
			if a.language.IsBuildScript(script.Path) && imports.MatchString(script.Text) {
				for _, word := range wordsOf(script.Text) {
					spelled[word] = true
				}
			}
		}
	}
	for _, d := range a.ordered {
		if spelled[d.symbols[0].Name] {
			a.reach(&d.vertex)
		}
	}
}

// hasEffects reports whether one of the target's globals has an initial value that may do more than give a value.
func (a *analysis) hasEffects(symbol *model.Symbol) bool {
	isGlobal := symbol.Kind == model.Variable || symbol.Kind == model.Constant
	if !isGlobal || symbol.File.Module.Origin != module.Own || symbol.Node().Has(syntax.FlagComptime) {
		return false
	}
	return a.initialValueActs(symbol, map[*model.Symbol]bool{})
}

// initialValueActs reports whether the initial value of a variable or a field has an effect. A literal
// has those of its type's default values:
//
//	struct Session { id: Int = nextId() }
//	let first = Session {}
func (a *analysis) initialValueActs(symbol *model.Symbol, seen map[*model.Symbol]bool) bool {
	value := symbol.Node().Value()
	if !value.Exists() {
		return false
	}
	if a.effects[value.Tree] == nil {
		a.effects[value.Tree] = a.language.Effects(value.Tree)
	}
	acts := a.effects[value.Tree][value.ID]
	value.Walk(func(node syntax.Node) bool {
		if !acts && node.Kind() == syntax.KindStructLit {
			acts = a.defaultsAct(symbol.File.TypeOf(node).Underlying().Named(), seen)
		}
		return !acts && node.Kind() != syntax.KindLambda
	})
	return acts
}

// defaultsAct reports whether the default value of one of a type's fields, its own or inherited, has an effect.
func (a *analysis) defaultsAct(owner *model.Symbol, seen map[*model.Symbol]bool) bool {
	if owner == nil || owner.File == nil || seen[owner] {
		return false
	}
	seen[owner] = true
	for member := range owner.Node().Body().Children() {
		if field := owner.File.SymbolOf(member); field != nil && field.Kind == model.Field && a.initialValueActs(field, seen) {
			return true
		}
	}
	return slices.ContainsFunc(owner.DeclaredBases(), func(base *model.Symbol) bool { return a.defaultsAct(base, seen) })
}

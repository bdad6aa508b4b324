package refactor

import (
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor/internal/reach"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// review returns what is wrong with the draft of a move, beyond what the session verifies.
func (m *moving) review(draft draftStep) (reason diag.Diagnostic, refused bool) {
	first := m.symbols[0]
	if problems := m.newLoadingProblems(draft); len(problems) > 0 {
		return m.refusal(first, source.Span{}, "%s", problems[0].Message).Fix("move what it uses along with it, or choose another place"), true
	}
	before := m.current().declaredIn(func(file *view.File) bool { return file.Tree.File.Path == m.from.Path })
	after := m.after(draft).declaredIn(func(file *view.File) bool { return file.Tree.File.Path == m.to.Path })
	var arrived []view.Declaration
	for _, symbol := range m.symbols {
		old := partsOf(before, symbol.Name, m.from.Namespace)
		current := partsOf(after, symbol.Name, m.to.Namespace)
		switch was, is := conditionOf(old), conditionOf(current); {
		case !is.Possible():
			return m.refusal(symbol, source.Span{}, "the program would not have %s", source.DisplayPath(m.to.Path)), true
		case was != is:
			return m.refusal(symbol, source.Span{}, "it is built %s, and would be built %s", when(was), when(is)), true
		case !slices.Equal(m.linkedNames(old), m.linkedNames(current)):
			return m.refusal(symbol, source.Span{}, "the linker would know it, or a member, by another name"), true
		}
		arrived = append(arrived, current...)
	}
	if m.changesPath() {
		if name, other := m.outputClash(draft, arrived); other != nil {
			return m.refusal(first, source.Span{}, "`%s` has the name `%s` in the compiler's output too", m.qualified(other), name), true
		}
	}
	if path := m.changedLoading(draft); path != "" {
		return m.refusal(first, source.Span{}, "%s", otherLoading(path)), true
	}
	return reason, false
}

func otherLoading(path string) string {
	return "with its new imports, " + source.DisplayPath(path) + " would run other statements when it is loaded, or run them in another order"
}

func when(condition module.Condition) string {
	if condition.Always() {
		return "always"
	}
	return "for " + condition.String()
}

// declaredIn returns the declarations in some files.
func (c code) declaredIn(wanted func(*view.File) bool) (found []view.Declaration) {
	isWanted := map[*syntax.Tree]bool{}
	for _, file := range c.files() {
		isWanted[file.Tree] = isWanted[file.Tree] || wanted(file)
	}
	for _, symbol := range ask(c, wanted, (*view.View).Symbols) {
		for _, d := range symbol.Declarations {
			if isWanted[d.File.Tree] {
				found = append(found, d)
			}
		}
	}
	return found
}

// partsOf returns those of some declarations that stand in a namespace with a name, or are members of one that does.
func partsOf(all []view.Declaration, name string, namespace []string) []view.Declaration {
	return slices.DeleteFunc(slices.Clone(all), func(d view.Declaration) bool {
		outer := d.Symbol
		for outer.Parent != nil && outer.Parent.Kind != model.Namespace {
			outer = outer.Parent
		}
		return outer.Kind == model.Namespace || outer.Name != name || !slices.Equal(reach.NamespaceOf(outer.Node()), namespace)
	})
}

func conditionOf(all []view.Declaration) module.Condition {
	condition := module.Never()
	for _, d := range all {
		condition = condition.Or(d.Condition)
	}
	return condition
}

func (r *step) outputNames(symbol *model.Symbol) []string {
	names, _ := evaluation.RulesOf(r.ctx.Language()).OutputNames(symbol, func(s *model.Symbol) string { return s.Name })
	return names
}

// linkedNames returns, in order, the names by which code outside the program knows some declarations.
func (r *step) linkedNames(all []view.Declaration) (names []string) {
	for _, d := range all {
		if d.Is(model.Linked) {
			names = append(names, r.outputNames(d.Symbol)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// outputClash returns a symbol of the destination's module that shares a name in the compiler's output with a moved one.
func (m *moving) outputClash(draft draftStep, arrived []view.Declaration) (name string, other *model.Symbol) {
	owners := map[string]view.Declaration{}
	for _, d := range arrived {
		for _, name := range m.outputNames(d.Symbol) {
			owners[name] = d
		}
	}
	if len(owners) == 0 {
		return "", nil
	}
	for _, d := range m.after(draft).declaredIn(func(file *view.File) bool { return reach.IsSameModule(file.Module, m.to.Module) }) {
		isMoved := slices.ContainsFunc(arrived, func(moved view.Declaration) bool { return moved.Span() == d.Span() })
		for _, name := range m.outputNames(d.Symbol) {
			if owner, isTaken := owners[name]; isTaken && !isMoved && owner.Condition.And(d.Condition).Possible() {
				return name, d.Symbol
			}
		}
	}
	return "", nil
}

// newLoadingProblems returns what is wrong with the graphs of a draft, and was not before.
func (r *step) newLoadingProblems(draft draftStep) diag.List {
	problemsOf := func(c code) (problems diag.List) {
		for _, target := range c.targets {
			graphs, _ := target.Context.View().Graphs() // verification meets the error again
			for _, graph := range graphs {
				config := graph.Condition.Example(r.ctx.Analyze().Config)
				loaded := target.Context.Derive(compiler.Change{Config: &config})
				loaded.Graph()
				problems = append(problems, loaded.Diagnostics()...)
			}
		}
		return problems
	}
	problems := problemsOf(r.after(draft))
	if len(problems) == 0 {
		return nil
	}
	old := problemsOf(r.current())
	return slices.DeleteFunc(problems, func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(old, func(other diag.Diagnostic) bool { return other.Code == d.Code })
	})
}

// changedLoading returns the path of a module that nothing imports, and for which a draft changes the side effects of loading.
func (r *step) changedLoading(draft draftStep) (path string) {
	if !writing.RulesOf(r.ctx.Language()).RunsStatementsOfFiles() {
		return ""
	}
	before := r.current().loading()
	after := r.after(draft).loading()
	for _, m := range r.current().modules() {
		path := reach.ImportsPath(m)
		if !before.isImported[path] && after.modules[path] != nil && !slices.Equal(before.order(path), after.order(path)) {
			return path
		}
	}
	return ""
}

// A loadOrder tells what runs when a module is loaded. Its modules are by the paths of their files.
type loadOrder struct {
	modules          map[string]*module.Module
	isImported, acts map[string]bool
}

func (c code) loading() loadOrder {
	l := loadOrder{map[string]*module.Module{}, map[string]bool{}, map[string]bool{}}
	for _, m := range c.modules() {
		l.modules[reach.ImportsPath(m)] = m
		for _, imported := range m.Imports {
			l.isImported[reach.ImportsPath(imported.Module)] = true
		}
	}
	for _, file := range c.files() {
		if file.Module.Origin != module.Embedded && actsAtLoading(c.step.ctx.Language(), file.Tree) {
			l.acts[file.Tree.File.Path] = true
		}
	}
	return l
}

func actsAtLoading(language model.Language, tree *syntax.Tree) bool {
	var effects []bool
	for statement := range tree.Root().Children() {
		if kind := statement.Kind(); kind == syntax.KindImport || kind.IsDeclaration() && kind != syntax.KindVarDecl {
			continue
		}
		if effects == nil {
			effects = language.Effects(tree)
		}
		if effects[statement.ID] {
			return true
		}
	}
	return false
}

// order returns the modules with side effects that run for one, each after its imports.
func (l loadOrder) order(path string) (acting []string) {
	if len(l.acts) == 0 {
		return nil
	}
	seen := map[string]bool{}
	var visit func(m *module.Module)
	visit = func(m *module.Module) {
		path := reach.ImportsPath(m)
		if seen[path] {
			return
		}
		seen[path] = true
		for _, imported := range m.Imports {
			visit(imported.Module)
		}
		if l.acts[path] {
			acting = append(acting, path)
		}
	}
	visit(l.modules[path])
	return acting
}

package refactor

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// An outputCheck finds the names that a rename makes clash in the code that the language's compiler writes.
// Names that are apart in the source can be one there:
//
//	namespace net { func open() { } } // app_netopen in C
//	func netopen() { }                // app_netopen too
type outputCheck struct {
	code
	language model.Language
	family   *family
	to       string
}

func (c outputCheck) before(symbol *model.Symbol) []string {
	names, _ := evaluation.RulesOf(c.language).OutputNames(symbol, func(s *model.Symbol) string { return s.Name })
	return names
}

func (c outputCheck) after(symbol *model.Symbol) []string {
	names, _ := evaluation.RulesOf(c.language).OutputNames(symbol, c.newName)
	return names
}

func (c outputCheck) newName(symbol *model.Symbol) string {
	if c.family.holds(symbol) {
		return c.to
	}
	return symbol.Name
}

// newlyShared returns a name that two symbols have in the output after the rename, unless they shared one before it.
func (c outputCheck) newlyShared(a, b *model.Symbol) string {
	if shared(c.before(a), c.before(b)) != "" {
		return ""
	}
	return shared(c.after(a), c.after(b))
}

// shared returns the first name that is in both lists, or "".
func shared(some, others []string) string {
	for _, name := range some {
		if slices.Contains(others, name) {
			return name
		}
	}
	return ""
}

// outputClashes returns why a family's new name would break the code that the compiler writes.
func (r *step) outputClashes(f *family, root member, to string) diag.List {
	c := outputCheck{code: r.current(), language: r.ctx.Language(), family: f, to: to}
	globals := c.changedGlobals(root)
	byName := map[string][]view.Declaration{}
	var changed, locals []*model.Symbol
	for _, global := range globals {
		changed = append(changed, global.Symbol)
		for _, name := range c.after(global.Symbol) {
			byName[name] = append(byName[name], global)
		}
	}
	for _, m := range f.members() {
		changed = append(changed, m.Symbol)
		if m.Is(model.Local) && c.before(m.Symbol) != nil {
			locals = append(locals, m.Symbol)
		}
	}
	for _, symbol := range changed {
		if _, isReserved := evaluation.RulesOf(c.language).OutputNames(symbol, c.newName); isReserved {
			return diag.List{diag.New(reservedName, root.Span(), "cannot rename `%s` to `%s`", f.word, to).
				Because("the name is reserved by the compiler, or in the code that it writes")}
		}
	}
	if global, other := c.redefinition(byName); other != nil {
		return diag.List{c.clash(root, global, other)}
	}
	for _, local := range append(locals, c.localsNamed(byName)...) {
		if hidden := cmp.Or(c.hiddenBy(local), c.implHiddenBy(local)); hidden != nil {
			return diag.List{c.clash(root, local, hidden)}
		}
	}
	return nil
}

func (c outputCheck) clash(root member, a, b *model.Symbol) diag.Diagnostic {
	name := c.newlyShared(a, b)
	d := diag.New(nameCollision, root.Span(), "cannot rename `%s` to `%s`", c.family.word, c.to).
		Because("the %s `%s` and the %s `%s` would both be `%s` in the code that the compiler writes", a.Kind, a.Name, b.Kind, b.Name, name)
	for _, symbol := range []*model.Symbol{a, b} {
		if symbol.Span() != root.Span() && symbol.Span() != (source.Span{}) {
			d = d.See(symbol.Span(), "the "+symbol.Kind.String()+" is here")
		}
	}
	return d
}

// changedGlobals returns the declarations that are not Local, and whose name in the output changes.
func (c outputCheck) changedGlobals(root member) []view.Declaration {
	// The name of a type or a namespace can be part of those of its members, wherever they are declared.
	// That of a default method is part of those of its interface's impls.
	isOwner := root.Kind.IsType() || root.Kind == model.Namespace || slices.ContainsFunc(c.family.members(), isDefaultMethod)
	hasOutput := func(m member) bool { return c.before(m.Symbol) != nil }
	if root.Is(model.Local) || !isOwner && !slices.ContainsFunc(c.family.members(), hasOutput) {
		return nil
	}
	isWanted := func(file *view.File) bool { return c.isEditable(file) && (isOwner || spelling(c.family.word)(file)) }
	var changed []view.Declaration
	for _, symbol := range ask(c.code, isWanted, (*view.View).Symbols) {
		for _, declaration := range symbol.Declarations {
			if !isOwner && declaration.Name != c.family.word {
				continue
			}
			if !slices.Equal(c.after(declaration.Symbol), c.before(declaration.Symbol)) {
				changed = append(changed, declaration)
			}
		}
	}
	return changed
}

func isDefaultMethod(m member) bool {
	return m.Kind == model.Method && m.Parent != nil && m.Parent.Kind == model.Interface && !m.Is(model.Abstract)
}

// redefinition returns one of the globals, and a symbol that is compiled along with it and has its new name in the output.
func (c outputCheck) redefinition(globals map[string][]view.Declaration) (global, other *model.Symbol) {
	if len(globals) == 0 {
		return nil, nil
	}
	// A name in the output ends in the symbol's own, so only the files that declare such an ending need a look.
	endings := map[string]bool{}
	for name := range globals {
		for start := range len(name) {
			endings[name[start:]] = true
		}
	}
	names := strings.Join(slices.Collect(maps.Keys(globals)), " ")
	isWanted := func(file *view.File) bool {
		return declaresAny(file.Tree, endings) || hasImplForPartOf(file.Tree, names)
	}
	for _, symbol := range ask(c.code, isWanted, (*view.View).Symbols) {
		for _, declaration := range symbol.Declarations {
			if !endings[declaration.Name] && declaration.Kind != model.Impl {
				continue
			}
			for _, name := range c.after(declaration.Symbol) {
				for _, global := range globals[name] {
					if c.newlyShared(global.Symbol, declaration.Symbol) != "" && global.Condition.And(declaration.Condition).Possible() {
						return global.Symbol, declaration.Symbol
					}
				}
			}
		}
	}
	return nil, nil
}

// declaresAny reports whether a tree may declare one of the names outside of its functions.
func declaresAny(tree *syntax.Tree, names map[string]bool) bool {
	found := false
	tree.Root().Walk(func(node syntax.Node) bool {
		found = found || node.Kind() == syntax.KindIdent && node.Parent().Kind() == syntax.KindMacro && names[node.Text()]
		found = found || node.Kind().IsDeclaration() && node.Name().Exists() && names[node.Name().Text()]
		return !found && node.Kind() != syntax.KindFuncDecl
	})
	return found
}

// hasImplForPartOf reports whether a tree may have an impl for a type whose name is part of a text.
func hasImplForPartOf(tree *syntax.Tree, text string) bool {
	found := false
	for impl := range tree.Nodes(syntax.KindImplDecl) {
		impl.Walk(func(node syntax.Node) bool {
			found = found || node.Kind() == syntax.KindIdent && strings.Contains(text, node.Text())
			return node != impl.Body()
		})
	}
	return found
}

// implHiddenBy returns an impl that has a local's name in the output. No name shows where code needs an impl.
func (c outputCheck) implHiddenBy(local *model.Symbol) *model.Symbol {
	name := c.newName(local)
	for _, symbol := range ask(c.code, func(file *view.File) bool { return hasImplForPartOf(file.Tree, name) }, (*view.View).Symbols) {
		if impl := symbol.Declarations[0].Symbol; impl.Kind == model.Impl && c.newlyShared(local, impl) != "" {
			return impl
		}
	}
	return nil
}

// localsNamed returns the Local symbols whose name is the last word of one of the globals' new names.
func (c outputCheck) localsNamed(globals map[string][]view.Declaration) []*model.Symbol {
	if len(globals) == 0 {
		return nil
	}
	words := map[string]bool{}
	for name := range globals {
		words[name[strings.LastIndexByte(name, ' ')+1:]] = true
	}
	var locals []*model.Symbol
	for _, name := range c.sites(func(tree *syntax.Tree) iter.Seq[syntax.Node] { return namesWith(tree, c.to, words) }) {
		for _, reading := range name.readings {
			if use, found := reading.File.ReferenceOf(name.node); found && use.Role == model.Definition && use.Symbol.Is(model.Local) {
				locals = append(locals, use.Symbol)
			}
		}
	}
	return locals
}

// namesWith yields the names in a tree that are among some words, which all have a part in common.
func namesWith(tree *syntax.Tree, part string, words map[string]bool) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		if !strings.Contains(tree.File.Text, part) {
			return
		}
		for name := range tree.Nodes(syntax.KindIdent) {
			if words[name.Text()] && !yield(name) {
				return
			}
		}
	}
}

// hiddenBy returns a symbol that the code in a local's scope needs, and that the local would hide in the output:
//
//	var name = 1                        // app_name in C
//	func show(app_name : int) { name }  // reads the parameter there
func (c outputCheck) hiddenBy(local *model.Symbol) *model.Symbol {
	written := c.newName(local)
	seen := map[*model.Symbol]bool{}
	for pending := []*model.Symbol{local}; len(pending) > 0; pending = pending[1:] {
		file := pending[0].File
		code := pending[0].Node()
		if pending[0] == local {
			code = scopeAround(code)
		}
		for use := range file.ReferencesIn(code) {
			used := use.Symbol.Resolved()
			// What a local hides in the source too, verification reports.
			isPlain := pending[0] == local && !use.Implicit && use.Node().Text() == written && use.Node().Parent().Name() != use.Node()
			if isPlain || used.File == nil || used.Is(model.Local) || seen[used] {
				continue
			}
			seen[used] = true
			if c.newlyShared(local, used) != "" {
				return used
			}
			pending = append(pending, copiedToUses(used)...)
		}
	}
	return nil
}

// scopeAround returns the innermost block or function that holds a declaration.
func scopeAround(declaration syntax.Node) syntax.Node {
	scope := declaration
	for scope.Parent().Exists() {
		scope = scope.Parent()
		if kind := scope.Kind(); kind == syntax.KindBlock || kind == syntax.KindFuncDecl || kind == syntax.KindLambda {
			break
		}
	}
	return scope
}

// copiedToUses returns the declarations whose code ends up where a symbol is used: its own if it is evaluated
// at compile time, and those of its parameters and fields that have a default value.
func copiedToUses(symbol *model.Symbol) []*model.Symbol {
	if symbol.Node().Has(syntax.FlagComptime) {
		return []*model.Symbol{symbol}
	}
	parts := symbol.Params()
	if symbol.Kind.IsType() {
		parts = slices.DeleteFunc(slices.Clone(symbol.File.Symbols), func(s *model.Symbol) bool { return s.Parent != symbol })
	}
	return slices.DeleteFunc(slices.Clone(parts), func(part *model.Symbol) bool { return !part.Node().Value().Exists() })
}

package refactor

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/diag"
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

func (c outputCheck) before(symbol *model.Symbol) string {
	name, _ := c.language.OutputName(symbol, func(s *model.Symbol) string { return s.Name })
	return name
}

func (c outputCheck) after(symbol *model.Symbol) (name string, isReserved bool) {
	return c.language.OutputName(symbol, func(s *model.Symbol) string {
		if c.family.holds(s) {
			return c.to
		}
		return s.Name
	})
}

// becomeOne reports whether two symbols have the same name in the output after the rename, and not before it.
func (c outputCheck) becomeOne(a, b *model.Symbol) bool {
	nameOfA, _ := c.after(a)
	nameOfB, _ := c.after(b)
	return nameOfA != "" && nameOfA == nameOfB && c.before(a) != c.before(b)
}

// outputClashes returns why a family's new name would break the code that the compiler writes.
func (r *step) outputClashes(f *family, root member, to string) diag.List {
	c := outputCheck{code: r.current(), language: r.ctx.Language(), family: f, to: to}
	globals := c.changedGlobals(root)
	var locals []*model.Symbol
	changed := symbolsOf(globals)
	for _, m := range f.members() {
		changed = append(changed, m.Symbol)
		if m.Is(model.Local) && c.before(m.Symbol) != "" {
			locals = append(locals, m.Symbol)
		}
	}
	for _, symbol := range changed {
		if _, isReserved := c.after(symbol); isReserved {
			return diag.List{diag.New(ReservedName, root.Span(), "cannot rename `%s` to `%s`", f.word, to).
				Because("the name is reserved by the compiler, or in the code that it writes")}
		}
	}
	byName := map[string][]view.Declaration{}
	for _, global := range globals {
		name, _ := c.after(global.Symbol)
		byName[name] = append(byName[name], global)
	}
	if global, other := c.redefinition(byName); other != nil {
		return diag.List{c.clash(root, global, other)}
	}
	for _, local := range append(locals, c.localsNamed(byName)...) {
		if hidden := c.hiddenBy(local); hidden != nil {
			return diag.List{c.clash(root, local, hidden)}
		}
	}
	return nil
}

func symbolsOf(declarations []view.Declaration) []*model.Symbol {
	symbols := make([]*model.Symbol, len(declarations))
	for index, declaration := range declarations {
		symbols[index] = declaration.Symbol
	}
	return symbols
}

func (c outputCheck) clash(root member, a, b *model.Symbol) diag.Diagnostic {
	name, _ := c.after(a)
	d := diag.New(NameCollision, root.Span(), "cannot rename `%s` to `%s`", c.family.word, c.to).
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
	isOwner := root.Kind.IsType() || root.Kind == model.Namespace
	hasOutput := func(m member) bool { return c.before(m.Symbol) != "" }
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
			if name, _ := c.after(declaration.Symbol); name != c.before(declaration.Symbol) {
				changed = append(changed, declaration)
			}
		}
	}
	return changed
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
	isWanted := func(file *view.File) bool { return declaresAny(file.Tree, endings) }
	for _, symbol := range ask(c.code, isWanted, (*view.View).Symbols) {
		for _, declaration := range symbol.Declarations {
			if !endings[declaration.Name] && declaration.Kind != model.Impl {
				continue
			}
			name, _ := c.after(declaration.Symbol)
			for _, global := range globals[name] {
				if c.becomeOne(global.Symbol, declaration.Symbol) && global.Condition.And(declaration.Condition).Possible() {
					return global.Symbol, declaration.Symbol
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
		isInHeader := node.Parent().Kind() == syntax.KindMacro || node.Parent().Kind() == syntax.KindImplDecl
		found = found || node.Kind() == syntax.KindIdent && isInHeader && names[node.Text()]
		found = found || node.Kind().IsDeclaration() && node.Name().Exists() && names[node.Name().Text()]
		return !found && node.Kind() != syntax.KindFuncDecl
	})
	return found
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
	written := local.Name
	if c.family.holds(local) {
		written = c.to
	}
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
			if c.becomeOne(local, used) {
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

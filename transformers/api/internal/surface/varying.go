package surface

// This file tells from syntax what can differ between configurations.

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// varying answers for one view.
type varying struct {
	view  *view.View
	files map[string][]*view.File
	// rivals has, for each module that has been asked about, the names with different declarations in different configurations.
	rivals  map[string]map[string]bool
	symbols map[*model.Symbol]bool
}

func newVarying(all *view.View) *varying {
	v := &varying{all, map[string][]*view.File{}, map[string]map[string]bool{}, map[*model.Symbol]bool{}}
	for _, file := range all.Files() {
		v.files[file.Module.ID] = append(v.files[file.Module.ID], file)
	}
	return v
}

// alias reports whether an alias stands for different types in different configurations.
func (v *varying) alias(alias *model.Symbol) bool {
	return alias.File != nil && (v.hasRival(alias) || hasBranch(alias.Node().Type()))
}

// hasRival reports whether other configurations can have another declaration in the place of a type or a global.
func (v *varying) hasRival(symbol *model.Symbol) bool {
	id := symbol.File.Module.ID
	if v.rivals[id] == nil {
		v.rivals[id] = findRivals(v.files[id])
	}
	return v.rivals[id][symbol.Name]
}

func findRivals(files []*view.File) map[string]bool {
	// A site is where a name is declared: in a file of some condition, and perhaps in a branch there.
	type site struct {
		file   module.Condition
		branch syntax.Node
	}
	first := map[string]site{}
	rivals := map[string]bool{}
	var visit func(node syntax.Node, in site)
	visit = func(node syntax.Node, in site) {
		for child := range node.Children() {
			at := in
			if node.Kind() == syntax.KindIf {
				at.branch = child
			}
			switch kind := child.Kind(); {
			case kind.HoldsDeclarations():
				visit(child, at)
			case kind.IsDeclaration() && kind != syntax.KindFuncDecl && child.Name().Exists():
				name := child.Name().Text()
				if earlier, isDeclared := first[name]; !isDeclared {
					first[name] = at
				} else if earlier != at {
					rivals[name] = true
				}
			}
		}
	}
	for _, file := range files {
		visit(file.Tree.Root(), site{file: file.Condition})
	}
	return rivals
}

// hasBranch reports whether there is an `if` in some code.
func hasBranch(code syntax.Node) (found bool) {
	if !code.Exists() {
		return false
	}
	for id := code.Earliest(); id <= code.ID && !found; id++ {
		found = code.Tree.Node(id).Kind() == syntax.KindIf
	}
	return found
}

// declaration reports whether one declaration can have different entries in different configurations.
func (v *varying) declaration(d declaration) bool {
	node := d.Node()
	if !node.Kind().IsDeclaration() || d.Kind == model.Namespace || d.Kind == model.Test || d.Ident != node.Name().ID {
		return false
	}
	switch {
	case d.Kind == model.Struct || d.Kind == model.Union || d.Kind == model.Variant:
		return v.parts(d.Symbol)
	case d.Kind == model.Case && d.Parent != nil && d.Parent.Kind == model.Enum:
		return v.value(d.File, node.Value())
	case d.Kind == model.Constant, d.Kind == model.Variable && !node.Type().Exists():
		return v.value(d.File, node.Value()) || v.writtenType(d.File, node.Type())
	}
	isVarying := v.writtenType(d.File, node.Type()) || v.writtenType(d.File, node.Result())
	for param := range node.Params().Children() {
		isVarying = isVarying || v.writtenType(d.File, param.Type())
	}
	return isVarying
}

// writtenType reports whether a type has a branch, or an array whose length varies.
func (v *varying) writtenType(file *model.File, written syntax.Node) (isVarying bool) {
	if !written.Exists() {
		return false
	}
	for id := written.Earliest(); id <= written.ID && !isVarying; id++ {
		node := written.Tree.Node(id)
		isVarying = node.Kind() == syntax.KindIf || node.Kind() == syntax.KindArrayType && v.value(file, node.Length())
	}
	return isVarying
}

// value reports whether an expression has a branch, or uses a constant that varies.
func (v *varying) value(file *model.File, value syntax.Node) bool {
	if !value.Exists() || value.Kind() == syntax.KindLiteral || value.Kind() == syntax.KindLambda {
		return false
	}
	if hasBranch(value) {
		return true
	}
	for reference := range file.ReferencesIn(value) {
		used := reference.Symbol
		if used.File == nil || used.Kind != model.Constant || used.Is(model.Local) {
			continue
		}
		if v.hasRival(used) || v.remembered(used, func() bool { return v.value(used.File, used.Node().Value()) }) {
			return true
		}
	}
	return false
}

// parts reports whether the members of a type vary, or those of a type that it holds. What the type allows follows from them.
//
//	struct Lock { if(def.windows) { @delete func delete(&mut self) { … } } }    // it can be copied, but not on Windows
func (v *varying) parts(owner *model.Symbol) bool {
	return v.remembered(owner, func() bool {
		if slices.ContainsFunc(owner.Bases(), v.holds) {
			return true
		}
		for member := range owner.Node().Body().Children() {
			switch member.Kind() {
			case syntax.KindIf:
				return true
			case syntax.KindVarDecl:
				field := owner.File.SymbolOf(member)
				isLaidOut := owner.Is(model.External) && v.writtenType(owner.File, member.Type())
				if isLaidOut || field != nil && v.holds(field.Type) {
					return true
				}
			}
		}
		return false
	})
}

// holds reports whether a value of a type is, or has within it, one of a type whose members vary.
func (v *varying) holds(t *model.Type) bool {
	t = t.Underlying()
	if t.Kind() == model.ArrayType {
		return v.holds(t.Elem())
	}
	held := t.Symbol()
	if t.Kind() != model.NamedType || held.File == nil || held.Kind == model.Enum {
		return false
	}
	return v.hasRival(held) || v.parts(held)
}

// remembered asks a question about a symbol once. Where the symbol is defined in terms of itself, the inner answer is no.
func (v *varying) remembered(symbol *model.Symbol, ask func() bool) bool {
	answer, known := v.symbols[symbol]
	if !known {
		v.symbols[symbol] = false
		answer = ask()
		v.symbols[symbol] = answer
	}
	return answer
}

package rules

import (
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A variable is a local or a parameter, with all its occurrences but the definition.
type variable struct {
	*model.Symbol
	uses   []syntax.Node
	isRead bool
	// mayHaveOtherUses says that code which analysis cannot follow may use it.
	mayHaveOtherUses bool
}

// isUnread reports whether nothing reads a variable, and its name does not say that this is meant.
func (v *variable) isUnread() bool {
	return !v.isRead && !v.mayHaveOtherUses && !strings.HasPrefix(v.Name, "_")
}

// variables are those of one reading.
type variables struct {
	isCollected bool
	all         []variable
}

// declared returns the locals and the parameters that the reading declares with a name and a known type.
func (p *pass) declared() []variable {
	if !p.variables.isCollected {
		p.variables.all = p.collectVariables(p.variables.all[:0])
		p.variables.isCollected = true
	}
	return p.variables.all
}

func (p *pass) collectVariables(all []variable) []variable {
	indexOf := map[*model.Symbol]int{}
	for _, reference := range p.references {
		symbol := reference.Symbol
		if reference.Role == model.Definition && isVariable(symbol) {
			indexOf[symbol] = len(all)
			all = append(all, variable{Symbol: symbol})
		}
	}
	if len(all) == 0 {
		return all
	}
	for _, reference := range p.references {
		if reference.Role == model.Definition || !reference.Symbol.Is(model.Local) {
			continue
		}
		index, isOwn := indexOf[reference.Symbol]
		if isOwn && !isLabel(reference) {
			v := &all[index]
			v.uses = append(v.uses, reference.Node())
			v.isRead = v.isRead || !p.onlyWrites(reference)
		}
	}
	p.markOtherUses(all)
	return all
}

func isVariable(symbol *model.Symbol) bool {
	holdsValue := symbol.Kind == model.Variable || symbol.Kind == model.Constant || symbol.Kind == model.Parameter
	return holdsValue && symbol.Is(model.Local) && !symbol.Is(model.Generated) && symbol.Ident != 0 && symbol.Type != nil
}

// isLabel reports whether a reference is the name of a parameter before an argument, as in `pad(width: 2)`.
func isLabel(reference model.Reference) bool {
	if reference.Symbol.Kind != model.Parameter {
		return false
	}
	node := reference.Node()
	label := node.Parent()
	return label.Kind() == syntax.KindFieldInit && label.Name() == node && label.Parent().Parent().Kind() == syntax.KindCall
}

// onlyWrites reports whether a reference gives a variable a new value, and makes no other use of the old one.
func (p *pass) onlyWrites(reference model.Reference) bool {
	node := reference.Node()
	isReference := reference.Symbol.Type.Underlying().Kind() == model.ReferenceType // it changes what it refers to
	parent := node.Parent()
	switch parent.Kind() {
	case syntax.KindAssign:
		return parent.Target() == node && !p.callsImplicitly(parent) && !isReference
	case syntax.KindUnary:
		return isIncrement(parent) && p.language.IsDiscarded(parent) && !p.callsImplicitly(parent) && !isReference
	}
	return false
}

// markOtherUses marks the variables that a macro could use without naming them, and those whose name
// is written where it means nothing: in a branch that the reading leaves out, or in code with an error.
func (p *pass) markOtherUses(all []variable) {
	var lastMacro syntax.TokenID
	for _, macro := range p.all(syntax.KindMacro) {
		lastMacro = max(lastMacro, macro.Last())
	}
	unresolved := map[syntax.Name]bool{}
	for name := range p.unresolvedNames {
		unresolved[name.Word()] = true
	}
	for index := range all {
		v := &all[index]
		v.mayHaveOtherUses = unresolved[v.Word] || v.Node().First() < lastMacro
	}
}

// unresolvedNames yields the Idents that mean nothing in the reading.
func (p *pass) unresolvedNames(yield func(syntax.Node) bool) {
	// The written references are in the order of the Idents.
	rest := p.references
	for _, name := range p.all(syntax.KindIdent) {
		for len(rest) > 0 && rest[0].Implicit {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].ID == name.ID {
			rest = rest[1:]
		} else if !yield(name) {
			return
		}
	}
}

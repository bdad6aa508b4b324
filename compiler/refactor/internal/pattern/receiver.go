package pattern

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// selectsFromVariable reports whether a node of a form is like `$S.size`.
func selectsFromVariable(written syntax.Node) bool {
	return written.Kind() == syntax.KindMember && written.Op() == syntax.Dot && variable(written.Operand()) != ""
}

// bareMember matches `$S.size` against a name that stands for a member of self:
//
//	func none(&self) : bool { return size() == 0 }
func (m *matcher) bareMember(written syntax.Node, code run, next func() bool) bool {
	name := code.first()
	if isLabel(name) || variable(written.Name()) == "" && !sameTokens(written.Name(), name) {
		return false
	}
	receiver := run{tree: code.tree, self: &self{name: "self", isGuess: true}}
	switch symbol := symbolOf(m.file, name); {
	case m.ignoresNames:
	case symbol == nil:
		// The name may be a member's or not. It is no use to ask that of every name.
		if variable(written.Name()) != "" || !takesSelf(name) {
			return false
		}
	default:
		uses := implicitUsesAt(m.file, name)
		index := slices.IndexFunc(uses, func(use model.Reference) bool { return use.Role == model.Read })
		if index < 0 || symbol.Kind != model.Field && symbol.Kind != model.Method {
			return false
		}
		parameter := uses[index].Symbol
		receiver.self = &self{name: parameter.Name, typ: parameter.Type}
	}
	return m.bind(written.Operand(), receiver) && m.node(written.Name(), code, next)
}

// A self is a receiver that is not written.
type self struct {
	name string
	typ  *model.Type
	// isGuess says that the member's name does not resolve.
	isGuess bool
}

// receiverText returns how a receiver is spelled, or would be.
func (r run) receiverText() string {
	switch {
	case r.self != nil:
		return r.self.name
	case r.isEmpty():
		return ""
	}
	return r.first().Unparen().Text()
}

// takesSelf reports whether a node lies in a function with a parameter that callers do not pass.
func takesSelf(node syntax.Node) bool {
	for node.Exists() && node.Kind() != syntax.KindFuncDecl {
		node = node.Parent()
	}
	return node.Params().At(0).Has(syntax.FlagImplicit)
}

// implicitUsesAt returns the uses that a node causes without spelling them.
func implicitUsesAt(file *model.File, node syntax.Node) []model.Reference {
	all := file.ImplicitReferences()
	byID := func(use model.Reference, id syntax.NodeID) int { return cmp.Compare(use.ID, id) }
	start, _ := slices.BinarySearchFunc(all, node.ID, byID)
	end, _ := slices.BinarySearchFunc(all, node.ID+1, byID)
	return all[start:end]
}

// admitsReceiver reports whether a value of another type meets a constraint by the members that are selected from it.
// Those have to be the constraint's own, or its bases':
//
//	struct Sack : Bag { func count(&self) : int }
//	sack.size()  // meets `S: Bag`
//	sack.count() // does not
func (p *Pattern) admitsReceiver(constraint *form, t *model.Type, members []*model.Symbol) bool {
	named := constraint.paths[constraint.root.At(0).ID]
	isForeign := func(member *model.Symbol) bool {
		return named == nil || member == nil || member.Owner() == nil || !named.means(member.Owner())
	}
	if !slices.ContainsFunc(members, isForeign) {
		return true
	}
	for t = t.Underlying(); t.Symbol() == nil && t.Elem() != nil && t.Kind() != model.ArrayType; {
		t = t.Elem().Underlying()
	}
	return slices.ContainsFunc(append(ancestorsOf(t.Symbol()), t), func(base *model.Type) bool {
		isBelow := func(member *model.Symbol) bool { return isDeclaredBelow(member, base.Underlying().Symbol()) }
		return p.isType(constraint, constraint.root.At(0), base) && !slices.ContainsFunc(members, isBelow)
	})
}

// ancestorsOf returns the bases of a type, theirs in turn, and so on.
func ancestorsOf(derived *model.Symbol) []*model.Type {
	if derived == nil {
		return nil
	}
	all := slices.Clone(derived.Bases())
	seen := map[*model.Symbol]bool{}
	for index := 0; index < len(all); index++ {
		if base := all[index].Underlying().Symbol(); base != nil && !seen[base] {
			seen[base] = true
			all = append(all, base.Bases()...)
		}
	}
	return all
}

// isDeclaredBelow reports whether a member belongs to a type that derives from base. The two can be of different programs.
func isDeclaredBelow(member, base *model.Symbol) bool {
	return member != nil && base != nil && slices.ContainsFunc(ancestorsOf(member.Owner()), func(t *model.Type) bool {
		return t.Underlying().Symbol() != nil && t.Underlying().Symbol().Key() == base.Key()
	})
}

// dropsOptionalChain reports whether the matched code has `?.` where the pattern has `.`, and a replacement cannot keep it.
// It can if both are one call of a method of that receiver.
func (m *Match) dropsOptionalChain(replacement *form) bool {
	for id, place := range m.places {
		written := m.form.root.Tree.Node(syntax.NodeID(id))
		if !selectsFromVariable(written) || place.isEmpty() || place.first().Op() != syntax.QuestionDot {
			continue
		}
		call := replacement.root.At(0)
		if m.form.isRun() || replacement.isRun() || m.form.root.At(0).Operand() != written || call.Kind() != syntax.KindCall {
			return true
		}
		receiver := variable(written.Operand())
		if !selectsFromVariable(call.Operand()) || !slices.Equal(replacement.uses[receiver], []syntax.Node{call.Operand().Operand()}) {
			return true
		}
	}
	return false
}

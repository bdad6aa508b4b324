package rules

import (
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/syntax"
)

const codeUnreadVariable diag.Code = "W1902"

func unreadVariable() Rule {
	return Rule{
		Code:    codeUnreadVariable,
		Name:    "unread-variable",
		Summary: "a local variable that nothing reads",
		repeats: "W1001",
		run:     findUnreadVariables,
	}
}

func findUnreadVariables(p *pass) {
	for _, v := range p.declared() {
		decl := v.Node()
		if decl.Kind() != syntax.KindVarDecl || !v.isUnread() || runsDestructor(v.Type) || ownsCaptures(v) {
			continue
		}
		d := diag.New(codeUnreadVariable, v.Span(), "`%s` is never read", v.Name)
		if len(v.uses) > 0 {
			d.Message = "`" + v.Name + "` is assigned, but never read"
		}
		removal, isSafe := p.removalOf(v)
		if isSafe {
			d = d.FixWith("remove it", removal)
		} else {
			d = d.OfferFix("name it `_"+v.Name+"`, if that is meant", underscored(v)...).Fix("use its value, or remove it")
		}
		p.report(decl, d)
	}
}

// ownsCaptures reports whether a variable is given a lambda that takes values along, and so decides when they are destroyed.
func ownsCaptures(v variable) bool { return v.Node().Value().Captures().Exists() }

// removalOf returns the edit that deletes a variable, if its declaration does nothing else.
func (p *pass) removalOf(v variable) (edit.Edit, bool) {
	decl := v.Node()
	if len(v.uses) > 0 || !isScalar(v.Type) || !isFollowed(decl) || decl.Annotations().Exists() {
		return edit.Edit{}, false
	}
	value := decl.Value()
	if value.Exists() && (!p.isPure(value) || !every(value, p.cannotFail)) {
		return edit.Edit{}, false
	}
	return deletion(decl, decl)
}

// cannotFail reports whether a part of a pure expression is sure not to stop the program.
func (p *pass) cannotFail(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindIndex:
		return false
	case syntax.KindMember:
		return !isScalar(p.typeOf(node.Operand()))
	case syntax.KindUnary:
		return node.Op() != syntax.Star
	case syntax.KindBinary:
		return node.Op() != syntax.Slash && node.Op() != syntax.Percent
	}
	return true
}

func underscored(v variable) []edit.Edit {
	edits := []edit.Edit{edit.Rename(v.Span(), "_"+v.Name)}
	for _, use := range v.uses {
		edits = append(edits, edit.Rename(use.Span(), "_"+v.Name))
	}
	return edits
}

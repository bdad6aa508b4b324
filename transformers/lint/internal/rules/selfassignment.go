package rules

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

const codeSelfAssignment diag.Code = "W1909"

func selfAssignment() Rule {
	return Rule{
		Code:    codeSelfAssignment,
		Name:    "self-assignment",
		Summary: "an assignment of a thing to itself",
		holds:   inSomeConfiguration,
		run:     findSelfAssignments,
	}
}

func findSelfAssignments(p *pass) {
	for _, assignment := range p.all(syntax.KindAssign) {
		target := assignment.Target().Unparen()
		if assignment.Op() != syntax.Assign || !p.areSame(target, assignment.Value()) {
			continue
		}
		d := diag.New(codeSelfAssignment, assignment.Span(), "%s is assigned to itself", quoted(target))
		removal, keepsComments := deletion(assignment, assignment)
		if keepsComments {
			// For a field, the likely mistake is on the right side, and removing the statement would hide it.
			symbol := p.file.SymbolOf(target)
			if symbol != nil && symbol.Is(model.Local) && (isScalar(symbol.Type) || p.isNumber(symbol.Type)) && isFollowed(assignment) {
				d = d.FixWith("remove the assignment", removal)
			} else {
				d = d.OfferFix("remove the assignment", removal)
			}
			d = d.Fix("assign the value that was meant")
		}
		p.report(assignment, d)
	}
}

func (p *pass) isNumber(t *model.Type) bool { return p.language.LeastValue(t.Underlying()) != nil }

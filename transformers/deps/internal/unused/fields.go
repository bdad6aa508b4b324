package unused

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// isRead reports whether a use takes a field's value. To assign to it, or to give it in a literal, does not.
func isRead(use model.Reference) bool {
	return use.Symbol.Kind == model.Field && use.Role != model.Write && use.Role != model.Definition
}

// linkRead says that a field is read if a vertex is reached.
func (a *analysis) linkRead(reader *vertex, field *model.Symbol) {
	if d := a.declarationOf(field); d != nil && field.Kind == model.Field {
		a.link(reader, &d.read)
	}
}

// linkField says when a field is read without being named.
func (a *analysis) linkField(field *model.Symbol, d *declaration) {
	a.link(&d.exposed, &d.read)
	for _, base := range field.Overrides() {
		a.linkStandIn(field, base)
	}
}

// linkStandIn says that a field is read if the one is that it stands for.
func (a *analysis) linkStandIn(field, base *model.Symbol) {
	reader := a.root
	if d := a.declarationOf(base); d != nil && base.Kind == model.Field && !base.Is(model.Local) {
		reader = &d.read
	}
	a.linkRead(reader, field)
}

// unreadFields returns the fields of used types whose value no used code takes.
func (a *analysis) unreadFields() []Finding {
	var found []Finding
	for _, d := range a.ordered {
		field := d.symbols[0]
		if d.reached && !d.read.reached && isPlainField(field) {
			found = append(found, Finding{Kind: UnreadField, Name: d.program.QualifiedName(field), Module: field.File.Module.ID, At: field.Span()})
		}
	}
	slices.SortFunc(found, compareFindings)
	return found
}

// isPlainField reports whether only code that names a field can depend on its value. That is not so in a union or
// a case, or where data or code from outside knows the type.
func isPlainField(field *model.Symbol) bool {
	if field.Kind != model.Field || field.Node().Kind() != syntax.KindVarDecl || field.Is(model.Linked|model.Generated) {
		return false
	}
	for owner := field.Parent; owner != nil && owner.Kind != model.Namespace; owner = owner.Parent {
		if owner.Kind != model.Struct && owner.Kind != model.Class || owner.Is(model.External|model.EntryPoint) {
			return false
		}
	}
	return true
}

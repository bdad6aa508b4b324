package refactor

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/source"
)

func keywordClash(at source.Span, from, to string) diag.Diagnostic {
	return diag.New(reservedName, at, "cannot rename `%s` to `%s`, which is a keyword", from, to)
}

// obstacles returns why a family cannot be given a name, as far as that shows before the edits are tried.
func (r *step) obstacles(f *family, root member, to string) diag.List {
	members := f.members()
	for _, m := range members {
		if reason, fixed := fixedName(m.Symbol); fixed && m.File != nil {
			return diag.List{withRoot(reason, root)}
		}
	}
	if reason, fixed := r.linkedMember(f, root); fixed {
		return diag.List{reason}
	}
	if reason, fixed := r.storedInSchema(f, root); fixed {
		return diag.List{reason}
	}
	for _, m := range members {
		if m.File == nil {
			continue
		}
		if reason, editable := r.drafts.RequireEditable(m.Span()); !editable {
			return diag.List{withRoot(reason, root)}
		}
	}
	for _, o := range f.occurrences {
		other := slices.IndexFunc(o.namesakes, func(s *model.Symbol) bool { return !f.holds(s) })
		if other >= 0 && f.renames(o) && !isShorthand(o.node) {
			namesake := o.namesakes[other]
			return diag.List{diag.New(nameIsFixed, o.node.Span(), "cannot rename `%s` alone", f.word).
				Because("its name selects the %s that it takes its value from", namesake.Kind).
				Fix("rename that, and this follows").See(namesake.Span(), "it is named after this")}
		}
	}
	return r.collisions(f, to)
}

func withRoot(d diag.Diagnostic, root member) diag.Diagnostic {
	if d.Span == root.Span() {
		return d
	}
	return d.See(root.Span(), "it has to keep the same name as this "+root.Kind.String())
}

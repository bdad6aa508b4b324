package chemical

import (
	"slices"

	"ex/compiler/internal/chemical/check"
	"ex/compiler/model"
)

// Analyze resolves and checks the request's units.
func (f *FrontEnd) Analyze(request model.Request) {
	request.Config.Annotations = slices.Concat(request.Config.Annotations, f.annotations)
	check.Analyze(request, f.macros)
}

// FormatType implements [model.Language].
func (*FrontEnd) FormatType(t *model.Type) string { return check.FormatType(t) }

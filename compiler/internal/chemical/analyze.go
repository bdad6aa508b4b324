package chemical

import (
	"ex/compiler/internal/chemical/check"
	"ex/compiler/model"
)

// Analyze resolves and checks the request's units.
func (f *FrontEnd) Analyze(request model.Request) { check.Analyze(request, f.macros) }

// FormatType implements [model.Language].
func (*FrontEnd) FormatType(t *model.Type) string { return check.FormatType(t) }

package exscript

import (
	"ex/compiler/exscript/check"
	"ex/compiler/model"
)

// Analyze resolves and checks the request's units.
func (*FrontEnd) Analyze(request model.Request) { check.Analyze(request) }

// FormatType implements [model.Language].
func (*FrontEnd) FormatType(t *model.Type) string { return check.Format(t) }

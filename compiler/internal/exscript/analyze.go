package exscript

import (
	"ex/compiler/internal/exscript/check"
	"ex/compiler/model"
)

// Analyze resolves and checks the request's units.
func (*FrontEnd) Analyze(request model.Request) {
	// Loading has parsed every file, for its imports.
	for _, unit := range request.Units {
		for index, file := range unit.Files {
			if file.Tree == nil {
				request.Parse(unit, index)
			}
		}
	}
	check.Analyze(request)
}

// FormatType implements [model.Language].
func (*FrontEnd) FormatType(t *model.Type) string { return check.Format(t) }

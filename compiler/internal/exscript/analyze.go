package exscript

import (
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/exscript/check"
	"ex/compiler/internal/variability"
	"ex/compiler/model"
	"ex/compiler/module"
)

// NewAnalyzer returns the checkers of one program. The language has no configurations.
func (f *FrontEnd) NewAnalyzer(module.Config) analysis.Analyzer { return check.NewAnalyzer(f.names) }

// FormatType implements [model.Language].
func (*FrontEnd) FormatType(t *model.Type) string { return check.Format(t) }

// Surveyor returns that of a language without configurations.
func (*FrontEnd) Surveyor() variability.Surveyor { return variability.Unconditional{} }

// Contract implements [model.Language].
func (*FrontEnd) Contract(symbol *model.Symbol) (rights, duties []string) {
	return check.Contract(symbol)
}

package chemical

import (
	"slices"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/chemical/check"
	"ex/compiler/model"
	"ex/compiler/module"
)

// NewAnalyzer returns the checkers of one program.
func (f *FrontEnd) NewAnalyzer(config module.Config) analysis.Analyzer {
	config.Annotations = slices.Concat(config.Annotations, f.annotations)
	return check.NewAnalyzer(f.names, config, f.macros)
}

// FormatType implements [model.Language].
func (*FrontEnd) FormatType(t *model.Type) string { return check.FormatType(t) }

// Contract implements [model.Language].
func (*FrontEnd) Contract(symbol *model.Symbol) (rights, duties []string) {
	return check.Contract(symbol)
}

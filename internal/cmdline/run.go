package cmdline

import (
	"errors"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/view"
)

// Run calls a transformer. If that ends at the view's limit, the limit is reported as a diagnostic.
func Run(t *compiler.Transformer, ctx *compiler.TransformerContext) error {
	err := t.Run(ctx)
	if !errors.Is(err, view.ErrTooManyConfigurations) {
		return err
	}
	ctx.Report(diag.New(compiler.TooManyConfigurations, source.Span{}, "%v", err))
	return compiler.ErrFindings
}

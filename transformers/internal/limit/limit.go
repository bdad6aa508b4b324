// Package limit ends a run whose view could not cover every configuration.
package limit

import (
	"errors"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/view"
)

// Fail returns the error with which to end a run. It reports the view's limit as a diagnostic, and passes any other error on.
func Fail(ctx *compiler.TransformerContext, err error) error {
	if !errors.Is(err, view.ErrTooManyConfigurations) {
		return err
	}
	ctx.Report(diag.New(compiler.TooManyConfigurations, source.Span{}, "%v", err))
	return compiler.ErrFindings
}

package refgen

import (
	"context"
	"fmt"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/transformers/refgen/internal/preview"
)

// maxErrorsOnPage is how many errors a previewed page shows.
const maxErrorsOnPage = 5

// runAndTellReaders is one run of the transformer. The pages that are open in a preview show what went wrong in it.
func (g *generator) runAndTellReaders(ctx *compiler.TransformerContext) error {
	if g.server != nil {
		g.server.BeginRun()
	}
	err := g.run(ctx)
	if g.server != nil {
		sourceErrors := slices.DeleteFunc(ctx.Diagnostics(), func(d diag.Diagnostic) bool { return !d.Code.IsError() })
		g.server.EndRun(err, compiler.Render(sourceErrors, maxErrorsOnPage))
	}
	return err
}

// writeAndServe has write put the files at paths into dir, and serves them. The first call starts the server.
func (g *generator) writeAndServe(ctx *compiler.TransformerContext, dir string, paths []string, write func() error) error {
	if g.server == nil {
		var err error
		g.server, err = preview.Start(ctx.Context(), g.port, ctx.Job().Target)
		if err != nil {
			return fmt.Errorf("cannot serve: %w", err)
		}
		defer fmt.Fprintf(ctx.Job().Stdout, "Serving at %s (Ctrl-C stops)\n", g.server.URL())
	}
	return g.server.Replace(preview.Site{Dir: dir, Files: paths, Write: write})
}

func (g *generator) linger(ctx context.Context) error {
	if g.server == nil {
		return nil
	}
	return g.server.Wait(ctx)
}

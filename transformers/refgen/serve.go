package refgen

import (
	"context"
	"fmt"

	"ex/compiler"
	"ex/transformers/refgen/internal/preview"
)

// runAndTellReaders is one run of the transformer.
func (g *generator) runAndTellReaders(ctx *compiler.TransformerContext) error {
	return g.run(ctx)
}

// writeAndServe has write put the files at paths into dir, and serves them. The first call starts the server.
func (g *generator) writeAndServe(ctx *compiler.TransformerContext, dir string, paths []string, write func() error) error {
	if g.server == nil {
		var err error
		g.server, err = preview.Start(ctx.Context(), g.port)
		if err != nil {
			return fmt.Errorf("cannot serve: %w", err)
		}
		defer fmt.Fprintf(ctx.Job().Stdout, "Serving at %s (Ctrl-C stops)\n", g.server.URL())
	}
	return g.server.Replace(dir, paths, write)
}

func (g *generator) linger(ctx context.Context) error {
	if g.server == nil {
		return nil
	}
	return g.server.Wait(ctx)
}

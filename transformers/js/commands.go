package js

import (
	"path/filepath"

	"ex/compiler"
	"ex/compiler/source"
	"ex/transformers/js/internal/link"
)

// BundleProgram returns the target, with the call of its main, as one ES module that is not written anywhere.
// The module's path is in the target's folder. Its imports, and the sources of its map, are relative to that path.
func BundleProgram(ctx *compiler.TransformerContext) (module *source.File, sourceMap string, err error) {
	return bundleInMemory(ctx, options{bundle: true})
}

// BundleTests is like [BundleProgram], with the code that runs the tests whose title holds filter.
func BundleTests(ctx *compiler.TransformerContext, filter string) (module *source.File, sourceMap string, err error) {
	return bundleInMemory(ctx, options{bundle: true, tests: true, filter: filter})
}

func bundleInMemory(ctx *compiler.TransformerContext, o options) (module *source.File, sourceMap string, err error) {
	program, err := compile(ctx, o)
	if err != nil {
		return nil, "", err
	}
	watchHostFiles(ctx, program)
	folder, err := realPath(ctx.Graph().Dir)
	if err != nil {
		return nil, "", err
	}
	defer ctx.Time("bundle")()
	output, err := program.Bundle(filepath.Join(folder, ctx.Graph().Name+".xan.mjs"), true)
	return source.NewFile(output.Path, string(output.Text)), string(output.SourceMap), err
}

// watchHostFiles has --watch start the program again when JavaScript that an extern names changes, or appears.
func watchHostFiles(ctx *compiler.TransformerContext, program *link.Program) {
	for _, file := range program.Files {
		for _, symbol := range file.Symbols {
			if path := link.HostFile(symbol); path != "" {
				_, _ = ctx.Read(path) // Node.js reports one that it cannot load
			}
		}
	}
}

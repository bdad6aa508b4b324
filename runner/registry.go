package runner

import (
	"ex/compiler"
	"ex/transformers/api"
	"ex/transformers/check"
	"ex/transformers/codemod"
	"ex/transformers/deps"
	"ex/transformers/fmt"
	"ex/transformers/indexer"
	"ex/transformers/js"
	"ex/transformers/lint"
	"ex/transformers/refgen"
)

// builtins returns the transformers that come with ex, in the order of `ex list`.
func builtins() []*compiler.Transformer {
	return []*compiler.Transformer{
		refgen.New(),
		check.New(),
		lint.New(),
		fmt.New(),
		indexer.New(),
		deps.New(),
		codemod.New(),
		api.New(),
		js.New(),
	}
}

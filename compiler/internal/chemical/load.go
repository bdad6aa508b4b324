package chemical

import (
	"ex/compiler/diag"
	"ex/compiler/internal/chemical/loader"
	"ex/compiler/internal/chemical/macros"
	"ex/compiler/internal/chemical/survey"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/variability"
	"ex/compiler/module"
)

// Load returns the target's graph, or as much of it as the errors leave.
func (f *FrontEnd) Load(request loading.Request) (*module.Graph, diag.List) {
	return loader.Load(request, f.manifests)
}

// Surveyor returns the reader of what Chemical code can depend on.
func (f *FrontEnd) Surveyor() variability.Surveyor {
	return survey.New(f.macros[:len(f.macros)-len(macros.Builtin())])
}

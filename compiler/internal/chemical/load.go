package chemical

import (
	"ex/compiler/internal/chemical/loader"
	"ex/compiler/internal/chemical/macros"
	"ex/compiler/internal/chemical/survey"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/variability"
)

// Load returns the target's graph, or as much of it as the errors leave.
func (f *FrontEnd) Load(request loading.Request) *loading.Graph {
	return loader.Load(request, f.manifests)
}

// Surveyor returns the reader of what Chemical code can depend on.
func (f *FrontEnd) Surveyor() variability.Surveyor {
	return survey.New(f.names, f.macros[:len(f.macros)-len(macros.Builtin())])
}

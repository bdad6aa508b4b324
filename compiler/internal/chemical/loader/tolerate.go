package loader

import (
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/plan"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
)

// tolerate takes what ex does not understand in the manifests and scripts of dependencies out of the graph's diagnostics.
// A dependency or a source that is missing stays an error.
func (l *loader) tolerate() {
	hasOwnFiles := func(m *module.Module) bool { return m.Origin == module.Own && len(m.Files) > 0 }
	// If the target's script has ended in a dependency's code, the run would have nothing to look at, and yet succeed.
	canGoOn := slices.ContainsFunc(l.graph.Modules, hasOwnFiles)
	var kept diag.List
	for _, d := range l.graph.Diagnostics {
		file := l.files[d.Span.Position().Path]
		isAboutCode := strings.HasPrefix(string(d.Code), "E2")
		if file == nil || !loading.IsDependency(file.Origin) || !isAboutCode || !file.IsManifest() && !canGoOn {
			kept = append(kept, d)
			continue
		}
		l.graph.Tolerated = append(l.graph.Tolerated, d)
		if !file.IsManifest() || l.manifests[file].MayLackCode {
			l.leaveGap(file, d)
		}
	}
	l.graph.Diagnostics = kept
}

// leaveGap marks the modules that may lack files or imports because of an error in a manifest or a script.
func (l *loader) leaveGap(file *plan.File, cause diag.Diagnostic) {
	name := filepath.Base(file.Dir())
	affected := slices.DeleteFunc(slices.Clone(l.graph.Modules), func(m *module.Module) bool { return m.Manifest != file.Path })
	if len(affected) > 0 {
		name = affected[0].Name
	} else {
		affected = l.graph.Modules // the file has given no module, and any of these may have asked for one
	}
	for _, m := range affected {
		m.Incomplete = true
	}
	l.graph.Gaps = append(l.graph.Gaps, loading.Gap{Module: name, Cause: cause})
}

package unused

import (
	"slices"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/view"
)

// linkExposure says when a symbol is part of the API, and what it then hands out. The API is all that code outside the
// target can use: the libraries' public declarations, and the public members of every type that those hand out.
func (a *analysis) linkExposure(symbol *model.Symbol, d *declaration, isInLibrary bool) {
	if symbol.Kind == model.Impl {
		// An impl is not exposed itself, but its members are with its type.
		if receiver := a.declarationOf(symbol.Receiver()); receiver != nil {
			a.link(&receiver.exposed, &d.exposed)
		} else if isInLibrary && isTopLevel(symbol) {
			a.reach(&d.exposed)
		}
		return
	}
	switch parent := symbol.Parent; {
	case isTopLevel(symbol):
		if isInLibrary && symbol.IsPublic() {
			a.reach(&d.exposed)
		} else if parent != nil && symbol.Visibility == model.Public {
			a.link(a.exposedNamespaces.of(parent.Key()), &d.exposed)
		}
	// What implements an interface is used if that is.
	case symbol.Visibility == model.Public && (parent.Kind != model.Impl || len(symbol.Overrides()) == 0):
		if owner := a.declarationOf(parent); owner != nil {
			a.link(&owner.exposed, &d.exposed)
		}
	}
	a.link(&d.exposed, &d.vertex)
	handOut := func(other *model.Symbol) {
		if to := a.declarationOf(other); to != nil && !other.Is(model.Local) {
			a.link(&d.exposed, &to.exposed)
		}
	}
	target := symbol.Target()
	handOut(target)
	if target != nil && target.Kind == model.Namespace {
		a.link(&d.exposed, a.exposedNamespaces.of(target.Key()))
	}
	eachNamed(symbol.Type, handOut)
	for _, param := range symbol.Params() {
		eachNamed(param.Type, handOut)
	}
	for _, base := range symbol.Bases() {
		eachNamed(base, handOut)
	}
}

// librariesOf returns the IDs of the target's modules that code outside the target may use. The modules that only an
// application imports are parts of it. A file that is a module without a manifest is only a part of whatever imports it,
// unless the target names it or a library re-exports it.
func (a *analysis) librariesOf(graphs []view.Graph) map[string]bool {
	libraries := map[string]bool{}
	inPlugins := a.foldersOfPlugins()
	for _, graph := range graphs {
		isPublished := make([]bool, len(graph.Modules))
		for _, root := range graph.Roots {
			isPublished[root.Index] = true
		}
		for index, m := range slices.Backward(graph.Modules) {
			isLibrary := isPublished[index] || m.Manifest != "" && inPlugins[m.Dir]
			if m.Origin != module.Own || m.Application && m.Manifest != "" || !isLibrary {
				continue
			}
			libraries[m.ID] = true
			for _, i := range m.Imports {
				if i.Exported || i.Module.Manifest != "" {
					isPublished[i.Module.Index] = true
				}
			}
		}
	}
	return libraries
}

// foldersOfPlugins returns those of the modules that the target's own plugins are built from. Their code is in no
// configuration of the target, and can use a module that the target uses too.
func (a *analysis) foldersOfPlugins() map[string]bool {
	folders := map[string]bool{}
	for _, p := range a.plugins.byModule {
		if p.Module.Origin != module.Own {
			continue
		}
		graphs, _ := a.ctx.Derive(compiler.Change{Target: p.Script}).View().Graphs() // a deletion is verified in plugins too
		for _, graph := range graphs {
			for _, m := range graph.Modules {
				folders[m.Dir] = true
			}
		}
	}
	return folders
}

// smallType is how many parts of a type are visited before it pays to remember which have been. Types can share parts.
const smallType = 32

// eachNamed visits the symbols that a type is built from.
func eachNamed(t *model.Type, visit func(*model.Symbol)) {
	var seen map[*model.Type]bool
	pending := append(make([]*model.Type, 0, smallType), t)
	for count := 0; len(pending) > 0; count++ {
		t = pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if t == nil || seen[t] {
			continue
		}
		if count >= smallType {
			if seen == nil {
				seen = map[*model.Type]bool{}
			}
			seen[t] = true
		}
		pending = append(pending, t.Elem(), t.Result(), t.Failure())
		pending = append(pending, t.Args()...)
		pending = append(pending, t.Params()...)
		if t.Kind() == model.NamedType {
			visit(t.Symbol())
		}
	}
}

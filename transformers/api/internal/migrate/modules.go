package migrate

// This file gives rules the module of what they name, so that they leave a client's namesakes alone.

import (
	"path"
	"path/filepath"
	"strings"

	"ex/compiler/module"
	"ex/transformers/api/internal/listing"
)

// query returns how a rule names a declaration that stands where the new release has the name beside.
func (p *planner) query(beside, name string) string {
	return p.moduleOf(beside) + ":" + listing.Path(name)
}

// moduleOf returns how a rule names the module that declares a name of the new release, or the owner of that name.
// That need not be the module through which the listing has it:
//
//	export { area } from "./shapes" // index:area is declared in shapes
func (p *planner) moduleOf(name string) string {
	owner, last := p.before.Split(name)
	if !listing.IsModule(owner) {
		return p.moduleOf(owner)
	}
	for _, e := range p.current.Named(name) {
		if e.Symbol != nil && e.Symbol.Name == last && e.Symbol.File.Module.Manifest == "" {
			return p.current.moduleName(e.Symbol.File.Module)
		}
	}
	return p.listedModuleOf(name)
}

// listedModuleOf returns how a rule names the module with which a listed name starts.
func (p *planner) listedModuleOf(name string) string {
	id := strings.TrimSuffix(listing.Module(name), ":")
	graph := p.current.Context.Graph()
	for _, m := range graph.Modules {
		if m.ID == id {
			return p.current.moduleName(m)
		}
	}
	if len(graph.Roots) == 0 || graph.Roots[0].Manifest != "" {
		return id
	}
	return p.current.packagePath(strings.ReplaceAll(id, ".", "/")) // a file that is gone, whose ID has dots for slashes
}

// moduleName returns the name under which clients have a module.
func (r *release) moduleName(m *module.Module) string {
	if m.Manifest != "" || m.Origin != module.Own {
		return m.ID
	}
	return r.packagePath(m.Name)
}

// packagePath returns the name that clients have for a file, given its path from the target's folder.
// Their package is taken to be named like that folder, or like the one that has it as its `src`.
func (r *release) packagePath(file string) string {
	dir := r.Context.Graph().Dir
	folder := filepath.Base(dir)
	if folder == "src" {
		folder = filepath.Base(filepath.Dir(dir)) + "/src"
	}
	return "pkg:" + path.Join(folder, file)
}

// from returns the constraint that keeps a pattern for a declaration to its module.
func (p *planner) from(name string) string { return "from " + p.moduleOf(name) }

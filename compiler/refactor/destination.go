package refactor

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor/internal/reach"
	"ex/compiler/source"
	"ex/compiler/view"
)

// An address is the side of a move as it is written: `[FILE: or MODULE:][NAMESPACE::][NAME]`, or a file alone.
type address struct {
	file, module string
	// hasPath says that it tells the namespace, even if that is none.
	hasPath   bool
	namespace []string
	name      string
}

func parseAddress(language model.Language, text string) (a address, isValid bool) {
	if filepath.Ext(text) == language.Extension() {
		return address{file: text}, true
	}
	path := text
	if colon := strings.LastIndexByte(strings.ReplaceAll(text, "::", ".."), ':'); colon >= 0 {
		a.module = text[:colon]
		path = text[colon+1:]
	}
	if filepath.Ext(a.module) == language.Extension() {
		a.file = a.module
		a.module = ""
	}
	if path == "" {
		return a, a.file != "" || a.module != ""
	}
	names := strings.Split(strings.TrimPrefix(strings.ReplaceAll(path, "::", "."), "."), ".")
	last := len(names) - 1
	a.hasPath = true
	a.namespace = names[:last]
	a.name = names[last]
	isNoName := func(word string) bool { return !language.IsIdentifier(word) || language.IsKeyword(word) }
	return a, !slices.ContainsFunc(a.namespace, isNoName) && (a.name == "" || language.IsIdentifier(a.name))
}

// realPath returns that of a file or a folder, which need not exist. A relative path starts at the current folder
// if it then lies within the target's folder, and otherwise at that.
func (r *step) realPath(path string) string {
	folder := r.current().folder()
	fromHere := filepath.Join(string(source.CurrentFolder()), path)
	switch {
	case filepath.IsAbs(path):
		path = filepath.Clean(path)
	case loading.Within(folder, fromHere):
		path = fromHere
	default:
		path = filepath.Join(folder, path)
	}
	for existing := filepath.Dir(path); existing != filepath.Dir(existing); existing = filepath.Dir(existing) {
		if resolved, err := filepath.EvalSymlinks(existing); err == nil {
			return filepath.Join(resolved, path[len(existing):])
		}
	}
	return path
}

// files returns those of every target and configuration.
func (c code) files() (all []*view.File) {
	for _, target := range c.targets {
		all = append(all, target.Files...)
	}
	return all
}

// fileAt returns the source file with a real path, or nil.
func (c code) fileAt(path string) *view.File {
	files := c.files()
	if index := slices.IndexFunc(files, func(file *view.File) bool { return file.Tree.File.Path == path }); index >= 0 {
		return files[index]
	}
	return nil
}

// modules returns those of every graph. So a module comes once for each graph that has it.
func (c code) modules() (all []*module.Module) {
	for _, graph := range c.graphs() {
		all = append(all, graph.Modules...)
	}
	return all
}

// moduleNamed returns the module with an ID, or else with a name, or else the one that is a file with such a path, or nil.
func (c code) moduleNamed(name string) *module.Module {
	if path, isOfPackage := strings.CutPrefix(name, packagePrefix); isOfPackage {
		return c.packageModule(path)
	}
	modules := c.modules()
	index := slices.IndexFunc(modules, func(m *module.Module) bool { return m.ID == name })
	if index < 0 {
		index = slices.IndexFunc(modules, func(m *module.Module) bool { return m.Name == name })
	}
	if index < 0 { // a package's first file has the name that it was imported by: `web` for `web/index`
		index = slices.IndexFunc(modules, func(m *module.Module) bool { return strings.Contains(name, "/") && isFileAt(m, name) })
	}
	if index < 0 {
		return nil
	}
	return modules[index]
}

// text returns that of any file. One that does not exist is empty.
func (c code) text(path string) *source.File {
	file, _ := c.targets[0].Context.Read(path) // a draft reports one that cannot be read
	return cmp.Or(file, source.NewFile(path, ""))
}

// newPlan returns one for the names of the current code.
func (r *step) newPlan() *reach.Plan {
	c := r.current()
	isEditable := func(path string) bool { return r.session.Editable(path) || c.text(path).Text == "" }
	return reach.NewPlan(reach.Program{Language: r.ctx.Language(), Files: c.files(), Modules: c.modules(), Read: c.text, IsEditable: isEditable})
}

// A destination is the file that a move leads to.
type destination struct {
	reach.Place
	// source is empty for a file that is created.
	source *source.File
	// isUnlisted says that its module's manifest has yet to name it.
	isUnlisted bool
}

// destinationOf finds the file for a declaration, and that file's module.
func (r *step) destinationOf(a address, symbol *model.Symbol) (destination, error) {
	path, err := r.pathOf(a, symbol)
	if err != nil {
		return destination{}, err
	}
	d := destination{source: r.current().text(path)}
	d.Path = path
	d.Namespace = reach.NamespaceOf(symbol.Node())
	if a.hasPath {
		d.Namespace = a.namespace
	}
	if file := r.current().fileAt(path); file != nil {
		d.Module = file.Module
		d.Tree = file.Tree
		return d, nil
	}
	if !r.mayCreate(path) {
		return d, r.session.Refuse(diag.New(cannotMove, symbol.Span(), "cannot move `%s`", symbol.Name).Because(outsideReason))
	}
	trial, err := r.drafts.Try(nil, edit.FileChange{To: path})
	if err != nil {
		return d, err
	}
	switch file := r.after(trial).fileAt(path); {
	case file != nil:
		d.Module = file.Module
	case writing.ModulesOf(r.ctx.Language()).FilesAreModules():
		d.Module = &module.Module{Name: filepath.Base(path), Files: []module.File{{Path: path}}}
	default:
		d.Module = r.moduleAround(path)
		d.isUnlisted = true
	}
	if d.Module == nil {
		return d, compiler.Usagef("%s lies in the folder of no module", source.DisplayPath(path))
	}
	return d, nil
}

const outsideReason = "the new path lies outside the code that may be edited"

// mayCreate reports whether a path lies in the target's folder or in a module's, and whether the nearest sources may be edited.
// So a path in a package or in a library does not count, even if that lies in the target's folder.
func (r *step) mayCreate(path string) bool {
	if m := r.moduleAround(path); m != nil {
		return r.isEditable(m)
	}
	files := r.current().files()
	for dir := filepath.Dir(path); loading.Within(r.current().folder(), dir); dir = filepath.Dir(dir) {
		near := slices.DeleteFunc(slices.Clone(files), func(file *view.File) bool { return !loading.Within(dir, file.Tree.File.Path) })
		if len(near) > 0 || dir == r.current().folder() {
			return len(near) == 0 || slices.ContainsFunc(near, r.current().isEditable)
		}
	}
	return false
}

// pathOf returns the real path of the file that an address leads a declaration to.
// In another module, that has the name of the present file, and lies in the topmost folder of sources that is always built.
func (r *step) pathOf(a address, symbol *model.Symbol) (string, error) {
	if a.file != "" {
		return r.realPath(a.file), nil
	}
	if a.module == "" {
		return symbol.File.Path(), nil
	}
	m := r.current().moduleNamed(a.module)
	switch {
	case m == nil:
		return "", &NotFoundError{cause: compiler.Usagef("the target has no module named `%s`", a.module)}
	case reach.IsSameModule(m, symbol.File.Module):
		return symbol.File.Path(), nil
	case m.Manifest == "":
		return m.Files[0].Path, nil
	}
	files := slices.DeleteFunc(r.current().files(), func(file *view.File) bool { return !reach.IsSameModule(file.Module, m) })
	always := module.Never()
	for _, file := range files {
		always = always.Or(file.Condition)
	}
	folder := ""
	for _, file := range files {
		if dir := filepath.Dir(file.Tree.File.Path); file.Condition == always && (folder == "" || len(dir) < len(folder)) {
			folder = dir
		}
	}
	return filepath.Join(cmp.Or(folder, m.Dir), filepath.Base(symbol.File.Path())), nil
}

// moduleAround returns the innermost module whose folder holds a path, or nil.
func (r *step) moduleAround(path string) (found *module.Module) {
	for _, m := range r.current().modules() {
		if m.Manifest != "" && loading.Within(m.Dir, path) && (found == nil || len(m.Dir) > len(found.Dir)) {
			found = m
		}
	}
	return found
}

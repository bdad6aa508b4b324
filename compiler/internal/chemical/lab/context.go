package lab

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/internal/chemical/plan"
	"ex/compiler/module"
)

type cacheKey struct {
	job *plan.Job
	key string
}

// moduleSteps is what making a module costs.
const moduleSteps = 25

// contextMethod implements the BuildContext interface. It returns nil for a method that it does not have.
func (c *call) contextMethod() value {
	switch c.name {
	case "has_arg":
		_, given := c.Evaluator.args[c.textAt(0)]
		return truth(given)
	case "get_arg":
		return text(c.Evaluator.args[c.textAt(0)])
	case "remove_arg":
		delete(c.Evaluator.args, c.textAt(0))
		return null{}
	case "build_path":
		return text(filepath.Join(filepath.Dir(c.request.Target), "build"))
	case "contains_cbi":
		return truth(c.plugins[c.textAt(0)])
	case "set_contains_cbi":
		c.plugins[c.textAt(0)] = true
		return null{}
	case "get_cached":
		if cached := c.cached[c.cacheKey(c.args)]; cached != nil {
			return moduleHandle{cached}
		}
		return null{}
	case "set_cached":
		last := max(len(c.args)-1, 1)
		if _, cleared := c.arg(last).value.(null); cleared {
			delete(c.cached, c.cacheKey(c.args[:last]))
			return null{}
		}
		m := c.module(last)
		key := c.cacheKey(c.args[:last])
		if last == 1 {
			key.key = m.Scope + "\x00" + m.Name + "\x00" // older scripts ask by scope and name
		}
		c.cached[key] = m.Module
		return null{}
	case "default_get":
		cached, _ := c.follow(c.arg(1).value, pointer{}, c.node)
		if _, absent := cached.(null); !absent || !as[boolean](c.Evaluator, c.arg(0)).value {
			return cached
		}
		return c.apply(c.arg(2).value, &call{c.Evaluator, c.name, []argument{{value: contextHandle{}, node: c.node}}, c.node})
	case "getAnnotationController":
		return annotationsHandle{}
	case "add_compiler_interface":
		return truth(true)
	}
	if runsTool(c.name) {
		return whole(0) // it would succeed
	}
	if result := c.moduleMethod(); result != nil {
		return result
	}
	return c.jobMethod()
}

func (c *call) cacheKey(args []argument) cacheKey {
	job := c.job(0)
	var key strings.Builder
	for _, part := range args[1:] {
		key.WriteString(c.text(part) + "\x00")
	}
	c.spend(fieldSteps, c.node)
	return cacheKey{job, key.String()}
}

// moduleMethod has the methods that make or change a module.
func (c *call) moduleMethod() value {
	switch c.name {
	case "new_package", "new_module_with_deps":
		m := c.newModule(2, 4)
		m.Foreign = c.isForeign(0)
		m.Application = c.integer(c.arg(1)) == applicationPackage
		return m
	case "new_module", "new_app_module":
		if _, untyped := c.arg(0).value.(text); untyped {
			return c.newModule(0, 2) // as in older versions
		}
		m := c.newModule(1, 3)
		m.Foreign = c.isForeign(0)
		m.Application = c.name == "new_app_module"
		return m
	case "directory_module", "empty_module":
		return c.newModule(0, 2)
	case "chemical_dir_module", "directory_app_module", "create_module",
		"file_module", "c_file_module", "cpp_file_module", "object_module":
		m := c.newModule(0, 3)
		c.addPath(m, c.arg(2))
		m.Application = c.name == "directory_app_module"
		m.Foreign = c.name == "c_file_module" || c.name == "cpp_file_module" || c.name == "object_module" ||
			c.name == "file_module" && isForeignPath(c.textAt(2))
		return m
	case "files_module", "chemical_files_module":
		m := c.newModule(0, 4)
		for _, file := range c.items(argument{value: c.span(c.arg(2), c.arg(3)), node: c.arg(2).node}) {
			if !isForeignPath(c.text(file)) {
				c.addPath(m, file)
			}
		}
		return m
	case "add_path":
		c.addPath(c.module(0), c.arg(1))
		return null{}
	case "set_module_symbol_info":
		m := c.module(0)
		index := c.integer(c.arg(1))
		if index < 0 || index >= int64(len(m.Imports)) {
			c.fault(c.node, "the module has no dependency %d", index)
		}
		c.selectNames(&m.Imports[index], c.arg(2))
		return null{}
	case "fetch_mod_dependency":
		m := c.module(1)
		m.Imports = append(m.Imports, c.remote(2))
		return truth(true)
	}
	return nil
}

func (c *call) isForeign(typeAt int) bool {
	kind := c.integer(c.arg(typeAt))
	return kind != fileModule && kind != directoryModule
}

func isForeignPath(file string) bool {
	return slices.Contains([]string{".c", ".cpp", ".o", ".obj"}, path.Ext(file))
}

// newModule takes the scope, the name after it, and the dependencies from the given arguments.
func (c *call) newModule(scopeAt, dependenciesAt int) moduleHandle {
	c.spend(moduleSteps, c.node)
	s := c.frame.scope.script
	m := &plan.Module{File: s.file, Scope: c.textAt(scopeAt), Name: c.textAt(scopeAt + 1), Links: s.links}
	if dependenciesAt < len(c.args) {
		m.Imports = c.dependencies(c.args[dependenciesAt])
	}
	s.modules = append(s.modules, m)
	return moduleHandle{m}
}

func (c *call) addPath(m moduleHandle, given argument) {
	c.spend(moduleSteps, c.node)
	file := c.frame.scope.script.file
	m.Sources = append(m.Sources, plan.Source{Path: file.Resolve(c.text(given)), Span: given.node.Span()})
}

// dependencies reads a list of modules, or of ModuleDependency structs.
func (c *call) dependencies(given argument) []plan.Import {
	var imports []plan.Import
	for _, item := range c.items(given) {
		info := argument{value: null{}}
		if _, isRecord := item.value.(*record); isRecord {
			dependency := item
			item = c.field(dependency, "module")
			info = c.field(dependency, "info")
		}
		imports = append(imports, c.dependency(item, info))
	}
	return imports
}

func (c *call) dependency(on, info argument) plan.Import {
	c.spend(recordSteps, c.node)
	m := as[moduleHandle](c.Evaluator, on)
	imported := plan.Import{Module: m.Module, Span: on.node.Span()}
	if _, absent := info.value.(null); !absent {
		c.selectNames(&imported, info)
	}
	return imported
}

// selectNames reads the alias and the symbols of a DependencySymbolInfo or an ImportRepo.
func (c *call) selectNames(imported *plan.Import, info argument) {
	imported.Alias = c.text(c.field(info, "alias"))
	imported.Items = nil
	for _, symbol := range c.items(c.field(info, "symbols")) {
		item := module.ImportItem{Alias: c.text(c.field(symbol, "alias")), Span: symbol.node.Span()}
		for _, part := range c.items(c.field(symbol, "parts")) {
			item.Path = append(item.Path, c.text(part))
		}
		if len(item.Path) > 0 {
			imported.Items = append(imported.Items, item)
		}
	}
}

// remote reads an ImportRepo, and the strategy after it.
func (c *call) remote(at int) plan.Import {
	c.spend(moduleSteps, c.node)
	repo := c.arg(at)
	read := func(name string) string { return c.text(c.field(repo, name)) }
	remote := &plan.Remote{
		Address: read("from"), Version: read("version"), Branch: read("branch"), Commit: read("commit"), Subdir: read("subdir"),
		File: c.frame.scope.script.file,
	}
	if orphan := c.field(repo, "orphan_branch"); orphan.value != (null{}) {
		remote.Orphan = c.integer(orphan) != 0
	}
	if scope, name := read("scope"), read("name"); scope != "" && name != "" {
		remote.Address = strings.TrimPrefix(read("origin")+"/"+scope+"/"+name, "/")
	}
	if at+1 < len(c.args) {
		remote.Strategy = plan.Strategy(c.integer(c.args[at+1]))
	}
	imported := plan.Import{Remote: remote, Span: repo.node.Span()}
	c.selectNames(&imported, repo)
	return imported
}

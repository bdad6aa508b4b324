package refactor

// A library's rules name its declarations with their module, so that they leave a client's namesakes alone.
// Where files are modules, a module's name depends on how the client imports it. A rule then gives the file's path,
// from the package's folder on:
//
//	pkg:web/html:escape // in deps/web/html.xan or ../web/html.xan, and not in the client's own web/html.xan

import (
	"path/filepath"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor/internal/pattern"
)

const packagePrefix = "pkg:"

// packageModule returns the module that is a package's file, or nil. An installed package comes before any other.
func (c code) packageModule(path string) (found *module.Module) {
	for _, m := range c.modules() {
		switch {
		case !isFileAt(m, path):
		case m.Origin != module.Own:
			return m
		case found == nil && (strings.HasPrefix(m.Name, "../") || !strings.HasSuffix("/"+m.Name, "/"+path)):
			found = m // the package's folder is the target's, or lies outside it
		}
	}
	return found
}

// isFileAt reports whether a module is one file, whose path without its extension ends as given.
func isFileAt(m *module.Module, ending string) bool {
	if m.Manifest != "" || len(m.Files) != 1 {
		return false
	}
	path := filepath.ToSlash(m.Files[0].Path)
	return strings.HasSuffix(strings.TrimSuffix(path, filepath.Ext(path)), "/"+ending)
}

// withModuleID returns a query with the ID of the module in the place of a package's file, if the target has that.
func (c code) withModuleID(query string) string {
	colon := strings.LastIndexByte(query, ':')
	path, isOfPackage := strings.CutPrefix(query[:max(colon, 0)], packagePrefix)
	if !isOfPackage {
		return query
	}
	m := c.packageModule(path)
	if m == nil {
		return query
	}
	return m.ID + query[colon:]
}

// finderFor returns what the names of a pattern's rewrite mean. If the pattern is from a module, those of the module
// come first, and then those that are not the target's own.
func (c code) finderFor(p *pattern.Pattern) pattern.Finder {
	if p.Module == "" {
		return c.findAll
	}
	return func(name string) []*model.Symbol {
		if found := c.findAll(p.Module + ":" + name); found != nil {
			return found
		}
		from := c.moduleNamed(p.Module)
		var found []*model.Symbol
		for _, symbol := range c.findAll(name) {
			if symbol.File.Module.Origin != module.Own || from != nil && from.Origin == module.Own {
				found = append(found, symbol)
			}
		}
		return found
	}
}

package catalog

// This file keeps out of the reference the files that the user does not want in it.

import (
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

const readmeName = "README.md"

// A Candidate is a source file or a README that the reference could draw on.
type Candidate struct {
	Module *module.Module
	Path   string
	// IsUsers says that the file is the user's, so that git has a say in whether it is published.
	IsUsers bool
}

// withhold marks the files that the options leave out. A module that has no other files is left out with them.
func (c *Catalog) withhold() {
	var candidates []Candidate
	for _, m := range c.modules {
		if !m.documented || m.Origin == module.Embedded {
			continue
		}
		paths := readmePaths(m.Dir)
		for _, file := range m.sources {
			paths = append(paths, file.Tree.File.Path)
		}
		for _, path := range paths {
			candidates = append(candidates, Candidate{Module: m.Module, Path: path, IsUsers: m.isUsers()})
		}
	}
	c.withheld = c.options.Withhold(candidates)
	for _, m := range c.modules {
		remaining := len(m.sources)
		for _, file := range m.sources {
			file.withheld = c.withheld[file.Tree.File.Path]
			if file.withheld {
				remaining--
			}
		}
		if remaining == 0 && len(m.sources) > 0 {
			m.documented = false
			m.withheld = true
		}
	}
}

// readmePaths returns the path of a folder's README and, if that is a link, of the file that it leads to.
// It returns nothing if there is no README, or if the link leaves the folder and so could lead to any file of this machine.
func readmePaths(dir string) []string {
	path := filepath.Join(dir, readmeName)
	real, err := filepath.EvalSymlinks(path)
	if err != nil || !Within(dir, real) {
		return nil
	}
	return slices.Compact([]string{path, real})
}

// elideWithheldTypes puts an ellipsis for each inferred type that has the name of a type from a withheld file in it.
func (c *Catalog) elideWithheldTypes() {
	names := map[string]bool{}
	for _, item := range c.numbered[1:] {
		if item.File.withheld && item.Kind.IsType() && item.Kind != model.TypeParam {
			names[item.Name] = true
		}
	}
	if len(names) == 0 {
		return
	}
	separatesNames := func(r rune) bool { return r != '_' && separatesWords(r) }
	isWithheld := func(name string) bool { return names[name] }
	for _, item := range c.numbered[1:] {
		if item.detail == nil {
			continue
		}
		for i := range item.detail.Signature {
			part := &item.detail.Signature[i]
			if part.Inferred && slices.ContainsFunc(strings.FieldsFunc(part.Text, separatesNames), isWithheld) {
				part.Text = "…"
				part.Kind = syntax.Ellipsis
				item.detail.Targets[i] = nil
			}
		}
	}
}

// moveNamespaces moves each namespace whose first opening is withheld to the first one that is not.
// A namespace that has no such opening is not documented.
func (c *Catalog) moveNamespaces() {
	stranded := map[*Item]bool{}
	for _, item := range c.numbered[1:] {
		if item.Kind == model.Namespace && item.documented && item.File.withheld {
			stranded[item] = true
			item.documented = false
		}
	}
	if len(stranded) == 0 {
		return
	}
	for _, m := range c.Modules {
		for _, file := range m.sources {
			for _, opening := range file.namespaceOpenings() {
				if item := c.namespaceOf(file, opening); stranded[item] {
					delete(stranded, item)
					item.moveTo(file, opening)
				}
			}
		}
	}
}

func (f *File) namespaceOpenings() []syntax.Node {
	return slices.Collect(f.Tree.Nodes(syntax.KindNamespaceDecl))
}

// namespaceOf returns the namespace that a declaration opens. It is nil if no configuration compiles that,
// and for a file that is left out.
func (c *Catalog) namespaceOf(file *File, opening syntax.Node) *Item {
	return c.targetAt(file, opening.Name().Last())
}

// moveTo makes another opening the declaration of a namespace.
func (i *Item) moveTo(file *File, opening syntax.Node) {
	i.File.items = slices.DeleteFunc(i.File.items, func(other *Item) bool { return other == i })
	file.items = append(file.items, i)
	i.File = file
	i.Line = int32(file.Line(opening.Name().Last()))
	i.decl = opening.ID
	i.first = opening.First()
	i.last = opening.Last()
	i.documented = true
	// The comment is then looked for at the openings, like that of any namespace that has none at its first.
	i.detail.Doc = model.Doc{}
	i.detail.Links = nil
}

package unused

import (
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// An unresolvedName is a name that stands for no known symbol.
type unresolvedName struct {
	text   string
	module string
	user   *vertex
}

func (a *analysis) addUnresolved(file *model.File, name syntax.Node) {
	text := strings.Trim(name.Text(), `"`)
	a.unresolved = append(a.unresolved, unresolvedName{text, file.Module.ID, a.vertexOf(file.Enclosing(name))})
}

// addNeverCompiled takes the names that are live in no configuration as unresolved, so that such code can be turned on again:
//
//	comptime if(false) { trace() } // keeps trace
func (a *analysis) addNeverCompiled(scans []scan) {
	type fileOfModule struct {
		tree   *syntax.Tree
		module string
	}
	isLive := map[fileOfModule][]bool{}
	var files []*model.File
	for _, s := range scans {
		key := fileOfModule{s.file.Tree, s.file.Module.ID}
		if isLive[key] == nil {
			isLive[key] = make([]bool, key.tree.Size())
			files = append(files, s.file.File)
		}
		live := isLive[key]
		for _, id := range s.live {
			live[id] = true
		}
	}
	for _, file := range files {
		live := isLive[fileOfModule{file.Tree, file.Module.ID}]
		for name := range file.Tree.Nodes(syntax.KindIdent) {
			if !live[name.ID] && file.IsDead(name) {
				a.addUnresolved(file, name)
			}
		}
	}
}

// linkUnresolvedNames has each unresolved name keep every declaration and import that it could mean.
func (a *analysis) linkUnresolvedNames() {
	anywhere := vertices[string]{}
	inModule := map[string]vertices[string]{}
	for _, name := range a.unresolved {
		if inModule[name.module] == nil {
			inModule[name.module] = vertices[string]{}
		}
		a.link(name.user, anywhere.of(name.text))
		a.link(name.user, inModule[name.module].of(name.text))
	}
	for _, d := range a.ordered {
		for _, symbol := range d.symbols {
			if user := anywhere[symbol.Name]; user != nil {
				a.link(user, &d.vertex)
				a.link(user, &d.read)
			}
		}
	}
	for _, i := range a.imports {
		if users := inModule[i.finding.Module]; users != nil {
			a.linkImportByName(i, func(name string) *vertex { return users[name] })
		}
	}
}

// linkImportByName keeps an import for the user, if there is one, of each name that it brings.
func (a *analysis) linkImportByName(i *importState, userOf func(name string) *vertex) {
	link := func(name string, to *vertex) {
		if user := userOf(name); user != nil {
			a.link(user, to)
		}
	}
	for name, item := range i.items {
		link(name, &item.vertex)
	}
	if len(i.items) == 0 && !i.reached {
		link(i.alias, &i.vertex)
		for name := range a.exports[i.imported] {
			link(name, &i.vertex)
		}
	}
}

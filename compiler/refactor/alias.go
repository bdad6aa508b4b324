package refactor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/naming"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/view"
)

// An importAlias is a name that a manifest gives with `as`. No source file declares it, so the symbol that
// its uses have has no place, and only their module tells it from another of that name.
type importAlias struct {
	name   string
	module *module.Module
	// at is the import that gives the name, and statement its text. One that a script computes has none.
	at, statement source.Span
}

// importAliases returns the aliases of every configuration, one for each module and name.
func (r *step) importAliases() (all []importAlias) {
	seen := map[[2]string]bool{}
	for _, graph := range r.current().graphs() {
		for _, m := range graph.Modules {
			for _, imported := range m.Imports {
				for _, name := range aliasesIn(imported) {
					// A source file's own imports declare symbols.
					isInManifest := imported.Span.File != nil && imported.Span.File.Path == m.Manifest
					if key := [2]string{m.ID, name}; isInManifest && !seen[key] {
						seen[key] = true
						all = append(all, importAlias{name, m, imported.Span, imported.Statement})
					}
				}
			}
		}
	}
	return all
}

func aliasesIn(imported module.Import) (names []string) {
	if imported.Alias != "" && len(imported.Items) == 0 {
		return []string{imported.Alias}
	}
	for _, item := range imported.Items {
		if item.Alias != "" {
			names = append(names, item.Alias)
		}
	}
	return names
}

// findAlias returns the alias that a query names: as `name` or `module:name`, by its position in the manifest,
// or by that of a use, which means the given symbol. It returns nil if there is none.
func (r *step) findAlias(query string, used *model.Symbol) (*importAlias, error) {
	at, isPosition := naming.ParsePosition(query)
	found := slices.DeleteFunc(r.importAliases(), func(a importAlias) bool {
		if isPosition {
			return !r.isAliasAt(a, at, used)
		}
		return query != a.name && query != a.module.Name+":"+a.name && query != a.module.ID+":"+a.name
	})
	editable := slices.DeleteFunc(slices.Clone(found), func(a importAlias) bool { return !r.isEditable(a.module) })
	if len(editable) > 0 {
		found = editable
	} else {
		found = found[:min(len(found), 1)] // any will do to be refused
	}
	switch len(found) {
	case 0:
		return nil, nil
	case 1:
		return &found[0], nil
	}
	var candidates strings.Builder
	for _, a := range found {
		fmt.Fprintf(&candidates, "\n  %s:%s", a.module.ID, a.name)
	}
	return nil, compiler.Usagef("`%s` is ambiguous; name one of these imports:%s", query, candidates.String())
}

func (r *step) isAliasAt(a importAlias, at source.Position, used *model.Symbol) bool {
	if used != nil {
		return slices.ContainsFunc(r.current().names(a.name), func(name site) bool {
			return slices.ContainsFunc(name.readings, func(reading view.Reading) bool {
				path, _ := naming.FindPath(reading.Program.Modules, at.Path)
				file := reading.Program.File(path)
				return file != nil && a.isMeantBy(file, used)
			})
		})
	}
	path, _ := filepath.Abs(at.Path)
	path, _ = filepath.EvalSymlinks(path) // empty if there is no such file
	offset, exists := a.at.File.Offset(at.Line, at.Column)
	isManifest := path == a.module.Manifest || filepath.Join(r.ctx.Graph().Dir, at.Path) == a.module.Manifest
	holdsOffset := func(name source.Span) bool { return name.Start <= offset && offset < name.End }
	return exists && isManifest && slices.ContainsFunc(r.definitionsOf(a), holdsOffset)
}

// isMeantBy reports whether a symbol that a file uses is the alias.
func (a importAlias) isMeantBy(file *model.File, symbol *model.Symbol) bool {
	if symbol == nil || symbol.Kind != model.Namespace && symbol.Kind != model.Alias {
		return false
	}
	isUndeclared := symbol.File == nil && symbol.Parent == nil
	return isUndeclared && symbol.Name == a.name && file.Module.Manifest == a.module.Manifest
}

// definitionsOf returns each place where the manifest gives an alias, under whatever condition.
func (r *step) definitionsOf(a importAlias) []source.Span {
	all := evaluation.RulesOf(r.ctx.Language()).ImportAliases(a.at.File)
	return slices.DeleteFunc(all, func(name source.Span) bool { return name.Text() != a.name })
}

// renameAlias changes an alias in its manifest, and in the sources of its module.
func (r *step) renameAlias(rule *renaming, a *importAlias) error {
	if a.name == rule.to || r.mending {
		return nil
	}
	if reason, refused := r.aliasObstacle(*a, rule.to); refused {
		return r.session.Refuse(reason)
	}
	var edits []edit.Edit
	for _, name := range r.definitionsOf(*a) {
		edits = append(edits, edit.Rename(name, rule.to))
	}
	isInModule := func(file *model.File) bool { return file.Module.Manifest == a.module.Manifest }
	for _, name := range r.current().names(a.name) {
		if name.inSomeReading(func(file *model.File) bool { return a.isMeantBy(file, file.SymbolOf(name.node)) }) {
			edits = append(edits, edit.Rename(name.node.Span(), rule.to))
		} else if name.inSomeReading(isInModule) && !name.isResolved() && name.node.Parent().Name() != name.node {
			r.doubts[rule] = append(r.doubts[rule], unresolvedUse(name, a.name))
		}
	}
	r.doubts[rule] = append(r.doubts[rule], r.outsideNames(a.name)...)
	draft, err := r.drafts.Try(edits)
	if err != nil {
		return err
	}
	return r.accept(draft)
}

func (r *step) aliasObstacle(a importAlias, to string) (reason diag.Diagnostic, refused bool) {
	if reason, editable := r.drafts.RequireEditable(a.at); !editable {
		return reason, true
	}
	if a.statement.File == nil {
		return diag.New(nameIsFixed, a.at, "cannot rename the alias `%s`", a.name).
			Because("a build script computes it").Fix("change the script by hand, and the uses with a pattern"), true
	}
	at := r.definitionsOf(a)[0]
	if r.ctx.Language().IsKeyword(to) {
		return keywordClash(at, a.name, to), true
	}
	if other := r.aliasRival(a, to); other.File != nil {
		return diag.New(nameCollision, at, "cannot rename `%s`: there is already a `%s`", a.name, to).
			See(other, "the other one is here"), true
	}
	return diag.Diagnostic{}, false
}

// aliasRival returns where an alias's module already gets a name: from a declaration, or from an import that spells it.
func (r *step) aliasRival(a importAlias, name string) source.Span {
	for _, graph := range r.current().graphs() {
		for _, m := range graph.Modules {
			if m.Manifest != a.module.Manifest {
				continue
			}
			for _, imported := range m.Imports {
				if slices.Contains(aliasesIn(imported), name) || slices.ContainsFunc(imported.Items, func(item module.ImportItem) bool {
					return cmp.Or(item.Alias, item.Path[len(item.Path)-1]) == name
				}) {
					return imported.Span
				}
			}
		}
	}
	for _, declared := range r.current().declarations(name) {
		if len(declared.Path()) == 1 && declared.File.Module.Manifest == a.module.Manifest {
			return declared.Span()
		}
	}
	return source.Span{}
}

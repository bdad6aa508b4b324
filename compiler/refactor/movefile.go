package refactor

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/internal/compose"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor/internal/reach"
	"ex/compiler/source"
	"ex/compiler/view"
)

// A fileMove gives a file or a folder another path.
type fileMove struct{ from, to string }

func (rule *fileMove) apply(r *step) error {
	if r.mending {
		return nil
	}
	return r.relocate(relocation{r.realPath(rule.from), r.realPath(rule.to)})
}

// A relocation is the old and the new real path of a file or a folder.
type relocation struct{ from, to string }

// of returns the new path of any file or folder.
func (l relocation) of(path string) string {
	if !loading.Within(l.from, path) {
		return path
	}
	return l.to + path[len(l.from):]
}

func (l relocation) refusal(reason string, args ...any) diag.Diagnostic {
	return diag.New(cannotMove, source.Span{}, "cannot move %s", source.DisplayPath(l.from)).Because(reason, args...)
}

// relocate moves a file or a folder, and mends the paths in the code. It makes some other edits in the same step.
func (r *step) relocate(l relocation, edits ...edit.Edit) error {
	switch {
	case l.from == l.to:
		return nil
	case loading.Within(l.from, r.current().folder()):
		return r.session.Refuse(l.refusal("it holds the target"))
	case loading.Within(l.from, l.to):
		return r.session.Refuse(l.refusal("the new path lies within it"))
	case filepath.Dir(l.from) != filepath.Dir(l.to) && !r.mayCreate(l.to):
		return r.session.Refuse(l.refusal(outsideReason))
	}
	files, err := r.filesOf(l)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(files, func(file edit.FileChange) bool { return r.session.Editable(file.From) }) {
		return r.session.Refuse(l.refusal("it has no code of the target that may be edited"))
	}
	edits = append(edits, r.pathEdits(l)...)
	draft, err := r.drafts.Try(edits, files...)
	if err != nil {
		return err
	}
	if listings := r.listingsFor(l, draft); listings != nil {
		draft, err = r.drafts.Try(append(edits, listings...), files...)
		if err != nil {
			return err
		}
	}
	if reason, refused := r.reviewRelocation(l, draft); refused {
		return r.session.Refuse(reason)
	}
	r.result.Matched = true
	return r.accept(draft)
}

// filesOf returns a change for each file that a relocation moves, as the steps so far have left them.
func (r *step) filesOf(l relocation) (changes []edit.FileChange, err error) {
	paths := map[string]bool{}
	err = filepath.WalkDir(l.from, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths[path] = true
		}
		return err
	})
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	earlier := r.session.FileChanges()
	for _, change := range earlier {
		delete(paths, change.From)
	}
	for _, change := range earlier {
		if change.To != "" && loading.Within(l.from, change.To) {
			paths[change.To] = true
		}
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		changes = append(changes, edit.FileChange{From: path, To: l.of(path)})
	}
	if changes == nil {
		return nil, &NotFoundError{cause: compiler.Usagef("there is no file at %s", source.DisplayPath(l.from))}
	}
	return changes, nil
}

// importers returns each file with imports that may be edited, in order, and the imports of those that are sources.
func (r *step) importers() (paths []string, imports map[string][]module.Import) {
	imports = map[string][]module.Import{}
	for _, graph := range r.current().graphs() {
		for _, manifest := range graph.Manifests {
			imports[manifest.Path] = nil
		}
		for _, m := range graph.Modules {
			imports[reach.ImportsPath(m)] = m.Imports
		}
	}
	paths = slices.DeleteFunc(slices.Sorted(maps.Keys(imports)), func(path string) bool { return !r.session.Editable(path) })
	return paths, imports
}

func (r *step) pathEdits(l relocation) (edits []edit.Edit) {
	paths, imports := r.importers()
	for _, path := range paths {
		edits = append(edits, writing.ModulesOf(r.ctx.Language()).Relocate(r.current().text(path), imports[path], l.of)...)
	}
	return edits
}

// listingsFor returns the edits that keep in its module a file or a folder that a draft has moved out of the sources.
func (r *step) listingsFor(l relocation, draft draftStep) []edit.Edit {
	kept := map[string]bool{}
	for _, file := range r.after(draft).files() {
		kept[file.Tree.File.Path] = true
	}
	for _, file := range r.current().files() {
		if path := file.Tree.File.Path; l.of(path) != path && !kept[l.of(path)] {
			if listing, isPossible := r.listing(file.Module, l.to); isPossible {
				return compose.Edits([]compose.Change{listing})
			}
		}
	}
	return nil
}

// reviewRelocation refuses a draft unless each file is built as before: in its module, and under its condition.
func (r *step) reviewRelocation(l relocation, draft draftStep) (reason diag.Diagnostic, refused bool) {
	if problems := r.newLoadingProblems(draft); len(problems) > 0 {
		return l.refusal("%s", problems[0].Message), true
	}
	type membership struct{ file, module string }
	conditionsOf := func(c code, moved func(string) string) map[membership]module.Condition {
		all := map[membership]module.Condition{}
		for _, file := range c.files() {
			key := membership{moved(file.Tree.File.Path), moved(reach.ImportsPath(file.Module))}
			if earlier, isKnown := all[key]; isKnown {
				all[key] = earlier.Or(file.Condition)
			} else {
				all[key] = file.Condition
			}
		}
		return all
	}
	before := conditionsOf(r.current(), l.of)
	after := conditionsOf(r.after(draft), filepath.Clean)
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	slices.SortFunc(keys, func(a, b membership) int {
		return cmp.Or(strings.Compare(a.file, b.file), strings.Compare(a.module, b.module))
	})
	for _, key := range keys {
		was, wasThere := before[key]
		is, isThere := after[key]
		switch {
		case wasThere != isThere:
			return l.refusal("%s would leave its module, or join another", source.DisplayPath(key.file)).Fix("move its declarations"), true
		case was != is:
			return l.refusal("%s is built %s, and would be built %s", source.DisplayPath(key.file), when(was), when(is)), true
		}
	}
	return reason, false
}

// A moduleRenaming gives a module another name.
type moduleRenaming struct{ from, to string }

// RenameModule returns the refactoring that renames a module. In Chemical that changes its manifest, and its folder if
// that has the module's name. In EX Script it moves the file. The imports follow. An error is a usage error.
//
// If the module is a library that is gone, the refactoring brings the imports up to date.
func RenameModule(language model.Language, from, to string) (Refactoring, error) {
	isNoName := func(word string) bool { return !language.IsIdentifier(word) || language.IsKeyword(word) }
	names := strings.Split(to, ".")
	isValid := len(names) <= 2 && !slices.ContainsFunc(names, isNoName)
	if writing.ModulesOf(language).FilesAreModules() {
		isValid = filepath.IsLocal(to) && !isFolder(to)
	}
	if !isValid {
		return nil, compiler.Usagef("`%s` is no name for a module", to)
	}
	return &moduleRenaming{from, to}, nil
}

func (rule *moduleRenaming) apply(r *step) error {
	if r.mending || rule.from == rule.to {
		return nil
	}
	m := r.current().moduleNamed(rule.from)
	if m == nil {
		return rule.follow(r)
	}
	declaring := r.current().text(reach.ImportsPath(m))
	refuse := func(reason string, args ...any) error {
		return r.session.Refuse(diag.New(nameIsFixed, declaring.Span(0, 0), "cannot rename the module `%s`", m.Name).Because(reason, args...))
	}
	if reason, editable := r.drafts.RequireEditable(declaring.Span(0, 0)); !editable {
		return r.session.Refuse(reason)
	}
	if r.current().moduleNamed(rule.to) != nil {
		return r.session.Refuse(diag.New(nameCollision, declaring.Span(0, 0), "cannot rename `%s`: there is already a module `%s`", m.Name, rule.to))
	}
	rules := writing.ModulesOf(r.ctx.Language())
	if rules.FilesAreModules() {
		if m.Origin != module.Own {
			return refuse("it is a part of a package")
		}
		return r.relocate(relocation{declaring.Path, filepath.Join(m.Dir, rule.to) + r.ctx.Language().Extension()})
	}
	edits := rules.RenameModule(declaring, rule.to)
	if edits == nil {
		return refuse("a build script names it")
	}
	return r.atomically(func() error {
		l := relocation{m.Dir, m.Dir}
		if filepath.Base(m.Dir) == lastPart(m.Name) && !loading.Within(m.Dir, r.current().folder()) {
			l.to = filepath.Join(filepath.Dir(m.Dir), lastPart(rule.to))
		}
		before := r.current().declaredIn(isFileOf(m.Manifest))
		if index := slices.IndexFunc(before, isKnownToCompiler); index >= 0 {
			return refuse("the compiler finds `%s` in it", before[index].Name)
		}
		if err := r.renameWithFolder(m, l, edits); err != nil {
			return err
		}
		names := r.linkedNames(r.current().declaredIn(isFileOf(l.of(m.Manifest))))
		for _, name := range r.linkedNames(before) {
			if _, isKept := slices.BinarySearch(names, name); !isKept {
				return refuse("code outside the program relies on the name `%s`", name)
			}
		}
		return nil
	})
}

func (r *step) renameWithFolder(m *module.Module, l relocation, edits []edit.Edit) error {
	if l.from == l.to {
		r.result.Matched = true
		return r.session.Apply(edits)
	}
	if m.Origin == module.Library {
		edits = append(edits, r.libraryEdits(filepath.Base(l.from), filepath.Base(l.to))...)
	}
	return r.relocate(l, edits...)
}

func isFileOf(manifest string) func(*view.File) bool {
	return func(file *view.File) bool { return file.Module.Manifest == manifest }
}

func isKnownToCompiler(d view.Declaration) bool { return d.Is(model.WellKnown) && d.Kind.IsType() }

// lastPart returns a module's name without its scope.
func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func (r *step) libraryEdits(from, to string) (edits []edit.Edit) {
	paths, _ := r.importers()
	for _, path := range paths {
		edits = append(edits, writing.ModulesOf(r.ctx.Language()).RenameLibrary(r.current().text(path), from, to)...)
	}
	return edits
}

// follow brings up to date the imports of a library that has got its new name already.
func (rule *moduleRenaming) follow(r *step) error {
	edits := r.libraryEdits(rule.from, rule.to)
	if edits == nil {
		return &NotFoundError{cause: compiler.Usagef("the target has no module named `%s`", rule.from)}
	}
	r.result = Result{Matched: true, Mended: true}
	return r.session.Apply(edits)
}

package check

import (
	"cmp"
	"slices"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
)

// maxSeparateImports is how many imports are searched one by one. More are merged into one table.
const maxSeparateImports = 16

// A unit is a module under analysis.
type unit struct {
	analysis *analysis.Unit
	files    []*file
	// names are the top-level names of the whole module, and exports those that importers get.
	names, exports table
	imported       []table
	// reaches has a bit for the index of this module and of each that it depends on, however indirectly.
	reaches []uint64
	// additions are what it adds to the types and namespaces of any module.
	additions []addition
	// addedMembers has the members among them, by their owners.
	addedMembers func() map[*model.Symbol][]*model.Symbol
	// entities wait for their signatures.
	entities  []*entity
	instances []writtenInstance
	holders   []writtenHolder

	// lacksNames says that an error in one of the user's manifests keeps files or imports out, so that any name may be missing.
	lacksNames bool
	// gaps are those in it, if it is a dependency, and in all that it depends on.
	gaps gaps

	// declared says that its top-level names are final, and outlined that its signatures are.
	declared, outlined bool
	// config is the one that it was outlined in. asked has the names that its code may ask of that.
	config module.Config
	asked  func() []string
	// forwardings has, for each of its type parameters, those that its generic code passes it on to.
	forwardings func() map[*model.Symbol][]*model.Symbol
}

// FrontEndNotes implements [analysis.Notes].
func (*unit) FrontEndNotes() {}

func unitOf(outlined *analysis.Unit) *unit { return outlined.Notes.(*unit) }

func fileOf(outlined *analysis.File) *file { return unitOf(outlined.Unit).files[outlined.Index] }

func newUnit(of *analysis.Unit) *unit {
	u := &unit{analysis: of}
	u.forwardings = sync.OnceValue(u.findForwardings)
	u.addedMembers = sync.OnceValue(u.indexAddedMembers)
	u.asked = sync.OnceValue(u.findAsked)
	of.Notes = u
	files := make([]file, len(of.Files))
	for i, f := range of.Files {
		files[i] = file{File: f.Model, Tree: f.Tree, Module: of.Module, analysis: f, unit: u}
		u.files = append(u.files, &files[i])
	}
	return u
}

func (u *unit) dependsOn(index int) bool {
	return index/64 < len(u.reaches) && u.reaches[index/64]&(1<<(index%64)) != 0
}

// Outline implements [analysis.Checker].
func (c *checker) Outline(of *analysis.Unit) {
	u := newUnit(of)
	u.config = c.config
	declarations := 0
	for _, f := range u.files {
		declarations += f.Tree.Root().Len()
	}
	u.entities = make([]*entity, 0, declarations)
	u.names.reserve(declarations)
	u.exports.reserve(declarations)
	c.bringImports(u)
	for _, f := range u.files {
		c.declareFile(f)
	}
	u.declared = true
	for _, f := range u.files {
		for _, using := range f.usings {
			c.resolveUsing(using)
		}
	}
	// Each step needs the one before it to be done for the whole module.
	var attached, types, inferred []*entity
	for i := 0; i < len(u.entities); i++ { //nolint:intrange // a step can add entities
		e := u.entities[i]
		c.within(e, c.resolveSignature)
		if e.symbol.Kind == model.Impl || e.symbol.Kind == model.Method {
			attached = append(attached, e)
		}
		if e.layout != nil {
			types = append(types, e)
		} else if e.progress == notStarted {
			inferred = append(inferred, e)
		}
	}
	c.withinEach(attached, c.attach)
	c.withinEach(attached, c.markStreamMethod)
	c.withinEach(types, c.completeType)
	c.withinEach(inferred, c.inferGlobal)
	outer := c.environment
	for _, instance := range u.instances {
		c.environment = instance.environment
		c.checkBounds(instance.name, instance.bindings)
	}
	for _, written := range u.holders {
		c.environment = written.environment
		c.implyHolderMethods(written.node, written.holder)
	}
	u.holders = nil
	c.environment = outer
	for _, f := range u.files {
		// Types that are written inside signatures were declared last.
		slices.SortStableFunc(f.File.Symbols, func(a, b *model.Symbol) int { return int(a.Node().First()) - int(b.Node().First()) })
	}
	u.entities = nil
	u.instances = nil
	u.outlined = true
}

func (c *checker) withinEach(entities []*entity, step func(*entity)) {
	for _, e := range entities {
		c.within(e, step)
	}
}

// within runs a step on an entity, in the environment of its declaration.
func (c *checker) within(e *entity, step func(*entity)) {
	defer parallel.Blame(e.scope.file.File.Path())
	outer := c.environment
	floor := c.locals.floor
	c.environment = environment{file: e.scope.file, scope: e.scope, owner: e.symbol}
	c.locals.floor = len(c.locals.stack)
	step(e)
	c.environment = outer
	c.locals.floor = floor
}

func (c *checker) bringImports(u *unit) {
	index := u.analysis.Module.Index
	u.reaches = make([]uint64, index/64+1)
	if m := u.analysis.Module; loading.IsDependency(m.Origin) {
		u.gaps.files = m.Incomplete
	} else {
		u.lacksNames = m.Incomplete
	}
	u.reaches[index/64] = 1 << (index % 64)
	for i, imported := range u.analysis.Imports {
		from := unitOf(imported)
		u.lacksNames = u.lacksNames || from.lacksNames
		u.gaps.addAll(from.gaps)
		for word, bits := range from.reaches {
			u.reaches[word] |= bits
		}
		if brought := c.importedNames(u, from, u.analysis.Module.Imports[i]); brought.count > 0 {
			u.imported = append(u.imported, brought)
		}
	}
	if len(u.imported) > maxSeparateImports && len(u.files) > 0 {
		var merged table
		total := 0
		for _, names := range u.imported {
			total += names.count
		}
		merged.reserve(total)
		for _, names := range u.imported {
			merged.setAll(&names)
		}
		u.imported = []table{merged}
	}
}

func (c *checker) importedNames(u, from *unit, how module.Import) table {
	if len(how.Items) == 0 && how.Alias == "" {
		return from.exports
	}
	var names table
	if len(how.Items) == 0 {
		whole := newBuiltin(how.Alias, model.Namespace, nil)
		entityOf(whole).members = from.exports
		names.set(c.names.Intern(how.Alias), whole)
	}
	c.environment = environment{file: &file{unit: from}}
	for _, item := range how.Items {
		symbol := from.exports.get(c.names.Intern(item.Path[0]))
		name := item.Path[len(item.Path)-1]
		for _, step := range item.Path[1:] {
			symbol = c.child(symbol, c.names.Intern(step))
		}
		switch {
		case symbol == nil && from.gaps.mayHold(c.names.Intern(name)):
			u.gaps.add(c.names.Intern(cmp.Or(item.Alias, name)))
		case symbol == nil:
			u.analysis.Diagnostics = append(u.analysis.Diagnostics,
				diag.New(UnknownName, item.Span, "module `%s` has no public `%s`", from.analysis.Module.Name, name))
		case item.Alias != "":
			alias := newBuiltin(item.Alias, model.Alias, symbol.Type)
			repr.OutlineOf(alias).Target = resolvedOrNil(symbol)
			names.set(c.names.Intern(item.Alias), alias)
		default:
			names.set(c.names.Intern(name), symbol)
		}
	}
	return names
}

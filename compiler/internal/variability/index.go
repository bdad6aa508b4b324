package variability

import (
	"iter"

	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// maxSelected is how many declarations of a word are told apart by their modules. With more, a mention
// depends on all, so that many mentions of many declarations stay cheap.
const maxSelected = 32

// An Index leads from each word to its declarations in every configuration. It serves one goroutine at a time,
// but for [Index.Dependencies].
type Index struct {
	surveyor Surveyor
	// declarations are in one list for each name, linked from the last to the first. The one at 0 ends them all.
	declarations []declaration
	// last has, by name, where its list starts.
	last []int32
	// crowded has a vertex for all the declarations of each word that has more than maxSelected.
	crowded map[Word]*vertex
	// reopens says, for an opening, where an earlier one of its module has declared the namespace.
	reopens  map[fileItem]module.Condition
	vertices int
}

type fileItem struct {
	file *File
	item *Item
}

// A declaration is something that looking a name up can find.
type declaration struct {
	// It is an item of a file, or else merged stands for several.
	file   *File
	merged *vertex
	item   int32

	previous int32
	// in is the module that code has to reach to find it. It is nil for an impl, which comes with its type's values.
	in *Module
	// followsQualifier says that a selected word finds it too.
	followsQualifier bool
}

func (d *declaration) vertex() *vertex {
	if d.merged != nil {
		return d.merged
	}
	return &d.file.Pieces()[d.item].signature
}

// declarationsOf yields those that looking a word up can find.
func (index *Index) declarationsOf(word Word) iter.Seq[*declaration] {
	return func(yield func(*declaration) bool) {
		if int(word.Name) >= len(index.last) {
			return
		}
		for at := index.last[word.Name]; at != 0; at = index.declarations[at].previous {
			d := &index.declarations[at]
			if (d.followsQualifier || !word.Selected) && !yield(d) {
				return
			}
		}
	}
}

// Imports are the names that manifests give.
type Imports struct {
	// Aliases has the names on the path that each alias stands for.
	Aliases map[syntax.Name][]syntax.Name
	// Qualified says that a module is imported under a name, so that its top-level names follow a qualifier.
	Qualified bool
}

// NewIndex indexes the items of the files. The files of a module are in the order in which it has them.
func NewIndex(surveyor Surveyor, files []*File, imports Imports) *Index {
	parallel.Each(len(files), func(i int) { files[i].items() })
	d := declarer{
		Index:   &Index{surveyor: surveyor, crowded: map[Word]*vertex{}, reopens: map[fileItem]module.Condition{}},
		imports: imports, aliases: map[syntax.Name]bool{}, watched: map[syntax.Name]bool{},
		openings: map[opening]*vertex{}, marks: map[mark]bool{},
	}
	d.noteNames(files)
	for _, file := range files {
		for item := range file.items() {
			d.declare(file, item)
		}
	}
	d.declareAliases()
	d.mergeCrowds()
	return d.Index
}

// A declarer makes each item a dependency of the code in other files that it reaches.
type declarer struct {
	*Index
	imports Imports
	// aliases and watched have the names of the items that are aliases, and of those that are KnowsImplementers.
	aliases, watched map[syntax.Name]bool
	openings         map[opening]*vertex
	marks            map[mark]bool
}

// A mark stands for all the pieces of a module that have one of [Item.Marks] under one condition.
type mark struct {
	name      syntax.Name
	module    *Module
	condition module.Condition
}

// An opening stands for all that open one namespace in one module.
type opening struct {
	module    *Module
	namespace string
}

// noteNames fills in aliases and watched, and makes room for the declarations.
func (d *declarer) noteNames(files []*File) {
	count := 0
	for _, file := range files {
		items := file.items()
		for index := range items {
			item := &items[index]
			if item.Alias != 0 {
				d.aliases[item.Alias] = true
			}
			if item.KnowsImplementers && item.Name != 0 {
				d.watched[item.Name] = true
			}
			if item.Name != 0 || item.Extends != 0 {
				count++
			}
		}
	}
	for alias := range d.imports.Aliases {
		d.aliases[alias] = true
	}
	d.declarations = make([]declaration, 1, count+count/8+1)
}

func (d *declarer) declare(file *File, index int) {
	item := &file.items()[index]
	if item.Opening != "" {
		d.open(file, item)
		return
	}
	own := declaration{file: file, item: int32(index), in: file.Module, followsQualifier: item.Reach == ByAnyName}
	d.add(item.Name, own)
	for _, name := range item.Marks {
		d.mark(mark{name, file.Module, file.conditionOf(item)})
	}
	impl := declaration{file: file, item: int32(index), followsQualifier: true}
	d.add(item.Extends, impl)
	if d.watched[item.Implements] {
		d.add(item.Implements, impl)
	}
	// The users of the real type never spell an alias.
	if item.Reach == ByModule || d.aliases[item.Extends] || d.aliases[item.Implements] {
		file.Module.everywhere.need(own.vertex())
	}
}

// add adds a declaration of a name, unless that is 0.
func (d *declarer) add(name syntax.Name, declared declaration) {
	if name == 0 {
		return
	}
	declared.followsQualifier = declared.followsQualifier || d.imports.Qualified
	d.link(name, declared)
}

func (index *Index) link(name syntax.Name, declared declaration) {
	if missing := int(name) + 1 - len(index.last); missing > 0 {
		index.last = append(index.last, make([]int32, missing)...)
	}
	declared.previous = index.last[name]
	index.last[name] = int32(len(index.declarations))
	index.declarations = append(index.declarations, declared)
}

func (d *declarer) mark(m mark) {
	if !d.marks[m] && !m.condition.Always() {
		d.marks[m] = true
		d.add(m.name, declaration{merged: &vertex{clauses: []clause{{guard: m.condition}}}, in: m.module})
	}
}

// open makes a namespace's name depend on whether the module opens it at all, and not on each opening.
// Otherwise every `std::` would depend on the condition of every file of that library.
func (d *declarer) open(file *File, item *Item) {
	key := opening{file.Module, item.Opening}
	merged := d.openings[key]
	if merged == nil {
		merged = new(vertex)
		merged.always().tests = []module.Condition{module.Never()}
		d.openings[key] = merged
		d.add(item.Name, declaration{merged: merged, in: file.Module, followsQualifier: item.Reach == ByAnyName})
	}
	isOpened := &merged.always().tests[0]
	d.reopens[fileItem{file, item}] = *isOpened
	*isOpened = isOpened.Or(file.conditionOf(item))
}

// declareAliases makes each alias of a manifest stand for all the declarations of the names on its path.
// Those can be aliases too, so all are declared before any is filled in.
func (d *declarer) declareAliases() {
	vertices := map[syntax.Name]*vertex{}
	for alias := range d.imports.Aliases {
		vertices[alias] = new(vertex)
		d.link(alias, declaration{merged: vertices[alias]})
	}
	targets := map[syntax.Name]*vertex{}
	for alias, path := range d.imports.Aliases {
		for _, name := range path {
			if targets[name] == nil {
				targets[name] = d.merge(Word{Name: name})
			}
			vertices[alias].need(targets[name])
		}
	}
}

func (index *Index) mergeCrowds() {
	for name := range index.last {
		for _, word := range [...]Word{{Name: syntax.Name(name)}, {Name: syntax.Name(name), Selected: true}} {
			count := 0
			for range index.declarationsOf(word) {
				count++
			}
			if count > maxSelected {
				index.crowded[word] = index.merge(word)
			}
		}
	}
}

// merge returns a vertex for all the declarations of a word.
func (index *Index) merge(word Word) *vertex {
	all := new(vertex)
	for d := range index.declarationsOf(word) {
		all.need(d.vertex())
	}
	return all
}

package indexer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
)

// A symbolTable has the SCIP symbol of everything that more than one file can name.
// Once it is built, it is safe for concurrent use.
type symbolTable struct {
	program *model.Program
	// files are those that are indexed, and indexed is the set of them. A file that two modules hold counts for the first.
	files   []*model.File
	indexed map[*model.File]bool
	// packages has the builtins' names, and then each module's. Each has tables of its own, so that modules can be named in parallel.
	packages []packageNames
	// unlisted are the globals that no file's Symbols has: builtins, and locals that another file names.
	unlisted []*model.Symbol
}

type packageNames struct {
	// prefix is the scheme, manager, package and version, each with a space after it.
	prefix  string
	globals map[*model.Symbol]globalName
	// taken counts the symbols that asked for each name.
	taken map[string]int
}

// A globalName is a SCIP symbol, and the offset at which its descriptors start.
type globalName struct {
	text        string
	descriptors int
}

// newSymbolTable takes the package of each of the program's modules.
func newSymbolTable(program *model.Program, packages []scipPackage) *symbolTable {
	t := &symbolTable{
		program:  program,
		files:    distinctFiles(program),
		indexed:  map[*model.File]bool{},
		packages: make([]packageNames, len(program.Modules)+1),
	}
	for _, file := range t.files {
		t.indexed[file] = true
	}
	t.packages[0] = t.newPackage(scipPackage{}, 0)
	// Modules name their symbols in parallel. A name that depends on another module's is given afterwards.
	waiting := make([][]*model.Symbol, len(program.Modules))
	parallel.Each(len(waiting), func(index int) { waiting[index] = t.nameModule(program.Modules[index], packages[index]) })
	unlisted := make([][]*model.Symbol, len(t.files))
	parallel.Each(len(unlisted), func(index int) { unlisted[index] = unlistedIn(t.files[index]) })
	for _, symbols := range slices.Concat(waiting, unlisted) {
		for _, symbol := range symbols {
			t.name(symbol)
		}
	}
	for index := range t.packages {
		t.packages[index].taken = nil
	}
	return t
}

func (t *symbolTable) newPackage(p scipPackage, size int) packageNames {
	prefix := "ex " + languageID(t.program) + " " + escapeField(p.name) + " " + escapeField(p.version) + " "
	return packageNames{prefix, make(map[*model.Symbol]globalName, size), make(map[string]int, size)}
}

// nameModule names the symbols that depend on nothing but their module's listed symbols, and returns the others.
func (t *symbolTable) nameModule(m *module.Module, p scipPackage) (waiting []*model.Symbol) {
	size := 0
	for _, file := range t.program.FilesOf(m) {
		size += len(file.Symbols)
	}
	t.packages[m.Index+1] = t.newPackage(p, size)
	for _, file := range t.program.FilesOf(m) {
		for _, symbol := range file.Symbols {
			if t.isNamedWithin(m, symbol) {
				t.name(symbol)
			} else {
				waiting = append(waiting, symbol)
			}
		}
	}
	return waiting
}

// isNamedWithin reports whether a symbol and all the scopes in its name are listed symbols of one module.
// An extension method of another module's type is not:
//
//	func (text : &string) shout() {}  // is named after std's string
func (t *symbolTable) isNamedWithin(m *module.Module, symbol *model.Symbol) bool {
	for ; symbol != nil; symbol = scopeOf(symbol) {
		if symbol.File == nil || symbol.File.Module != m || symbol.Is(model.Local) || !t.indexed[symbol.File] {
			return false
		}
	}
	return true
}

func (t *symbolTable) packageOf(symbol *model.Symbol) *packageNames {
	if symbol.File == nil {
		return &t.packages[0]
	}
	return &t.packages[symbol.File.Module.Index+1]
}

// global returns a symbol's global name, or nothing. The symbol may be nil.
func (t *symbolTable) global(symbol *model.Symbol) string {
	if symbol == nil {
		return ""
	}
	return t.packageOf(symbol).globals[symbol].text
}

// unlistedIn returns the builtins that a file names, and the locals of other files.
func unlistedIn(file *model.File) []*model.Symbol {
	var found []*model.Symbol
	note := func(symbol *model.Symbol) {
		if symbol.File == nil || symbol.File != file && symbol.Is(model.Local) {
			found = append(found, symbol)
		}
	}
	for r := range file.References() {
		note(r.Symbol)
	}
	for _, r := range file.ImplicitReferences() {
		note(r.Symbol)
	}
	return found
}

// name returns a symbol's global name, and gives it one if it has none.
func (t *symbolTable) name(symbol *model.Symbol) globalName {
	in := t.packageOf(symbol)
	if name, ok := in.globals[symbol]; ok {
		return name
	}
	if twin := t.twin(symbol); twin != symbol {
		in.globals[symbol] = t.name(twin)
		return in.globals[symbol]
	}
	var scope string
	if owner := scopeOf(symbol); owner != nil {
		outer := t.name(owner)
		scope = outer.text[outer.descriptors:]
	} else if symbol.Visibility == model.Private && symbol.File != nil && len(symbol.File.Module.Files) > 1 {
		scope = escapeName(symbol.File.Name) + "/"
	}
	text := withDescriptor(in.prefix, scope, symbol, "")
	in.taken[text]++
	if in.taken[text] > 1 {
		text = withDescriptor(in.prefix, scope, symbol, "+"+strconv.Itoa(in.taken[text]-1))
	}
	in.globals[symbol] = globalName{text, len(in.prefix)}
	if symbol.File == nil || symbol.Is(model.Local) {
		t.unlisted = append(t.unlisted, symbol)
	}
	return in.globals[symbol]
}

// twin returns the symbol that stands for one whose file an earlier module holds too.
func (t *symbolTable) twin(symbol *model.Symbol) *model.Symbol {
	if symbol.File == nil || t.indexed[symbol.File] {
		return symbol
	}
	first := t.program.File(symbol.File.Path())
	if !symbol.Is(model.Generated) {
		return cmp.Or(first.SymbolOf(first.Tree.Node(cmp.Or(symbol.Ident, symbol.Decl))), symbol)
	}
	for _, other := range first.Symbols { // one macro can declare several
		if other.Decl == symbol.Decl && other.Name == symbol.Name {
			return other
		}
	}
	return symbol
}

// scopeOf returns the symbol whose descriptors come before a symbol's own.
// An impl's methods stay under the impl, since two interfaces can ask for one name.
func scopeOf(symbol *model.Symbol) *model.Symbol {
	if receiver := symbol.Receiver(); symbol.Is(model.Extension) && receiver != nil && !receiver.Is(model.Local) {
		return receiver
	}
	return symbol.Parent
}

func languageID(program *model.Program) string {
	return strings.ToLower(strings.ReplaceAll(program.Language.Name(), " ", ""))
}

// withDescriptor joins a symbol's descriptor to what comes before it. A repeat, such as "+1", tells it from
// others of its name. SCIP has a place for that only in a method, so any other symbol gets a meta descriptor:
//
//	length(+1).  the second function
//	x.+1:        the second variable
func withDescriptor(prefix, scope string, symbol *model.Symbol, repeat string) string {
	before, after := "", "."
	switch kind := symbol.Kind; {
	case kind.IsCallable():
		after = "(" + repeat + ")."
		repeat = ""
	case kind == model.Namespace:
		after = "/"
	case kind == model.TypeParam:
		before, after = "[", "]"
	case kind == model.Parameter:
		before, after = "(", ")"
	case kind.IsType() || kind == model.Impl:
		after = "#"
	}
	if repeat != "" {
		after += repeat + ":"
	}
	return prefix + scope + before + escapeName(cmp.Or(symbol.Name, "$unnamed")) + after
}

// escapeName puts backticks around a name that SCIP does not take bare.
func escapeName(name string) string {
	if !strings.ContainsFunc(name, needsEscape) {
		return name
	}
	return "`" + strings.ReplaceAll(validText(name), "`", "``") + "`"
}

func needsEscape(c rune) bool {
	isAlphanumeric := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
	return !isAlphanumeric && !strings.ContainsRune("_$+-", c)
}

// escapeField writes a package's name or version: a space is doubled, and a dot stands for nothing.
func escapeField(text string) string {
	text = validText(strings.TrimSpace(text))
	return cmp.Or(strings.ReplaceAll(text, " ", "  "), ".")
}

// validText replaces bytes that are not UTF-8, which JSON and SCIP cannot hold.
func validText(text string) string {
	if utf8.ValidString(text) { // which is the faster of the two
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

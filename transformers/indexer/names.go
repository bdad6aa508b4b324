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
	files   []*model.File
	// packages has the builtins' names, and then each module's. Small tables stay in the processor's cache.
	packages []packageNames
	// unlisted are the globals that no file's Symbols has: builtins, and locals that another file names.
	unlisted []*model.Symbol
}

type packageNames struct {
	// prefix is the scheme, manager, package and version, each with a space after it.
	prefix  string
	globals map[*model.Symbol]globalName
	taken   map[string]int
}

// A globalName is a SCIP symbol, and the offset at which its descriptors start.
type globalName struct {
	text        string
	descriptors int
}

func newSymbolTable(program *model.Program) *symbolTable {
	t := &symbolTable{program: program, files: distinctFiles(program), packages: make([]packageNames, len(program.Modules)+1)}
	t.packages[0] = t.newPackage("", "", 0)
	// What needs another module's names waits until each module has named the rest.
	waiting, strays := make([][]*model.Symbol, len(program.Modules)), make([][]*model.Symbol, len(t.files))
	parallel.Each(len(waiting)+len(strays), func(index int) {
		if index < len(waiting) {
			waiting[index] = t.nameModule(program.Modules[index])
		} else {
			strays[index-len(waiting)] = straysOf(t.files[index-len(waiting)])
		}
	})
	for _, symbol := range slices.Concat(slices.Concat(waiting...), slices.Concat(strays...)) {
		t.name(symbol)
	}
	for index := range t.packages {
		t.packages[index].taken = nil
	}
	return t
}

func (t *symbolTable) newPackage(name, version string, size int) packageNames {
	prefix := "ex " + languageID(t.program) + " " + escapeField(name) + " " + escapeField(version) + " "
	return packageNames{prefix, make(map[*model.Symbol]globalName, size), make(map[string]int, size)}
}

// nameModule names the symbols that depend on nothing but their module's listed symbols, and returns the others.
func (t *symbolTable) nameModule(m *module.Module) (waiting []*model.Symbol) {
	files := t.program.FilesOf(m)
	size := 0
	for _, file := range files {
		size += len(file.Symbols)
	}
	t.packages[m.Index+1] = t.newPackage(m.ID, m.Version, size)
	for _, file := range files {
		isFirstHolder := t.program.File(file.Path()) == file
		for _, symbol := range file.Symbols {
			owner := symbol
			for owner != nil && owner.File != nil && owner.File.Module == m && !owner.Is(model.Local) &&
				(owner.File == file && isFirstHolder || t.program.File(owner.File.Path()) == owner.File) {
				owner = scopeOf(owner)
			}
			if owner == nil {
				t.name(symbol)
			} else {
				waiting = append(waiting, symbol)
			}
		}
	}
	return waiting
}

func (t *symbolTable) packageOf(symbol *model.Symbol) *packageNames {
	if symbol.File == nil {
		return &t.packages[0]
	}
	return &t.packages[symbol.File.Module.Index+1]
}

// global returns a symbol's global name, or nothing.
func (t *symbolTable) global(symbol *model.Symbol) string {
	return t.packageOf(symbol).globals[symbol].text
}

// straysOf returns the builtins that a file names, and the locals of other files.
func straysOf(file *model.File) []*model.Symbol {
	var strays []*model.Symbol
	note := func(symbol *model.Symbol) {
		if symbol.File == nil || symbol.File != file && symbol.Is(model.Local) {
			strays = append(strays, symbol)
		}
	}
	for r := range file.References() {
		note(r.Symbol)
	}
	for _, r := range file.ImplicitReferences() {
		note(r.Symbol)
	}
	return strays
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
	if symbol.File == nil || t.program.File(symbol.File.Path()) == symbol.File {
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

// withDescriptor joins a symbol's descriptor to what comes before it. A repeat tells it from others of its name:
// SCIP has a place for that in a method, and any other symbol gets a meta descriptor.
func withDescriptor(prefix, scope string, symbol *model.Symbol, repeat string) string {
	before, after := "", "."
	switch kind := symbol.Kind; {
	case kind.IsCallable():
		after, repeat = "("+repeat+").", ""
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

func escapeName(name string) string {
	for _, c := range []byte(name) {
		if ('a' > c|0x20 || c|0x20 > 'z') && ('0' > c || c > '9') && c != '_' && c != '$' && c != '+' && c != '-' {
			return "`" + strings.ReplaceAll(validText(name), "`", "``") + "`"
		}
	}
	return name
}

func escapeField(text string) string {
	return cmp.Or(strings.ReplaceAll(validText(strings.TrimSpace(text)), " ", "  "), ".")
}

// validText replaces bytes that are not UTF-8, which JSON and SCIP cannot hold.
func validText(text string) string {
	if utf8.ValidString(text) { // which reads eight bytes at a time
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

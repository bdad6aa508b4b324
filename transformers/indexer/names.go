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
	globals map[*model.Symbol]globalName
	// unlisted are the globals that no file's Symbols has: builtins, and locals that another file names.
	unlisted []*model.Symbol

	packages map[*module.Module]string
	taken    map[string]int
}

// A globalName is a SCIP symbol, and the offset at which its descriptors start.
type globalName struct {
	text        string
	descriptors int
}

func newSymbolTable(program *model.Program) *symbolTable {
	count := 0
	for file := range program.Files() {
		count += len(file.Symbols)
	}
	t := &symbolTable{
		program: program, files: distinctFiles(program), globals: make(map[*model.Symbol]globalName, count),
		packages: map[*module.Module]string{}, taken: make(map[string]int, count),
	}
	// One task names the listed symbols, while the others look for the rest.
	strays := make([][]*model.Symbol, len(t.files))
	parallel.Each(len(t.files)+1, func(index int) {
		if index > 0 {
			strays[index-1] = straysOf(t.files[index-1])
			return
		}
		for symbol := range program.Symbols() {
			t.name(symbol)
		}
	})
	for _, symbol := range slices.Concat(strays...) {
		t.name(symbol)
	}
	t.taken = nil
	return t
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
	if name, ok := t.globals[symbol]; ok {
		return name
	}
	if twin := t.twin(symbol); twin != symbol {
		t.globals[symbol] = t.name(twin)
		return t.globals[symbol]
	}
	var scope string
	if owner := scopeOf(symbol); owner != nil {
		outer := t.name(owner)
		scope = outer.text[outer.descriptors:]
	} else if symbol.Visibility == model.Private && symbol.File != nil && len(symbol.File.Module.Files) > 1 {
		scope = escapeName(symbol.File.Name) + "/"
	}
	prefix := t.packageOf(symbol)
	text := withDescriptor(prefix, scope, symbol, "")
	if t.taken[text]++; t.taken[text] > 1 {
		text = withDescriptor(prefix, scope, symbol, "+"+strconv.Itoa(t.taken[text]-1))
	}
	t.globals[symbol] = globalName{text, len(prefix)}
	if symbol.File == nil || symbol.Is(model.Local) {
		t.unlisted = append(t.unlisted, symbol)
	}
	return t.globals[symbol]
}

// twin returns the symbol that stands for one whose file an earlier module holds too.
func (t *symbolTable) twin(symbol *model.Symbol) *model.Symbol {
	if symbol.File == nil || t.program.File(symbol.File.Path()) == symbol.File {
		return symbol
	}
	return cmp.Or(t.program.Match(symbol, t.program), symbol)
}

// scopeOf returns the symbol whose descriptors come before a symbol's own.
// An impl's methods stay under the impl, since two interfaces can ask for one name.
func scopeOf(symbol *model.Symbol) *model.Symbol {
	if receiver := symbol.Receiver(); symbol.Is(model.Extension) && receiver != nil && !receiver.Is(model.Local) {
		return receiver
	}
	return symbol.Parent
}

// packageOf returns the scheme, manager, package and version, each with a space after it.
func (t *symbolTable) packageOf(symbol *model.Symbol) string {
	var m *module.Module
	if symbol.File != nil {
		m = symbol.File.Module
	}
	if t.packages[m] == "" {
		name, version := "", ""
		if m != nil {
			name, version = m.ID, m.Version
		}
		t.packages[m] = "ex " + languageID(t.program) + " " + escapeField(name) + " " + escapeField(version) + " "
	}
	return t.packages[m]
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

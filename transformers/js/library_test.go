package js_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/transformers/js"
	"ex/transformers/js/internal/forms"
	"ex/transformers/js/internal/support"
)

// standardSymbols returns the declarations of every module of the standard library that the manual lists.
func standardSymbols(t *testing.T) (symbols []*model.Symbol) {
	t.Helper()
	manual, err := os.ReadFile("../../docs/ex-script.md")
	must(t, err)
	modules := marks("(?m)^\\| `(std\\.\\w+)` \\|", string(manual))
	archive := "-- main.xan --\nimport " + strings.Join(modules, "\nimport ") + "\n"
	for symbol := range extest.Load(t, archive).Analyze().Symbols() {
		if forms.IsStandard(symbol) && !symbol.Is(model.Local) {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

func TestEachExternOfTheLibraryIsImplementedOnce(t *testing.T) {
	library := support.Load()
	declared := map[string]bool{}
	for _, symbol := range standardSymbols(t) {
		owner := strings.TrimPrefix(symbol.File.Module.Name, "std.")
		if symbol.Parent != nil {
			owner = symbol.Parent.Name
		}
		name := "$" + owner + "_" + symbol.Name
		if symbol.Is(model.External) || symbol.Kind == model.Field && forms.IsBuiltInType(symbol.Parent) {
			declared[name] = true
			if library[name] == nil {
				t.Errorf("the support library lacks %s", name)
			}
		}
	}
	for name := range library {
		if strings.Contains(name, "_") && !declared[strings.TrimSuffix(name, "_plain")] {
			t.Errorf("%s implements nothing that is extern", name)
		}
	}
}

// The emitter passes an alias's arguments straight to the member that it calls.
func TestEachAliasPassesItsParametersOn(t *testing.T) {
	for _, symbol := range standardSymbols(t) {
		body := symbol.Node().Body()
		if !forms.IsCore(symbol) || symbol.Kind != model.Method && symbol.Kind != model.Function || !body.Exists() {
			continue
		}
		var params []string
		for _, param := range forms.Params(symbol) {
			params = append(params, `(\.\.\.)?`+param.Name)
		}
		if !regexp.MustCompile(`^\{ (self\.)?\w+(\(` + strings.Join(params, ", ") + `\))? \}$`).MatchString(body.Text()) {
			t.Errorf("%s is no alias: %s", symbol.Name, body.Text())
		}
	}
}

func TestEachFunctionWrittenInJavaScriptIsRun(t *testing.T) {
	archive, err := os.ReadFile("testdata/run/library.txtar")
	must(t, err)
	others, err := os.ReadFile("testdata/run/async.txtar")
	must(t, err)
	used := map[model.Key]bool{}
	for file := range extest.Load(t, string(archive)+string(others)+reader).Analyze().Files() {
		for reference := range file.References() {
			isUse := reference.Role == model.Call || reference.Role == model.Read
			if symbol := reference.Symbol; isUse && symbol != nil && forms.IsStandard(symbol) {
				used[symbol.Key()] = true
			}
		}
	}
	for _, symbol := range standardSymbols(t) {
		isInJavaScript := symbol.Is(model.External) || forms.IsBuiltInType(symbol.Parent)
		if isInJavaScript && symbol.Kind != model.Constructor && !used[symbol.Key()] {
			t.Errorf("no program uses %s", strings.Join(symbol.Path(), "."))
		}
	}
}

func supportText(t *testing.T) string {
	t.Helper()
	paths, err := filepath.Glob("internal/support/*.js")
	must(t, err)
	var all strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		all.Write(regexp.MustCompile(`(?m)^\s*//.*$`).ReplaceAll(text, nil))
	}
	return all.String()
}

func TestTheSupportLibraryDeclaresEachNameOnce(t *testing.T) {
	text := supportText(t)
	library := support.Load()
	declared := marks(`(?m)^(?:const|class|function|async function|import .* as) (\$\w+)`, text)
	if len(declared) != len(library) {
		t.Errorf("there are %d declarations, and %d names: one is repeated, or lacks the blank line before it", len(declared), len(library))
	}
	for _, name := range marks(`[^.\w$](\$[a-zA-Z]\w*)\(`, text) {
		if library[name] == nil {
			t.Errorf("%s is called, and not declared", name)
		}
	}
}

func TestAProgramHidesNoGlobalThatTheSupportLibraryUses(t *testing.T) {
	globals, err := node(t, ".", "--input-type=module", "--eval", `console.log(Object.getOwnPropertyNames(globalThis).join(" "))`).Output()
	must(t, err)
	text := regexp.MustCompile(`"[^"\n]*"`).ReplaceAllString(supportText(t), "")
	isUsed := map[string]bool{}
	for _, name := range marks(`[^.\w$]([A-Z]\w*)`, text) {
		isUsed[name] = true
	}
	for _, name := range marks(`[^.\w$](process|performance|globalThis|console|(?:set|clear|queue|structured)[A-Z]\w+)`, text) {
		isUsed[name] = true
	}
	for name := range strings.FieldsSeq(string(globals)) {
		if !isUsed[name] {
			continue
		}
		result := extest.Run(t, js.New(), "-- main.xan --\nfun "+name+"() {}\n", "--bundle", "--output", "-")
		if !strings.Contains(result.Stdout, "function "+name+"$1(") {
			t.Errorf("a function can hide %s: %v", name, result.Err)
		}
	}
}

// reader prints the length of a text from the source that the variable SOURCE names.
const reader = `
-- reader.xan --
import std.fs
import std.io
import std.os
let text = match os.env("SOURCE") {
    "line" => io.readLine(),
    "rest" => io.readAll().trim(),
    "argument" => os.args().first(),
    "variable" => os.env("TEXT"),
    "environment" => os.environment()["TEXT"],
    "file" => fs.read("text").ok(),
    "list" => fs.list("folder").ok()?.first(),
    _ => os.cwd().slice(os.cwd().length - 2),
}
print(text?.length, text?.slice(1))
`

func TestTextFromOutsideCountsCodePoints(t *testing.T) {
	dir := extest.Unpack(t, reader)
	program, result := compile(t, dir, "reader.xan", layouts()[2])
	must(t, result.Err)
	const text = "😀a"
	here := filepath.Join(dir, text)
	must(t, os.MkdirAll(filepath.Join(here, "folder", text), 0o777))
	must(t, os.WriteFile(filepath.Join(here, "text"), []byte("\ufeff"+text), 0o666))
	for source := range strings.FieldsSeq("line rest argument variable environment file list cwd") {
		command := node(t, here, program, text)
		command.Env = append(os.Environ(), "SOURCE="+source, "TEXT="+text)
		command.Stdin = strings.NewReader(text + "\r\n")
		if output, err := command.CombinedOutput(); err != nil || string(output) != "2 a\n" {
			t.Errorf("%s: %v\n%s", source, err, output)
		}
	}
}

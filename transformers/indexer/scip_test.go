package indexer

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/internal/corpustest"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/proto"
)

func parseIndex(t *testing.T, data string) *scip.Index {
	t.Helper()
	index := new(scip.Index)
	if err := proto.Unmarshal([]byte(data), index); err != nil {
		t.Fatal(err)
	}
	for _, fault := range lint(index) {
		t.Error(fault)
	}
	return index
}

// lint applies the rules of `scip lint`, and checks that both forms of each range agree.
func lint(index *scip.Index) (faults []string) {
	check := func(ok bool, format string, args ...any) {
		if !ok && len(faults) < 20 {
			faults = append(faults, fmt.Sprintf(format, args...))
		}
	}
	// A scope is a document's path for a local symbol, and empty for a global one.
	type scoped struct{ scope, symbol string }
	in := func(path, symbol string) scoped {
		if scip.IsLocalSymbol(symbol) {
			return scoped{path, symbol}
		}
		return scoped{"", symbol}
	}
	described, external := map[scoped]bool{}, map[string]bool{}
	holders := append([]*scip.Document{{Symbols: index.ExternalSymbols}}, index.Documents...)
	for number, document := range holders {
		for _, information := range document.Symbols {
			name := information.Symbol
			parsed, err := scip.ParseSymbol(name)
			check(err == nil && scip.VerboseSymbolFormatter.FormatSymbol(parsed) == name, "%q is not canonical: %v", name, err)
			check(!described[in(document.RelativePath, name)], "%s is described twice", name)
			check(number > 0 || !scip.IsLocalSymbol(name), "%s is external", name)
			described[in(document.RelativePath, name)], external[name] = true, number == 0
		}
	}
	paths := map[string]bool{}
	for number, document := range holders {
		path := document.RelativePath
		check(number == 0 || filepath.IsLocal(path) && !paths[path], "a document has the path %q", path)
		paths[path] = true
		for _, information := range document.Symbols {
			related := map[string]bool{}
			for _, r := range information.Relationships {
				check(r.IsImplementation || r.IsReference || r.IsDefinition || r.IsTypeDefinition, "a relationship of %s has no flag", information.Symbol)
				check(described[in(path, r.Symbol)] && !related[r.Symbol] && (number > 0 || external[r.Symbol]), "%s cannot relate to %s", information.Symbol, r.Symbol)
				related[r.Symbol] = true
			}
		}
		seen := map[string]bool{}
		for _, o := range document.Occurrences {
			at, _ := o.SourceRange()
			around, hasAround := o.EnclosingSourceRange()
			key := fmt.Sprint(path, at, o.SymbolRoles, o.Symbol)
			check(described[in(path, o.Symbol)] && !seen[key], "%s is repeated or has no information", key)
			check(o.TypedRange != nil && slices.Equal(o.Range, at.SCIPRange()), "%s: the ranges differ", key) //nolint:staticcheck // both forms are written
			if hasAround {
				check(o.TypedEnclosingRange != nil && slices.Equal(o.EnclosingRange, around.SCIPRange()), "%s: the enclosing ranges differ", key) //nolint:staticcheck // as above
				check(around.Contains(at.Start), "%s lies outside %v", key, around)
			}
			seen[key] = true
		}
	}
	return faults
}

func documentPaths(index *scip.Index) string {
	var paths []string
	for _, document := range index.Documents {
		paths = append(paths, document.RelativePath)
	}
	return strings.Join(paths, " ")
}

func TestSCIP(t *testing.T) {
	result := run(t, zoo, "-o", "index.scip")
	index := parseIndex(t, result.File(t, "index.scip"))
	if got := documentPaths(index); got != "src/a.ch src/b.ch" || !strings.HasSuffix(index.Metadata.ProjectRoot, filepath.ToSlash(result.Dir)) {
		t.Fatalf("got %s under %s", got, index.Metadata.ProjectRoot)
	}
	const dog, pet = "ex chemical zoo . pets/Dog#", "ex chemical animals . pets/Pet#"
	information := scip.FindSymbol(index.Documents[0], dog)
	if information.Kind != scip.SymbolInformation_Struct || information.SignatureDocumentation.Text != "struct Dog" || len(information.Documentation) != 1 ||
		len(information.Relationships) != 2 || information.Relationships[0].Symbol != pet || !information.Relationships[0].IsImplementation {
		t.Errorf("got %v", information)
	}
	if !slices.ContainsFunc(index.ExternalSymbols, func(s *scip.SymbolInformation) bool { return s.Symbol == pet }) {
		t.Errorf("%s is not external", pet)
	}
	definition := scip.FindOccurrences(index.Documents[0].Occurrences, 4, 12)[0]
	if around, _ := definition.EnclosingSourceRange(); definition.Symbol != dog || !slices.Equal(around.SCIPRange(), []int32{4, 4, 9, 5}) {
		t.Errorf("got %v", definition)
	}
	// The é before it takes two bytes.
	if local, _ := scip.FindOccurrences(index.Documents[1].Occurrences, 2, 18)[0].SourceRange(); !slices.Equal(local.SCIPRange(), []int32{2, 17, 20}) {
		t.Errorf("got %v", local)
	}
}

func TestProjectRoot(t *testing.T) {
	if got := documentPaths(parseIndex(t, run(t, zoo, "--format", "scip", "--root", ".").Stdout)); got != "libs/animals/src/pet.ch src/a.ch src/b.ch" {
		t.Errorf("with --root, got %s", got)
	}
	result := run(t, "-- app/chemical.mod --\nmodule app\nsource \"a b.ch\"\nimport \"../util\"\n-- app/a b.ch --\n// caf\xe9\nfunc f() { g() }\n"+
		"-- util/chemical.mod --\nmodule util\nsource \"g.ch\"\n-- util/g.ch --\npublic func g() {}\n", "app", "--format", "scip")
	if got := documentPaths(parseIndex(t, result.Stdout)); got != "util/g.ch app/a b.ch" {
		t.Errorf("with a module beside the target, got %s", got)
	}
}

func TestSCIPOfTheCorpus(t *testing.T) {
	libs := filepath.Join(corpustest.Dir(t), "lang", "libs")
	result := run(t, "-- chemical.mod --\nmodule all\nimport http\nimport json\nimport page\n", "--libs", libs, "--format", "scip", "--root", libs)
	if index := parseIndex(t, result.Stdout); len(index.Documents) < 50 {
		t.Errorf("got %d documents", len(index.Documents))
	}
}

func TestRangesAllowForAByteOrderMark(t *testing.T) {
	const text = "\uFEFFfunc first() {}\nfunc second() { first() }\n"
	index := parseIndex(t, run(t, "-- chemical.mod --\nmodule app\nsource \"a.ch\"\n-- a.ch --\n"+text, "--format", "scip").Stdout)
	lines := strings.Split(text, "\n")
	var got []string
	for _, o := range index.Documents[0].Occurrences {
		at, _ := o.SourceRange()
		got = append(got, lines[at.Start.Line][at.Start.Character:at.End.Character])
		if around, ok := o.EnclosingSourceRange(); ok {
			got = append(got, lines[around.Start.Line][around.Start.Character:around.End.Character])
		}
	}
	if want := []string{"first", "func first() {}", "second", "func second() { first() }", "first"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if index.Metadata.ToolInfo.Version == "" {
		t.Error("the tool has no version")
	}
}

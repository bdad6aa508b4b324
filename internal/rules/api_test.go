package rules

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
	"testing"
)

// maxImportableNames keeps the API small enough to read.
const maxImportableNames = 1000

// TestTheAPIIsSmall counts every exported function, type, constant, variable, method and field
// of the packages that another module can import.
func TestTheAPIIsSmall(t *testing.T) {
	counts, total := map[string]int{}, 0
	for _, file := range goFiles(t) {
		if file.Name.Name == "main" || strings.Contains("/"+file.path, "/internal/") {
			continue
		}
		for _, decl := range file.Decls {
			counts[file.folder()] += exportedNames(decl)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%4d %s", counts[folder], folder)
		total += counts[folder]
	}
	t.Logf("%4d in all", total)
	if total >= maxImportableNames {
		t.Errorf("%d names can be imported, and the limit is %d", total, maxImportableNames)
	}
}

func exportedNames(decl ast.Decl) int {
	count := 0
	add := func(names ...*ast.Ident) {
		for _, name := range names {
			if name.IsExported() {
				count++
			}
		}
	}
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil || token.IsExported(receiverName(node)) {
				add(node.Name)
			}
			return false
		case *ast.ValueSpec:
			add(node.Names...)
			return false
		case *ast.TypeSpec:
			add(node.Name)
			return node.Name.IsExported()
		case *ast.Field:
			add(node.Names...)
			return false
		}
		return true
	})
	return count
}

// receiverName returns T for a method of T, *T or *T[E].
func receiverName(method *ast.FuncDecl) string {
	for node := range ast.Preorder(method.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

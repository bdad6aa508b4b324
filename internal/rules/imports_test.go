package rules

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// importFault returns the rule that an import breaks, or "". Both packages are named from the root.
func importFault(from, to string) string {
	frontEnds := []string{"compiler/internal/chemical", "compiler/internal/exscript"}
	ownFolder := strings.Join(strings.SplitN(from+"/", "/", 3)[:2], "/")
	sameFrontEnd := slices.ContainsFunc(frontEnds, func(frontEnd string) bool { return within(from, frontEnd) && within(to, frontEnd) })
	// These serve both the compiler and the runner, and are embedded with them in source.go.
	shared := []string{"internal/cmdline", "internal/crash", "internal/explain", "internal/gitcache"}
	switch {
	case within(to, shared...) && within(from, "compiler", "runner"):
		return ""
	case within(from, "compiler") && !within(to, "compiler"),
		within(from, "transformers") && !within(to, "compiler", "transformers"):
		return "imports go one way: runner, transformers, compiler"
	case within(to, frontEnds...) && from != "compiler" && !sameFrontEnd:
		return "only package compiler knows the front ends, and they do not know each other"
	case within(from, "transformers") && within(to, "transformers") && !within(to, ownFolder, "transformers/internal"):
		return "no transformer imports another"
	case within(from, "transformers") && strings.Contains(to+"/", "/internal/") && within(to, "compiler"):
		return "a built-in transformer has no access that a user's own lacks"
	case within(from, "runner/driver", "runner/internal/own/starter", "examples") && !within(to, "compiler", "runner/driver"):
		return "users' transformers are built against only the compiler and the driver"
	}
	return ""
}

func TestImports(t *testing.T) {
	for _, file := range goFiles(t) {
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if imported == "C" {
				t.Errorf("%s uses cgo", file.path)
			}
			if to, ours := strings.CutPrefix(imported+"/", "ex/"); ours {
				if fault := importFault(file.folder(), strings.TrimSuffix(to, "/")); fault != "" {
					t.Errorf("%s imports %s, but %s", file.path, imported, fault)
				}
			}
		}
	}
}

func TestImportRulesRefuse(t *testing.T) {
	for _, pair := range [][2]string{
		{"compiler/model", "transformers/check"},
		{"compiler/syntax", "compiler/internal/chemical/lexer"},
		{"compiler/internal/exscript/check", "compiler/internal/chemical"},
		{"transformers/deps", "runner"},
		{"transformers/deps", "compiler/internal/exscript/std"},
		{"transformers/deps", "transformers/refgen"},
		{"transformers/internal/draw", "transformers/deps"},
		{"runner/driver", "transformers/check"},
	} {
		if importFault(pair[0], pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

func TestOnlyTheRunnerTouchesTheProcess(t *testing.T) {
	process := strings.Fields(`os.Args os.Stdin os.Stdout os.Stderr os.Exit fmt.Print fmt.Printf fmt.Println
		flag.Parse flag.CommandLine log.Print log.Printf log.Println log.Fatal log.Fatalf signal.Notify signal.NotifyContext`)
	for _, file := range goFiles(t) {
		if !within(file.folder(), "compiler", "transformers") {
			continue
		}
		for node := range ast.Preorder(file.File) {
			if selector, ok := node.(*ast.SelectorExpr); ok && slices.Contains(process, types.ExprString(selector)) {
				t.Errorf("%s uses %s", file.path, types.ExprString(selector))
			}
		}
	}
}

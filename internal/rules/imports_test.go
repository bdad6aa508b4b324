package rules

import (
	"go/ast"
	"go/types"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"ex"
)

// shared are the packages outside both the compiler and the runner that serve them both.
var shared = []string{
	"internal/autofix", "internal/cmdline", "internal/crash", "internal/explain", "internal/gitcache",
	"internal/host", "internal/report", "internal/settings", "internal/usage",
}

// embedded are the folders that users' transformers are built against.
var embedded = append([]string{"compiler", "runner/driver", "runner/internal/driver", "runner/internal/policy"}, shared...)

// macroHelpers are the internal packages that built-in macros use, for helpers that any macro could have a copy of.
var macroHelpers = []string{"compiler/internal/macrokit", "compiler/internal/parsekit", "compiler/internal/stored"}

func isInternal(folder string) bool { return strings.Contains("/"+folder+"/", "/internal/") }

// importFault returns the rule that an import breaks, or "". Both packages are named from the root.
func importFault(from, to string) string {
	frontEnds := []string{"compiler/internal/chemical", "compiler/internal/exscript"}
	ownFolder := strings.Join(strings.SplitN(from+"/", "/", 3)[:2], "/")
	sameFrontEnd := slices.ContainsFunc(frontEnds, func(frontEnd string) bool {
		return within(from, frontEnd) && within(to, frontEnd)
	})
	isBelowRunner := within(from, "compiler") || within(from, shared...)
	switch {
	case isBelowRunner && !within(to, "compiler") && !within(to, shared...),
		within(from, "transformers") && !within(to, "compiler", "transformers"):
		return "imports go one way: runner, transformers, compiler"
	case within(to, frontEnds...) && from != "compiler" && !sameFrontEnd:
		return "only package compiler knows the front ends, and they do not know each other"
	case within(from, "transformers") && within(to, "transformers") && !within(to, ownFolder, "transformers/internal"):
		return "no transformer imports another"
	case within(from, "transformers") && within(to, "compiler") && isInternal(to):
		return "a built-in transformer has no access that a user's own lacks"
	case within(from, "compiler/internal/chemical/macros") && isInternal(to) && !within(to, macroHelpers...),
		within(from, "compiler/internal/macrokit") && isInternal(to):
		return "a built-in macro has no access that a user's own lacks"
	case within(from, embedded...) && !within(to, embedded...):
		return "what is embedded for users' transformers imports only what is embedded"
	case within(from, "runner/internal/own/starter", "examples") && (isInternal(to) || !within(to, embedded...)):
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

func TestTheEmbeddedSourceIsComplete(t *testing.T) {
	for _, folder := range embedded {
		if _, err := fs.Stat(ex.Source(), folder); err != nil {
			t.Errorf("source.go does not embed %s", folder)
		}
	}
}

func TestImportRulesRefuse(t *testing.T) {
	for _, pair := range [][2]string{
		{"compiler/model", "transformers/check"},
		{"compiler/syntax", "compiler/internal/chemical/lexer"},
		{"compiler/internal/exscript/check", "compiler/internal/chemical"},
		{"compiler/internal/chemical/macros", "compiler/internal/repr"},
		{"compiler/internal/chemical/macros", "compiler/internal/chemical/check"},
		{"compiler/internal/macrokit", "compiler/internal/repr"},
		{"transformers/deps", "runner"},
		{"transformers/deps", "compiler/internal/exscript/std"},
		{"transformers/deps", "transformers/refgen"},
		{"transformers/internal/draw", "transformers/deps"},
		{"transformers/check", "internal/explain"},
		{"compiler/diag", "internal/synth"},
		{"internal/cmdline", "runner/internal/driver"},
		{"runner/driver", "transformers/check"},
		{"runner/internal/driver", "runner/internal/own"},
		{"runner/internal/own/starter", "runner/internal/driver"},
		{"examples/lint", "internal/cmdline"},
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
		if !within(file.folder(), "compiler", "transformers") && !within(file.folder(), shared...) {
			continue
		}
		for node := range ast.Preorder(file.File) {
			if selector, ok := node.(*ast.SelectorExpr); ok && slices.Contains(process, types.ExprString(selector)) {
				t.Errorf("%s uses %s", file.path, types.ExprString(selector))
			}
		}
	}
}

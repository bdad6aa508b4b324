// Package check is the transformer that reports a program's errors and warnings.
package check

import (
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
)

const help = `Checks the target's own code against the signatures of all that it imports. Diagnostics for people
go to standard error; --format adds a copy for programs on standard output.

Examples:
  ex run check
  ex run check app/chemical.mod --target windows-x86_64 --mode release
  ex run check --all-configurations --deny-warnings --format github
  ex run check --watch`

// New returns the transformer.
func New() *compiler.Transformer {
	t := &compiler.Transformer{Name: "check", Summary: "report errors and warnings", Help: help, Checks: isCompilers}
	includeLibs := t.Flags.Bool("include-libs", false, "also report the errors in libraries and remote modules")
	everywhere := t.Flags.Bool("all-configurations", false, "check every platform, mode and flag, in every combination")
	t.Settings = []string{"include-libs", "all-configurations"}
	t.Run = func(ctx *compiler.TransformerContext) error {
		ctx.Analyze()
		if *includeLibs {
			reportDependencies(ctx)
		}
		if *everywhere {
			return reportOtherConfigurations(ctx, *includeLibs)
		}
		return nil
	}
	return t
}

// isCompilers reports whether a code is one that parsing or analysis gives, and no transformer.
func isCompilers(code diag.Code) bool {
	prefixes := []string{"E1", "E2", "E3", "E4", "E5", "E6", "E7", "W10", "W11", "W12", "W13"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(string(code), prefix) })
}

// skippedCode has the parser's warnings about code that it skips: an unknown macro, an unclosed comment and stray tokens.
var skippedCode = []diag.Code{"W1101", "W1102", "W1103"}

// mattersInDependency reports whether --include-libs shows a diagnostic of a library or a remote module.
func mattersInDependency(d diag.Diagnostic) bool {
	return d.Code.IsError() || slices.Contains(skippedCode, d.Code)
}

// reportDependencies reports what a run otherwise tolerates in libraries and remote modules.
func reportDependencies(ctx *compiler.TransformerContext) {
	found := ctx.Analyze().Diagnostics()
	for _, tree := range ctx.Parse() {
		found = append(found, tree.Diagnostics...)
	}
	ctx.Report(slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return !mattersInDependency(d) })...)
}

// reportOtherConfigurations reports, with its condition, each diagnostic that the run's own configuration does not get.
func reportOtherConfigurations(ctx *compiler.TransformerContext, includeLibs bool) error {
	all := ctx.View()
	files := all.OwnFiles()
	if includeLibs {
		files = all.Files()
	}
	isDependency := map[string]bool{}
	for _, file := range all.Files() {
		isDependency[file.Tree.File.Path] = file.Module.Origin != module.Own
	}
	findings, err := all.Diagnostics(files)
	config := ctx.Analyze().Config
	for _, f := range findings {
		if f.Condition.Holds(config) || isDependency[f.Span.Position().Path] && !mattersInDependency(f.Diagnostic) {
			continue
		}
		f.Message += " (if " + f.Condition.String() + ")"
		ctx.Report(f.Diagnostic)
	}
	return err
}

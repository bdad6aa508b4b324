// Package check is the transformer that reports a program's errors and warnings.
package check

import (
	"bufio"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
)

const help = `Checks the target's own code against the signatures of all that it imports. Diagnostics for people
go to standard error; --format adds a copy for programs on standard output.

Examples:
  ex run check
  ex run check app/chemical.mod --target windows-x86_64 --mode release
  ex run check --format github
  ex run check --watch`

// New returns the transformer.
func New() *compiler.Transformer {
	t := &compiler.Transformer{Name: "check", Summary: "report errors and warnings", Help: help}
	format := t.Flags.String("format", "text", "write diagnostics as `FORMAT`: text, json or github")
	output := t.Flags.String("output", "", "write diagnostics to `FILE`")
	includeLibs := t.Flags.Bool("include-libs", false, "also report the errors in libraries and remote modules")
	t.Run = func(ctx *compiler.TransformerContext) error {
		write, err := writerFor(*format)
		if err != nil {
			return err
		}
		ctx.Analyze()
		if *includeLibs {
			reportDependencies(ctx)
		}
		if *format == "text" && *output == "" {
			return nil // the driver prints them, as for every transformer
		}
		return ctx.WriteResult(*output, func(out *bufio.Writer) error { return write(out, ctx.Diagnostics()) })
	}
	return t
}

// skippedCode has the parser's warnings about code that it skips: an unknown macro, an unclosed comment and stray tokens.
var skippedCode = []diag.Code{"W1101", "W1102", "W1103"}

// reportDependencies reports what a run otherwise tolerates in libraries and remote modules.
func reportDependencies(ctx *compiler.TransformerContext) {
	found := ctx.Analyze().Diagnostics()
	for _, tree := range ctx.Parse() {
		found = append(found, tree.Diagnostics...)
	}
	ctx.Report(slices.DeleteFunc(found, func(d diag.Diagnostic) bool {
		return !d.Code.IsError() && !slices.Contains(skippedCode, d.Code)
	})...)
}

func writerFor(format string) (func(*bufio.Writer, diag.List) error, error) {
	switch format {
	case "text":
		return writeText, nil
	case "json":
		return writeJSON, nil
	case "github":
		return writeGitHub, nil
	}
	return nil, compiler.Usagef("unknown format %q: use text, json or github", format)
}

func writeText(out *bufio.Writer, list diag.List) error {
	_, err := out.WriteString(diag.Renderer{Path: source.CurrentFolder().Shorten}.Render(list, 0))
	return err
}

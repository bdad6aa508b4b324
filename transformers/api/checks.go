package api

import (
	"fmt"
	"os"
	"path/filepath"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/transformers/api/internal/compare"
	"ex/transformers/api/internal/listing"
	"ex/transformers/api/internal/release"
)

// faultyRelease warns that the old release has errors which can hide a change.
const faultyRelease diag.Code = "W1702"

// refuseToOverwrite keeps a result from replacing the listing that it is compared with, or the other result.
func refuseToOverwrite(o options) error {
	switch {
	case isSameFile(o.against, o.output), isSameFile(o.against, o.rules):
		return compiler.Usagef("%s is the release to compare with, which a result must not replace", o.against)
	case o.output != "" && (filepath.Clean(o.output) == filepath.Clean(o.rules) || isSameFile(o.output, o.rules)):
		return compiler.Usagef("--output and --write-rules both name %s", o.output)
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

// checkOldRelease warns of the errors in the old release that bear on its API. They do not fail the run,
// since nobody can mend them any more, unless they have left nothing to compare.
func checkOldRelease(ctx *compiler.TransformerContext, old *release.Release, name string) error {
	if old.Sources == nil {
		return nil
	}
	faults := old.Sources.Faults()
	if len(faults) == 0 {
		return nil
	}
	first := faults[0]
	cause := old.Text(first.Message)
	if len(old.Listing.Entries) == 0 {
		return fmt.Errorf("cannot read the API of %s: %s", name, cause)
	}
	const format = "%s has errors, which can hide a change or show one that is none; the first of %d is: %s"
	ctx.Report(diag.New(faultyRelease, old.Place(first.Span), format, name, len(faults), cause))
	return nil
}

// homes returns a function that gives a removal a place in the new release:
// the start of the file that held the declaration, or else that of the target.
func homes(ctx *compiler.TransformerContext) func(*compare.Change) source.Span {
	files := map[string]*source.File{}
	for _, file := range ctx.View().OwnFiles() {
		files[file.Module.ID+":"+file.Name] = file.Tree.File
		if module := file.Module.ID + ":"; files[module] == nil {
			files[module] = file.Tree.File
			if manifest, err := ctx.Read(file.Module.Manifest); err == nil {
				files[module] = manifest
			}
		}
	}
	return func(change *compare.Change) source.Span {
		module := listing.Module(change.Old.Name)
		home := files[module]
		if symbol := change.Old.Symbol; symbol != nil && files[module+symbol.File.Name] != nil {
			home = files[module+symbol.File.Name]
		}
		return source.Span{File: home}
	}
}

func say(ctx *compiler.TransformerContext, message string) {
	_, _ = fmt.Fprintln(ctx.Job().Stderr, source.Printable(message)) // a message that cannot be shown is no reason to fail
}

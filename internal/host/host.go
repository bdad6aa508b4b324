// Package host declares what ex itself can ask of a compiler.TransformerContext, and a transformer cannot.
// Most of it serves the driver and the language server, which alone keep a context alive while its files change.
package host

import (
	"context"

	"ex/compiler/diag"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// A Key opens a context to its host. Only the importers of this package can make one.
type Key struct{ _ struct{} }

// Of returns the host's side of a context.
func Of[C interface{ Host(Key) Context[C] }](ctx C) Context[C] { return ctx.Host(Key{}) }

// A Context is the host's side of a C, which is a *compiler.TransformerContext. That package imports this one.
type Context[C any] interface {
	// Inputs returns where a change on disk could change a run's result. The folders are those of all that the context,
	// and those derived from it for other configurations, have read or listed. The routes are the paths by which they
	// looked for something, before links are followed; some lead nowhere. If loading failed the inputs are incomplete,
	// since what it lacks could appear anywhere.
	Inputs() (folders, routes []string, incomplete bool)
	// OwnPaths returns the real paths of the target's own sources, sorted. They are those of the run's configuration,
	// and of each other one that has been loaded, as the view does for all.
	OwnPaths() []string
	// Refresh returns a context for what is on disk now, or nil if that is what this one saw.
	// Of the files that this one has read, it compares only those that suspect selects.
	Refresh(suspect func(path string) bool) C
	// MacroOf returns the macro that a KindMacro node uses, or nil.
	MacroOf(use syntax.Node) macro.Macro

	// Advance returns the context after an edit, as an editor needs it at each keystroke. The texts are those of the files
	// that have changed, as in a compiler.Change. Run takes the place of the old context's, which may have been cancelled.
	//
	// It uses the old context up. No other goroutine may be using that, a context that is related to it, or any answer of
	// theirs, and none of those is valid afterwards. In return, an edit within the bodies of functions costs only its own file.
	// Advance does not look for changes on disk; Refresh does.
	Advance(run context.Context, texts map[string]string) C
	// DiagnosticsOf returns what loading, parsing and analysis find in the file with a real path, in order of place.
	// It checks the bodies of no other file, and so lacks a mistake in generic code that only an instance elsewhere brings out.
	DiagnosticsOf(path string) diag.List
	// Complete returns what can be written at an offset of a source file or a manifest, the likeliest first, and where
	// the text starts that a candidate replaces. The code may be half typed. The list holds only names that suit
	// that text, and at most 200; isWhole reports that no other does.
	Complete(path string, offset uint32) (candidates []Candidate, start uint32, isWhole bool)
	// Callees returns what the innermost call that is open at an offset may call: one function, or each constructor
	// of a type. active has for each the index of the parameter whose argument is at the offset, which may be past the last.
	Callees(path string, offset uint32) (callees []Candidate, active []int)
}

package exscript

import "ex/compiler/model"

// IsKeywordOfOutput implements [model.Language].
func (*FrontEnd) IsKeywordOfOutput(string, *model.Symbol) bool { return false }

// Conflicts implements [model.Language]. A file and a type each have one set of names, exported or not.
func (*FrontEnd) Conflicts(a, b *model.Symbol) bool { return a.File == b.File && a.Parent == b.Parent }

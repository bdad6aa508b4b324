package exscript

import "ex/compiler/model"

// OutputNames implements [evaluation.Rules]. No name in EX Script can clash with another that it does not conflict with.
func (*FrontEnd) OutputNames(*model.Symbol, func(*model.Symbol) string) ([]string, bool) {
	return nil, false
}

// Conflicts implements [evaluation.Rules]. A file and a type each have one set of names, exported or not.
func (*FrontEnd) Conflicts(a, b *model.Symbol) bool { return a.File == b.File && a.Parent == b.Parent }

package edit_test

import (
	"testing"

	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/syntax"
)

func TestEditsThatChangeWhatAKeptNameMeans(t *testing.T) {
	for name, c := range map[string]struct {
		program string
		editFor func(function syntax.Node) edit.Edit
		want    string
	}{
		"a namesake that hides it": {
			"-- src/a.ch --\nfunc helper() {}\n-- src/b.ch --\nfunc target() { helper() }\n",
			func(function syntax.Node) edit.Edit { return edit.InsertBefore(function, "private func helper() {}") },
			"`helper` would mean another function",
		},
		"its removal, where no error shows": {
			"-- src/a.ch --\nfunc target() {}\ncomptime func on() : bool { return true }\nfunc run() { comptime if(on()) { target() } }\n",
			func(function syntax.Node) edit.Edit { return edit.Delete(function) },
			"`target` would no longer mean anything",
		},
	} {
		result := extest.Run(t, proposing(syntax.KindFuncDecl, func(function syntax.Node) []edit.Edit {
			if function.Name().Text() != "target" {
				return nil
			}
			return []edit.Edit{c.editFor(function)}
		}), manifest+c.program)
		if len(result.Diagnostics) != 1 || result.Diagnostics[0].Message != c.want {
			t.Errorf("%s: got %v, want %q", name, result.Diagnostics, c.want)
		}
	}
}

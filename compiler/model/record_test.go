package model_test

import (
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
)

// A macro can hand the checker any node as a name.
func TestBindPassesOverWhatIsNoIdent(t *testing.T) {
	tree := extest.Load(t, "-- chemical.mod --\nmodule demo\nsource \"a.ch\"\n-- a.ch --\nconst x = 1\n").Parse()[0]
	file, literal := &model.File{Tree: tree}, tree.Root().At(0).Value()
	model.NewRecorder(file).Bind(literal.ID, &model.Symbol{Name: "x"}, model.Read)
	for reference := range file.References() {
		t.Errorf("`%s` is bound", reference.Node().Text())
	}
}

package chemical_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"ex/compiler/internal/chemical"
	"ex/compiler/internal/intern"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/corpustest"
)

// One false find in a library would let newer syntax into every program that imports it.
func TestTheLibrariesOfTheOlderVersionHaveNoNewerSyntax(t *testing.T) {
	corpus := corpustest.Dir(t)
	language := chemical.New(intern.NewTable(), nil, nil)
	parse := language.NewParser()
	err := filepath.WalkDir(filepath.Join(corpus, "lang", "libs"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != language.Extension() {
			return err
		}
		file, err := source.Read(path)
		if err != nil {
			return err
		}
		tree := parse(file)
		for id := 1; id < tree.Size(); id++ {
			node := tree.Node(syntax.NodeID(id))
			if construct := language.NewerSyntax(node); construct != "" {
				t.Errorf("%s has %s", node.Span().Position(), construct)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

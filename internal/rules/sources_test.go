package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

// A goFile is a source file of this repository that is not a test.
type goFile struct {
	path string
	*ast.File
}

// folder returns the file's package, from the repository's root.
func (f goFile) folder() string { return path.Dir(f.path) }

func goFiles(t *testing.T) []goFile {
	t.Helper()
	var files []goFile
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		files = append(files, goFile{name, file})
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	return files
}

// within reports whether a package is one of the folders, or lies under one.
func within(folder string, parents ...string) bool {
	for _, parent := range parents {
		if strings.HasPrefix(folder+"/", parent+"/") {
			return true
		}
	}
	return false
}

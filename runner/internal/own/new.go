package own

import (
	_ "embed" // for the starter
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"

	"ex/compiler"
)

// The starter is a package of this module, so it is compiled and tested with the rest.
var (
	//go:embed starter/main.go
	starterMain string
	//go:embed starter/main_test.go
	starterTest string
)

// New writes a working transformer into a folder that is empty or not there yet.
// If the folder holds a transformer already, it only renews its copy of the API, and reports false.
func New(folder string) (created bool, err error) {
	dir, err := filepath.Abs(folder)
	if err != nil {
		return false, err
	}
	module, err := readGoModule(dir)
	created = errors.Is(err, errNoTransformer)
	if created {
		module, err = writeStarter(folder, filepath.Base(dir))
	} else if err == nil {
		err = os.RemoveAll(filepath.Join(dir, apiFolder))
	}
	if err != nil {
		return false, err
	}
	if err := writeAPI(filepath.Join(dir, apiFolder)); err != nil {
		return false, err
	}
	// The copy ignores itself, so a repository never holds a stale one.
	if err := writeFile(filepath.Join(dir, apiFolder, ".gitignore"), []byte("*\n")); err != nil {
		return false, err
	}
	return created, module.write(dir, "./"+apiFolder)
}

func writeStarter(folder, name string) (*goModule, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, compiler.Usagef("cannot start a transformer in %s: %v", folder, errors.Unwrap(err))
	}
	if len(entries) > 1 || len(entries) == 1 && entries[0].Name() != ".git" {
		return nil, compiler.Usagef("%s is not empty; name a new folder", folder)
	}
	// The prefix keeps a name like "fmt" or "ex" from clashing with a package that the transformer imports.
	path := "transformer/" + name
	if gomodule.CheckImportPath(path) != nil {
		name = "transformer"
		path = "transformer"
	}
	for file, text := range map[string]string{"main.go": starterMain, "main_test.go": starterTest} {
		text = strings.NewReplacer("starter", name, "Starter", strings.ToUpper(name[:1])+name[1:]).Replace(text)
		if err := writeFile(filepath.Join(folder, file), []byte(text)); err != nil {
			return nil, err
		}
	}
	file, err := modfile.Parse("go.mod", fmt.Appendf(nil, "module %s\n\nrequire %s v0.0.0\n", path, apiModule), nil)
	return &goModule{file: file}, err
}

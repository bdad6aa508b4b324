// Package own creates, fetches and builds users' own transformers. Each is a Go module with a main
// package, built against the source that is embedded in ex.
package own

import (
	"errors"
	"fmt"
	goversion "go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"ex"
)

const (
	// apiModule is the path under which a transformer imports ex.
	apiModule = "ex"
	// apiFolder is where a transformer's folder has a copy of it, for `go test` and editors.
	apiFolder = ".ex"
)

// eachAPIFile visits the embedded files that a build needs, in a fixed order.
func eachAPIFile(visit func(name string, text []byte) error) error {
	return fs.WalkDir(ex.Source(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(ex.Source(), name)
		if err != nil {
			return err
		}
		return visit(name, text)
	})
}

// writeAPI puts the API's source at dir, which appears whole or not at all. Another run may get there first.
func writeAPI(dir string) (err error) {
	staging, err := os.MkdirTemp(filepath.Dir(dir), filepath.Base(dir)+"-*")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()
	whole := filepath.Join(staging, apiModule)
	if err := eachAPIFile(func(name string, text []byte) error { return writeFile(filepath.Join(whole, name), text) }); err != nil {
		return err
	}
	if err := os.Rename(whole, dir); err != nil && !exists(filepath.Join(dir, "go.mod")) {
		return err
	}
	return nil
}

// A goModule is a transformer's go.mod and go.sum.
type goModule struct {
	file *modfile.File
	sums []byte
}

// errNoTransformer is the fault of a folder that holds something else.
var errNoTransformer = errors.New("it has no go.mod that requires " + apiModule)

func readGoModule(dir string) (*goModule, error) {
	path := filepath.Join(dir, "go.mod")
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, errNoTransformer
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return r.Mod.Path == apiModule }) {
		return nil, errNoTransformer
	}
	sums, err := os.ReadFile(filepath.Join(dir, "go.sum"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return &goModule{file, sums}, nil
}

// write writes the module into dir, changed to use the API at apiPath and at least the versions that the API needs.
func (m *goModule) write(dir, apiPath string) error {
	apiText, errText := fs.ReadFile(ex.Source(), "go.mod")
	apiSums, errSums := fs.ReadFile(ex.Source(), "go.sum")
	api, err := modfile.Parse("go.mod", apiText, nil)
	err = errors.Join(errText, errSums, err)
	if err != nil {
		return fmt.Errorf("reading the embedded API: %w", err)
	}
	if m.file.Go == nil || goversion.Compare("go"+m.file.Go.Version, "go"+api.Go.Version) < 0 {
		err = m.file.AddGoStmt(api.Go.Version)
	}
	for _, need := range api.Require {
		at := slices.IndexFunc(m.file.Require, func(r *modfile.Require) bool { return r.Mod.Path == need.Mod.Path })
		if at < 0 {
			m.file.AddNewRequire(need.Mod.Path, need.Mod.Version, true)
		} else if semver.Compare(m.file.Require[at].Mod.Version, need.Mod.Version) < 0 {
			err = errors.Join(err, m.file.AddRequire(need.Mod.Path, need.Mod.Version))
		}
	}
	err = errors.Join(err, m.file.AddReplace(apiModule, "", apiPath, ""))
	m.file.SetRequireSeparateIndirect(m.file.Require)
	m.file.Cleanup()
	if err != nil {
		return err
	}
	sums := slices.Compact(slices.Sorted(strings.Lines(string(apiSums) + string(m.sums))))
	return errors.Join(
		writeFile(filepath.Join(dir, "go.mod"), modfile.Format(m.file.Syntax)),
		writeFile(filepath.Join(dir, "go.sum"), []byte(strings.Join(sums, ""))))
}

func writeFile(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

package own

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/mod/modfile"
)

// A recipe is what goes into a build, and where in the cache it belongs.
type recipe struct {
	dir, cache string
	module     *goModule
	// api and program are named after all that they depend on.
	api, program string
}

func newRecipe(dir, cache string) (recipe, error) {
	module, err := readGoModule(dir)
	if err != nil {
		return recipe{}, err
	}
	digest := sha256.New()
	err = eachAPIFile(func(name string, text []byte) error {
		fmt.Fprintf(digest, "%q %x\n", name, sha256.Sum256(text))
		return nil
	})
	r := recipe{dir: dir, cache: cache, module: module, api: filepath.Join(cache, "api", nameOf(digest))}

	fmt.Fprintln(digest, runtime.GOOS, runtime.GOARCH)
	err = errors.Join(err, addFolder(digest, dir))
	for _, replace := range module.file.Replace {
		if local := replace.New.Path; replace.Old.Path != apiModule && modfile.IsDirectoryPath(local) {
			if !filepath.IsAbs(local) {
				local = filepath.Join(dir, local)
			}
			err = errors.Join(err, addFolder(digest, local))
		}
	}
	r.program = filepath.Join(cache, "transformers", nameOf(digest)+programSuffix)
	return r, err
}

func nameOf(digest hash.Hash) string { return fmt.Sprintf("%x", digest.Sum(nil)[:16]) }

// addFolder adds every file under a folder to a digest, since a Go program can embed any of them.
func addFolder(digest hash.Hash, folder string) error {
	files := os.DirFS(folder)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("reading %s: %w", folder, err)
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == apiFolder):
			return fs.SkipDir
		}
		if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() {
			return nil
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		content := sha256.New()
		_, err = io.Copy(content, file)
		fmt.Fprintf(digest, "%q %x\n", name, content.Sum(nil))
		return errors.Join(err, file.Close())
	})
}
